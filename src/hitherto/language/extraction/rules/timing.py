"""When a clause says that something happened, began or ended."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import dropwhile, takewhile

from hitherto.language.extraction.rules.sentence_context import SentenceContext
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.clauses import SUBJECTS, Clause, Tense
from hitherto.language.parser.grammar.nouns import Noun, is_name
from hitherto.language.parser.syntax import Word
from hitherto.language.text import dates
from hitherto.language.text.dates import Date

_LATELY = timedelta(days=31)
_LAST_YEAR = re.compile(r",? (?:of )?last year\b", re.IGNORECASE)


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
        if not looks_ahead and _may_be_ahead(date, scene) and _is_arranged_for(word, found, scene):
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


def _may_be_ahead(date: Date, scene: SentenceContext) -> bool:
    """A bare "Friday" or "18 October" may be the coming one, unless it has just passed and is a year away."""
    if _LAST_YEAR.match(scene.sentence.text, date.span[1]):
        return False
    coming = dates.find(scene.sentence.text, scene.at, future=True)
    gap = next((each.start - date.start for each in coming if each.span == date.span), timedelta(0))
    return bool(gap) and (gap < _LATELY or scene.at - date.period.end > _LATELY)


def _is_arranged_for(date: Word, found: Clause, scene: SentenceContext) -> bool:
    """Signed up for the swim on 18 October. The verb's tense says nothing of when the swim is."""
    between = scene.sentence.words[found.verb.index + 1 : date.index]
    nouns = [word for word in between if word.is_noun and word.entity != "DATE"]
    if [word.lower for word in between if word.lower != "the"][-1:] == ["for"]:
        return True  # "booked a table for Friday"
    if not words("arranging").isdisjoint({found.action, found.verb.lemma}):
        return bool(nouns) or any(word.lower in ("to", "until", "till") for word in between)
    is_booking = found.object and found.object.lemma in words("bookings") and found.object in nouns[:-1]
    return found.verb.lemma in words("preparing") and bool(is_booking or _is_for_an_occasion(between, scene))


def _is_for_an_occasion(between: list[Word], scene: SentenceContext) -> bool:
    """What is bought "for the swim" is, and what is bought "for Anna" or "for £40" is not."""
    after = list(dropwhile(lambda word: word.lower != "for", between))[1:]
    nouns = [word for word in takewhile(lambda word: word.tag != "IN", after) if word.is_noun]
    if not nouns:
        return False
    kinds = Noun(nouns[-1]).kinds(scene.lexicon)
    return "event" in kinds or not (kinds & {"person", "pet"} or is_name(nouns[-1]) or nouns[-1].entity)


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
