"""Whether the memory holds anything on a query's topic. Rank can't tell, since something is always first."""

import numpy as np

from hitherto.recall.search.arrays import Mask, Scores
from hitherto.recall.search.bm25 import rarity
from hitherto.recall.search.index import Index
from hitherto.recall.search.query_analysis import Query
from hitherto.recall.search.ranking import said_around, said_by

_ENOUGH = 0.35
_WORDS = 0.75


def is_on_topic(index: Index, query: Query, similarity: Scores, allowed: Mask) -> bool:
    """One passage must be near enough in meaning and words together, or be from whom or when it names."""
    return bool(
        (allowed & (similarity >= _ENOUGH)).any()
        or (allowed & (said_by(index, query.speaker) | said_around(index, query.periods))).any()
        or (allowed & (similarity.clip(0) + _WORDS * coverage(index, query) >= _ENOUGH)).any()
    )


def coverage(index: Index, query: Query) -> Scores:
    """The share of the query's words that each passage holds. A word that none holds weighs the most."""
    covered, total = np.zeros(len(index), np.float32), 0.0
    for term in query.terms:
        rows = np.unique(index.terms.rows(term))
        total += (weight := rarity(len(rows), len(index)))
        covered[rows] += weight
    return covered / np.float32(total or 1)
