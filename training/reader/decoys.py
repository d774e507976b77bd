"""Record what hitherto's own search returns for each question of the lives: decoys.py BUILD"""

import json
import sys
import zlib
from datetime import UTC, date, datetime, time
from pathlib import Path

from lives import Life, Question, read_lives

LIVES = Path(__file__).with_name("lives")


def noon(day: date) -> datetime:
    return datetime.combine(day, time(12), UTC)


def cache_of(path: Path, build: Path) -> Path:
    return build / "decoys" / f"{path.stem}-{zlib.crc32(path.read_bytes()):08x}.json"


def searched(life: Life) -> list[list[int]]:
    """For each question, the numbers of the notes that search finds among those before it, best first."""
    from hitherto import Memory

    numbers: dict[str, int] = {}
    found = []
    with Memory(":memory:") as memory:
        for question in life.questions:
            for note in life.notes[len(numbers) : question.seen]:
                told = {"at": noon(note.day), "speaker": note.speaker, "session": str(note.day)}
                numbers[memory.remember(note.text, learn=False, **told).id] = len(numbers) + 1
            recalled = memory.recall(question.text, method="hybrid", k=20, as_of=noon(question.day))
            found.append([numbers[each.id] for each in recalled.memories])
    return found


def with_decoys(path: Path, build: Path) -> list[tuple[Life, Question, list[int]]]:
    """The file's questions with what search found, or none if it has changed since it was searched."""
    lives, cache = read_lives(path)[0], cache_of(path, build)
    questions = [(life, question) for life in lives for question in life.questions]
    found = [each for life in json.loads(cache.read_text()) for each in life] if cache.exists() else []
    return (
        [(*pair, each) for pair, each in zip(questions, found, strict=True)]
        if len(found) == len(questions)
        else []
    )


if __name__ == "__main__":
    for path in sorted(LIVES.glob("*.txt")):
        if not (cache := cache_of(path, Path(sys.argv[1]))).exists():
            cache.parent.mkdir(exist_ok=True)
            found = [searched(life) for life in read_lives(path)[0]]
            if cache == cache_of(path, Path(sys.argv[1])):
                cache.with_suffix(".new").write_text(json.dumps(found))
                cache.with_suffix(".new").replace(cache)
