"""Lay out a question and its excerpts as the reader's network takes them. Training uses this too."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from hitherto.language.text.dates import periods
from hitherto.language.text.terms import content_terms
from hitherto.model.time import Period

if TYPE_CHECKING:
    from tokenizers import Tokenizer

QUESTION = -1
"""The owner of the question's tokens."""
OF_SPEAKER = (-1, 0)
"""The span of the tokens that name an excerpt's speaker."""
REACH = 96
"""Of tokens further apart than this, the network is told only which comes first."""

_OPENING, _SEPARATOR = 1, 2
_LINE = re.compile(r"\S(?:.*\S)?")
_WORD = re.compile(r"[^\W_]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SAME_CONVERSATION = timedelta(hours=3)
_SLACK = timedelta(days=2)


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A text, or some sentences of one, each on a line of its own. The question is one too."""

    text: str
    at: datetime
    """In the speaker's zone."""
    speaker: str | None = None
    """None for whoever is asking."""


class Hint(IntEnum):
    """What code tells the network of a token: its part, where else its word occurs, and when it was said."""

    NONE = 0
    IN_QUESTION = 1
    OPENS_CONVERSATION = 2
    OPENS_TURN = 3
    SHARED_WITH_QUESTION = 4
    SHARED_WITH_EXCERPT = 5
    BEFORE_PERIOD = 6
    IN_PERIOD = 7
    AFTER_PERIOD = 8
    NAMES_PERIOD = 9


@dataclass(frozen=True, slots=True)
class Tokens:
    """The question and then the excerpts. An excerpt's first token stands for the day when it was said."""

    ids: NDArray[np.int64]
    hints: NDArray[np.int64]
    owners: NDArray[np.int64]
    """The number of each token's excerpt."""
    spans: NDArray[np.int64]
    """Each token's characters in its owner's text. Empty for a token that is not from the text."""

    def where(self, kept: NDArray[np.bool_]) -> Tokens:
        return Tokens(self.ids[kept], self.hints[kept], self.owners[kept], self.spans[kept])

    @property
    def openings(self) -> NDArray[np.intp]:
        return np.flatnonzero(np.diff(self.owners)) + 1

    @property
    def distances(self) -> NDArray[np.int64]:
        places = np.arange(len(self.ids))
        return np.asarray((places[:, None] - places).clip(-REACH, REACH) + REACH)


def tokenised(tokenizer: Tokenizer, question: Excerpt, excerpts: Sequence[Excerpt]) -> Tokens:
    """The excerpts must be in the order in which they were said."""
    asked = set(content_terms(question.text))
    told = Counter(term for each in excerpts for term in set(content_terms(_with_speaker(each))))
    named = periods(question.text, question.at)

    def sharing(term: str | None, in_question: bool) -> Hint:
        if term in (told if in_question else asked):
            return Hint.SHARED_WITH_QUESTION
        return Hint.SHARED_WITH_EXCERPT if term and told[term] > 1 else Hint.NONE

    rows = [(_OPENING, Hint.IN_QUESTION, Hint.NONE, Hint.NONE, QUESTION, 0, 0)]
    for id, term, span in _pieces(tokenizer, question.text):
        rows.append((id, Hint.IN_QUESTION, sharing(term, True), Hint.NONE, QUESTION, *span))
    for owner, excerpt in enumerate(excerpts):
        timing = _timing(excerpt, named)
        goes_on = owner and excerpt.at - excerpts[owner - 1].at < _SAME_CONVERSATION
        opening = Hint.OPENS_TURN if goes_on else Hint.OPENS_CONVERSATION
        rows.append((_SEPARATOR, opening, Hint.NONE, timing, owner, 0, 0))
        for id, term, _ in _pieces(tokenizer, f"{excerpt.speaker}:" if excerpt.speaker else ""):
            rows.append((id, Hint.OPENS_TURN, sharing(term, False), timing, owner, *OF_SPEAKER))
        for id, term, span in _pieces(tokenizer, excerpt.text):
            rows.append((id, Hint.NONE, sharing(term, False), timing, owner, *span))
    table = np.array(rows, np.int64)
    return Tokens(table[:, 0], table[:, 1:4], table[:, 4], table[:, 5:])


def _pieces(tokenizer: Tokenizer, text: str) -> Iterator[tuple[int, str | None, tuple[int, int]]]:
    """Each token's id, the stem of its word, and its characters."""
    stems = {
        place: terms[0]
        for word in _WORD.finditer(text)
        if (terms := content_terms(word[0]))
        for place in range(*word.span())
    }
    for number, line in enumerate(_LINE.finditer(_SURROGATE.sub("\ufffd", text))):
        if number:
            yield _line_break(tokenizer), None, (0, 0)
        encoding = tokenizer.encode(line[0])
        for id, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
            yield id, stems.get(line.start() + end - 1), (line.start() + start, line.start() + end)


def _line_break(tokenizer: Tokenizer) -> int:
    return tokenizer.token_to_id("▁|") or 0


def _with_speaker(excerpt: Excerpt) -> str:
    return f"{excerpt.speaker or ''} {excerpt.text}"


def _timing(excerpt: Excerpt, named: Sequence[Period]) -> Hint:
    """The network sees no dates, so code compares them with the period that the question names."""
    if not named:
        return Hint.NONE
    start, end = min(each.start for each in named), max(each.end for each in named)
    if end - start > _SLACK:  # "Two weeks ago" keeps to no calendar week.
        start, end = start - _SLACK, end + _SLACK
    said = excerpt.at
    if any(each.start < end and start < each.end for each in periods(excerpt.text, said)):
        return Hint.NAMES_PERIOD
    return Hint.BEFORE_PERIOD if said < start else Hint.IN_PERIOD if said < end else Hint.AFTER_PERIOD
