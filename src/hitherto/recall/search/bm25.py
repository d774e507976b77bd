"""Score by shared words, with BM25."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from hitherto.recall.search.arrays import Rows, Scores

_SATURATION = 1.2
_LENGTH_PENALTY = 0.5


def bm25(occurrences: Iterable[Rows], lengths: NDArray[np.float32]) -> Scores:
    """A score for each document, given the documents in which each of a query's terms occurs.

    The best scores 1. Unlike a standard score, that means the same in a memory of any size.
    """
    scores = np.zeros(len(lengths), np.float32)
    usual_length = max(float(lengths.mean()), 1)
    for documents in occurrences:
        found, counts = np.unique(documents, return_counts=True)
        damping = _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * lengths[found] / usual_length)
        scores[found] += rarity(len(found), len(lengths)) * counts / (counts + damping)
    return scores / np.float32(scores.max() or 1)


def rarity(holding: int, documents: int) -> float:
    return math.log1p((documents - holding + 0.5) / (holding + 0.5))
