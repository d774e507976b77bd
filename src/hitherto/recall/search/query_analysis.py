"""Analyse a query for ranking: its terms, its vector, and the speakers and dates that it names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from hitherto.language.text.cues import asks_when, is_question
from hitherto.language.text.dates import periods
from hitherto.language.text.terms import content_terms, hashed, terms
from hitherto.model.time import Period

_MOST_TERMS = 200
"""A pasted page as a query costs no more than this."""


@dataclass(frozen=True, slots=True)
class Query:
    terms: list[int]
    meaning: str
    """The text to embed."""
    speaker: str | None
    periods: list[Period]
    asks_when: bool
    is_question: bool


def read_query(text: str, speakers: Iterable[str], at: datetime) -> Query:
    speaker, name = _first_speaker(text, speakers)
    return Query(
        terms=hashed(list(dict.fromkeys(terms(text)))[:_MOST_TERMS]),
        meaning=_in_first_person(text, name) if name else text,
        speaker=speaker,
        periods=periods(text[:2000], at),
        asks_when=asks_when(text),
        is_question=is_question(text) and _has_a_topic(text),
    )


def _has_a_topic(text: str) -> bool:
    """ "Of which" and "how many" ask about nothing, but "What do I do?" does."""
    return bool(set(content_terms(text)) - {"mani", "much"}) or bool(re.search(r"\b(?:I|i|we)\b", text))


def _first_speaker(text: str, speakers: Iterable[str]) -> tuple[str | None, str | None]:
    """The speaker whom the text names first, in full or by first name, and how it names them."""
    lowered = text.lower()
    named = [
        (found.start(), -len(name), speaker, name)
        for speaker in speakers
        for name in {speaker, *speaker.split()[:1]}
        # A speaker called Will is not named by "Where will I go?".
        if name.lower() in lowered
        and (found := re.search(_whole(name), text, re.IGNORECASE if content_terms(name) else 0))
    ]
    return min(named)[2:] if named else (None, None)


def _in_first_person(text: str, name: str) -> str:
    """Dana says "my dog", not "Dana's dog". Her name would match only the turns that greet her."""
    pattern = rf"{_whole(name)}(['’]s\b)?"
    return re.sub(pattern, lambda found: "my" if found[1] else "I", text, flags=re.IGNORECASE)


def _whole(name: str) -> str:
    return rf"(?<!\w){re.escape(name)}(?!\w)"
