"""Score every passage for a query. The unit is one standard deviation of similarity in meaning."""

from dataclasses import dataclass
from datetime import timedelta

import numpy as np

from hitherto.model.passages import Trait
from hitherto.recall.arrays import Mask, Scores, standardised
from hitherto.recall.index import Index
from hitherto.recall.keywords import bm25
from hitherto.recall.query import Query
from hitherto.store.rows import micros

_WORDS = 3
_REPLY = 0.5
_LENGTH = 1.5
_SPEAKER = 5
_PERIOD = 8
_DATED = 4

_TOLD_WITHIN = timedelta(days=7)
_LEAST_SIMILARITY = 0.2


@dataclass(frozen=True, slots=True)
class Ranking:
    scores: Scores
    relevant: Mask
    """The passages that have any claim to be returned. The best of a bad lot has none."""

    def __add__(self, other: "Ranking") -> "Ranking":
        return Ranking(self.scores + other.scores, self.relevant | other.relevant)

    @classmethod
    def blank(cls, index: Index) -> "Ranking":
        return cls(np.zeros(len(index), np.float32), np.zeros(len(index), np.bool_))


def by_meaning(index: Index, vector: Scores) -> Ranking:
    similarity = index.similarity(vector)
    return Ranking(standardised(similarity), similarity >= _LEAST_SIMILARITY)


def by_words(index: Index, query: Query) -> Ranking:
    scores = bm25(map(index.terms.rows, query.terms), index.columns.length)
    return Ranking(_WORDS * scores, scores > 0)


def by_words_around(index: Index, query: Query) -> Ranking:
    """A question's words are often spread over several turns, so windows and whole threads are scored too."""
    threads = index.threads
    occurrences = [index.terms.rows(term) for term in query.terms]
    windows = bm25(map(threads.windows, occurrences), threads.window_length)
    wholes = bm25((threads.thread[rows] for rows in occurrences), threads.thread_length)
    return Ranking(_WORDS * (windows + wholes.take(threads.thread)), windows > 0)


def by_neighbours(index: Index, match: Ranking) -> Ranking:
    """A reply seldom repeats what it is a reply to: "Which breed?" "A collie.\""""
    threads, asks = index.threads, (index.columns.traits & Trait.ASKS.value) > 0
    replies = threads.handed_on(np.maximum(match.scores, 0), asks & match.relevant)
    return Ranking(threads.best_near(match.scores) + _REPLY * replies, replies > 0)


def by_circumstance(index: Index, query: Query) -> Ranking:
    """Who said a passage and when, and how much it says."""
    columns = index.columns
    scores: Scores = np.log1p(columns.length) * np.float32(_LENGTH)
    relevant = np.zeros(len(index), np.bool_)
    if query.speaker:
        spoken = columns.speaker == index.speakers[query.speaker]
        scores += np.float32(_SPEAKER) * spoken
        relevant |= spoken
    if query.periods:
        timely = np.zeros(len(index), np.bool_)
        for period in query.periods:
            # What happens on a day is often told in the days after.
            timely |= (micros(period.start) <= columns.at) & (columns.at < micros(period.end + _TOLD_WITHIN))
        scores += np.float32(_PERIOD) * timely
        relevant |= timely
    if query.asks_when:
        scores += np.float32(_DATED) * ((columns.traits & Trait.DATED.value) > 0)
    return Ranking(scores, relevant)
