"""Examples from the short threads in threads.txt, and from QAMR's questions, which people wrote."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from examples import Example, Target, occurrences

from hitherto.language.reader.inputs import Excerpt
from hitherto.language.reader.labels import Intent

_START = datetime(2026, 1, 5, tzinfo=UTC)
_WORDS = {"-": Intent.UNKNOWN, "yes": Intent.YES, "no": Intent.NO}
_PENN = {"-LRB- ": "(", " -RRB-": ")", "`` ": '"', " ''": '"', " n't": "n't", "$ ": "$"}


def threads() -> Iterator[Example]:
    """A thread is notes (`N`) and questions (`Q`), with values after `=>`. It has no dates or evidence."""
    text = re.sub(r"\{\w:([^}]*)\}", r"\1", Path(__file__).with_name("threads.txt").read_text("utf-8"))
    for thread in text.split("\n\n"):
        notes: list[str] = []
        for line in thread.splitlines():
            if line.startswith("N "):
                notes.append(line[2:])
            elif " => " in line and (found := _asked(*line[2:].split(" => ", 1), notes)):
                yield found


def _asked(question: str, answer: str, notes: list[str]) -> Example | None:
    values = [] if answer in _WORDS else answer.split(" | ")
    targets = [
        Target([(at, *span) for at, note in enumerate(notes) for span in occurrences(value, note)])
        for value in values
    ]
    # The threads quote a date's words where the lives ask for the date to be worked out.
    if not all(each.places for each in targets) or (values and question.lower().startswith("when")):
        return None
    counts = question.lower().startswith("how many")
    several = Intent.COUNT if counts else Intent.LIST
    intent = _WORDS.get(answer, several if len(values) > 1 else Intent.VALUE)
    return _example("thread", question, notes, intent, targets)


def qamr(folder: Path) -> Iterator[Example]:
    """From QAMR's dev and test files, the short answers on which all three of its labellers agree."""
    lines = (folder / "data/wiki-sentences.tsv").read_text("utf-8").splitlines()
    sentences = {name: words.split() for name, words in (line.split("\t") for line in lines)}
    random = Random(0)
    for part in ("dev", "test"):
        for line in (folder / f"data/filtered/{part}.tsv").read_text("utf-8").splitlines():
            name, _, _, _, _, question, answer, *checks = line.split("\t")
            places = list(map(int, answer.split()))
            agreed = all(check.partition(":")[2] == answer for check in checks)
            if not agreed or places[-1] - places[0] != len(places) - 1 or len(places) > 6:
                continue
            paragraph, _, number = name.rpartition(":")
            before = sentences.get(f"{paragraph}:{int(number) - 1}") if random.random() < 0.4 else None
            notes = [_joined(words) for words in (before, sentences[name]) if words]
            value = re.sub(r"^(?:an?|the) ", "", _joined([sentences[name][at] for at in places]))
            if len(question.split()) > 3 and (spans := occurrences(value, notes[-1])):
                target = Target([(len(notes) - 1, *span) for span in spans])
                yield _example("qamr", _joined(question.split()), notes, Intent.VALUE, [target])


def _joined(words: list[str]) -> str:
    text = " ".join(words)
    for written, meant in _PENN.items():
        text = text.replace(written, meant)
    return re.sub(r" (?=[,.;:?!%]|'s\b)", "", text)


def _example(kind: str, question: str, notes: list[str], intent: Intent, targets: list[Target]) -> Example:
    return Example(
        kind,
        Excerpt(question, _START + timedelta(len(notes))),
        [Excerpt(note, _START + timedelta(at)) for at, note in enumerate(notes)],
        intent,
        targets,
        related=frozenset(range(len(notes))),
        has_evidence_labels=False,
    )
