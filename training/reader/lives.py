"""Read the lives that FORMAT.md describes. As a script, check the files that are named."""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

ONE = ("value", "chain", "now", "was", "why")
TIMED = ("date", "between", "since")
CHOICES = ("first", "last", "most", "least")
SIZES = dict.fromkeys((*ONE, "date", "since"), (1, 1)) | dict.fromkeys(("yes", "no", "-", "other"), (0, 0))
SIZES |= dict.fromkeys(("between", "diff"), (2, 2)) | dict.fromkeys(("list", "count"), (1, 20))
SIZES |= dict.fromkeys(("sum", "mean", *CHOICES), (2, 20))
SPEAKER = "@"
QUESTION = 0
"""The number that stands for the question, where a quote is from it."""

_NOTE = re.compile(r"(\d+) (\d\d-\d\d) (?:@(\S+) )?(.+)")
_ASKED = re.compile(r"Q (?:(\d\d-\d\d) )?(.+?) => (\S+)(.*?)(?: // ([\d ]+))?")
_QUOTE = re.compile(r"\[(\d+|q)\] ?(.*)")


@dataclass(frozen=True)
class Note:
    day: date
    speaker: str | None
    text: str


@dataclass(frozen=True)
class Quote:
    note: int
    words: str
    """Empty for the note's own day."""
    mark: str = ""
    key: "Quote | None" = None
    """A candidate's time or number."""


@dataclass(frozen=True)
class Question:
    text: str
    day: date
    seen: int
    """How many notes came before it."""
    kind: str
    quotes: tuple[Quote, ...] = ()
    links: tuple[int, ...] = ()
    replaced: Quote | None = None

    @property
    def evidence(self) -> set[int]:
        quotes = [*self.quotes, *(each.key for each in self.quotes if each.key)]
        return {each.note for each in quotes} - {QUESTION} | set(self.links)


@dataclass
class Life:
    name: str
    year: int
    notes: list[Note] = field(default_factory=list)
    """Note n is at place n - 1."""
    questions: list[Question] = field(default_factory=list)


def read_lives(path: Path) -> tuple[list[Life], list[str]]:
    """The file's lives, and a complaint for each line that was left out."""
    lives: list[Life] = []
    complaints = []
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        try:
            if heading := re.match(r"# (\d{4}) ", line):
                lives.append(Life(f"{path.stem}/{len(lives)}", int(heading[1])))
            elif line.strip():
                _add(line.strip(), lives)
        except ValueError as error:
            complaints.append(f"{path.name}:{number}: {error}")
    return lives, complaints


def _add(line: str, lives: list[Life]) -> None:
    if not lives:
        raise ValueError("a life starts with '# YEAR description'")
    life = lives[-1]
    if note := _NOTE.fullmatch(line):
        if int(note[1]) != len(life.notes) + 1:
            raise ValueError(f"expected note {len(life.notes) + 1}")
        life.notes.append(Note(_day(note[2], life), note[3], note[4].replace("\\n", "\n")))
    elif (asked := _ASKED.fullmatch(line)) and life.notes:
        life.questions.append(_question(asked, life))
    else:
        raise ValueError("neither a note nor a question")


def _day(written: str, life: Life) -> date:
    last = life.notes[-1].day if life.notes else date(life.year, 1, 1)
    day = date.fromisoformat(f"{last.year}-{written}")
    # A step back of a few days is a slip, and not a new year.
    return day.replace(year=day.year + 1) if (last - day).days > 45 else max(day, last)


def _question(asked: re.Match[str], life: Life) -> Question:
    day, text, kind, body, links = asked.groups()
    if kind not in SIZES:
        raise ValueError(f"no such kind: {kind}")
    texts = [text, *(note.text for note in life.notes)]
    body, *old = re.split(r" < (?=\[)", body.strip())
    quotes = tuple(_candidate(each, kind, texts) for each in re.split(r" \| (?=\[)", body) if each)
    least, most = SIZES[kind]
    if not least <= len(quotes) <= most:
        raise ValueError(f"{kind} takes {least} to {most} quotes")
    linked = tuple(map(int, (links or "").split()))
    if any(not 0 < each < len(texts) for each in linked):
        raise ValueError("// names a note that is not above the question")
    if kind in ("yes", "no", "chain") and not linked:
        raise ValueError(f"{kind} needs // and its notes")
    replaced = _quote(old[0], "", texts) if old else None
    when = _day(day, life) if day else life.notes[-1].day
    return Question(text, when, len(life.notes), kind, quotes, linked, replaced)


def _candidate(written: str, kind: str, texts: list[str]) -> Quote:
    if kind not in CHOICES:
        marks = ">" if kind in TIMED else "+-" if kind in ("count", "sum", "diff", "mean") else ""
        return _quote(written, marks, texts)
    label, *key = re.split(r" ~ (?=\[)", written)
    if len(key) != 1:
        raise ValueError("each candidate needs ' ~ ' and its time or number")
    named = _quote(label, "", texts)
    return Quote(named.note, named.words, key=_quote(key[0], ">" if kind in ("first", "last") else "", texts))


def _quote(written: str, marks: str, texts: list[str]) -> Quote:
    if not (found := _QUOTE.fullmatch(written.strip())):
        raise ValueError(f"not '[n] words': {written}")
    note, words = QUESTION if found[1] == "q" else int(found[1]), found[2].replace("\\n", "\n")
    mark = words[0] if words and words[0] in marks else ""
    words = words[len(mark) :].strip()
    if note >= len(texts):
        raise ValueError(f"note {note} is not above the question")
    if not words and marks != ">":
        raise ValueError(f"[{found[1]}] needs words")
    if words != SPEAKER and words.lower() not in texts[note].lower():
        raise ValueError(f"[{found[1]}] does not hold: {words}")
    return Quote(note, words, mark)


if __name__ == "__main__":
    kinds: Counter[str] = Counter()
    for name in sys.argv[1:]:
        read, complained = read_lives(Path(name))
        kinds.update(question.kind for life in read for question in life.questions)
        print(*complained, sep="\n", end="\n" * bool(complained))
    print(kinds.total(), "questions:", ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()))
