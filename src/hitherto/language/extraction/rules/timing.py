"""When a clause says that something happened, began or ended."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime

from hitherto.language.extraction.rules.sentence_context import SentenceContext
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.clauses import SUBJECTS, Clause, Tense
from hitherto.language.parser.grammar.nouns import is_name
from hitherto.language.parser.syntax import Word
from hitherto.language.text import dates
from hitherto.language.text.dates import Date


@dataclass(frozen=True, slots=True)
class Timing:
    date: Date | None = None
    start: datetime | None = None
    end: datetime | None = None
    ahead: bool = False

    @property
    def properties(self) -> dict[str, str]:
        return {"when": str(self.date)} if self.date else {}


def timing(found: Clause, scene: SentenceContext) -> Timing:
    start: Date | None = None
    end: datetime | None = None
    looks_ahead = found.tense in (Tense.PRESENT, Tense.FUTURE)
    for date in dates.find(scene.sentence.text, scene.at, future=looks_ahead):
        word = next((word for word in scene.sentence.words if word.end > date.span[0]), None)
        if word is None or (is_name(word) and word.start < date.span[0]) or not _is_of(word, found.verb):
            continue
        before = scene.sentence.text[: date.span[0]].lower().split()[-1:]
        if before == ["since"] and looks_ahead:
            date = next(each for each in dates.find(scene.sentence.text, scene.at) if each.span == date.span)
        if before in (["until"], ["till"], ["through"]) or (before in (["to"], ["and"]) and start):
            end = date.start
        elif before != ["to"]:
            start = start or date
    if start is None:
        return Timing(end=end)
    # What is told of "today" or "this week" is news now, and no older than what was said this morning.
    is_now = start.start <= scene.at < start.period.end
    return Timing(start, scene.at if is_now else start.start, end, start.start > scene.at)


def _is_of(word: Word, verb: Word) -> bool:
    """Whether a word belongs to this verb, or to one that it shares a subject with."""
    if (
        word.head
        and word.head.lower == "of"
        and word.head.head
        and word.head.head.lemma in words("due_dates")
    ):
        return False
    own = next(
        (each for each in word.ancestors() if each.is_verb and each.dep not in ("xcomp", "pcomp")), None
    )
    chain = [verb, *(each for each in verb.ancestors() if verb.dep == "xcomp")][:2]
    if own is None or own in chain:
        return True
    later = (
        own.dep == "conj" and own.head is verb and not own.child(*SUBJECTS) and own.tag == verb.tag == "VBD"
    )
    return later and not any(child.entity == "DATE" for child in verb.subtree() if child.index < own.index)
