"""Score by shared words, with BM25."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from hitherto.recall.arrays import Rows, Scores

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
        rarity = np.log1p((len(lengths) - len(found) + 0.5) / (len(found) + 0.5))
        damping = _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * lengths[found] / usual_length)
        scores[found] += rarity * counts / (counts + damping)
    return scores / np.float32(scores.max() or 1)
