"""Score every passage for a query. Each function is one kind of evidence, and their scores add up."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

import numpy as np

from hitherto.model.passages import Trait
from hitherto.model.time import Period
from hitherto.recall.search.arrays import Mask, Scores, standardised
from hitherto.recall.search.bm25 import bm25
from hitherto.recall.search.index import Index
from hitherto.recall.search.query_analysis import Query
from hitherto.store.rows import micros

_MEANING = 2
_WORDS = 3
_WINDOW = 5
_THREAD = 2
_NEIGHBOUR = 0.5
_REPLY = 0.4
_NEWS = 1.5
_ENDS_ASKING = -2
_SPEAKER = 7
_PERIOD = 11
_DATED = 5

_TOLD_WITHIN = timedelta(days=7) // timedelta(microseconds=1)
_LEAST_SIMILARITY = 0.2


@dataclass(frozen=True, slots=True)
class Ranking:
    scores: Scores
    relevant: Mask
    """The passages that have any claim to be returned. The best of a bad lot has none."""

    def __add__(self, other: Ranking) -> Ranking:
        return Ranking(self.scores + other.scores, self.relevant | other.relevant)


def by_meaning(similarity: Scores) -> Ranking:
    return Ranking(_MEANING * standardised(similarity), similarity >= _LEAST_SIMILARITY)


def by_words(index: Index, query: Query) -> Ranking:
    scores = bm25(map(index.terms.rows, query.terms), index.columns.length)
    return Ranking(_WORDS * scores, scores > 0)


def by_words_around(index: Index, query: Query) -> Ranking:
    """A question's words are often spread over several turns, so windows and whole threads are scored too."""
    threads = index.threads
    occurrences = [index.terms.rows(term) for term in query.terms]
    windows = bm25(map(threads.windows, occurrences), threads.window_length)
    wholes = bm25((threads.thread[rows] for rows in occurrences), threads.thread_length)
    scores = _WINDOW * windows + _THREAD * wholes.take(threads.thread)
    return Ranking(scores, np.zeros(len(index), np.bool_))


def by_neighbours(index: Index, match: Ranking, share: float = _NEIGHBOUR) -> Ranking:
    """A reply seldom repeats what it is a reply to: "Which breed?" "A collie.\""""
    threads, asks = index.threads, index.columns.having(Trait.ASKS)
    replies = threads.handed_on(np.maximum(match.scores, 0), asks & match.relevant)
    return Ranking(share * threads.best_near(match.scores) + _REPLY * replies, replies > 0)


def by_circumstance(index: Index, query: Query) -> Ranking:
    """Who said a passage and when, and how much it tells that is new."""
    columns = index.columns
    spoken, timely = said_by(index, query.speaker), said_around(index, query.periods)
    scores: Scores = index.news * np.float32(_NEWS)
    scores += columns.having(Trait.ENDS_ASKING) * np.float32(_ENDS_ASKING)
    scores[spoken] += _SPEAKER
    scores[timely] += _PERIOD
    if query.asks_when:
        scores[columns.having(Trait.DATED)] += _DATED
    return Ranking(scores, spoken | timely)


def said_by(index: Index, speaker: str | None) -> Mask:
    return np.asarray(index.columns.speaker == (index.speakers[speaker] if speaker else -1))


def said_around(index: Index, periods: Iterable[Period]) -> Mask:
    """What happens on a day is often told in the days after."""
    at, found = index.columns.at, np.zeros(len(index), np.bool_)
    for period in periods:
        found |= (micros(period.start) <= at) & (at < micros(period.end) + _TOLD_WITHIN)
    return found
