"""Rank passages for a query."""

from dataclasses import dataclass

import numpy as np

from hitherto.language.terms import hashed, terms
from hitherto.recall.arrays import Mask, Scores, standardised
from hitherto.recall.index import Index
from hitherto.recall.keywords import bm25


@dataclass(frozen=True, slots=True)
class Ranking:
    scores: Scores
    relevant: Mask


def rank(index: Index, text: str, vector: Scores | None, *, by_words: bool) -> Ranking:
    scores, relevant = np.zeros(len(index), np.float32), np.zeros(len(index), np.bool_)
    if by_words:
        words = bm25([index.terms.rows(term) for term in set(hashed(terms(text)))], index.length)
        scores += standardised(words)
        relevant |= words > 0
    if vector is not None:
        meaning = index.similarity(vector)
        scores += standardised(meaning)
        relevant |= meaning > 0.2
    return Ranking(scores, relevant)
