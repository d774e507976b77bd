"""What the reranker is told of a shortlist: each passage by itself, and each pair. Training uses this too."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hitherto.model.passages import Trait
from hitherto.recall.search.arrays import Mask, Rows, Scores, top
from hitherto.recall.search.columns import NOBODY
from hitherto.recall.search.index import Index
from hitherto.recall.search.query_analysis import Query
from hitherto.recall.search.ranking import by_words, by_words_around, said_around, said_by
from hitherto.store.unit_of_work import Tables

SHORTLIST = 48

_HOUR = 3_600_000_000
_LOWEST = -30

Feature = NDArray[Any] | bool


@dataclass(frozen=True, slots=True)
class Shortlist:
    rows: Rows
    own: Scores
    """For each passage, a row of features. The first is its score so far, less the best."""
    pairs: Scores
    """For each passage and each other, a row of features."""
    vectors: Scores


def shortlist(
    graph: Tables, index: Index, query: Query, vector: Scores, scores: Scores, allowed: Mask
) -> Shortlist:
    rows = top(scores, allowed, SHORTLIST)
    entries = {each.seq: each for each in graph.passages.entries(index.columns.seq[rows].tolist())}
    terms, held = _incidence([entries[seq].terms for seq in index.columns.seq[rows].tolist()])
    # Rarity is by count and not by share, so that it means the same in a memory of any size.
    rarity = 1 / np.sqrt(np.maximum(index.terms.counts(terms), 1), dtype=np.float32)
    asked = np.isin(terms, query.terms)
    covered = held[:, asked] * rarity[asked] / (rarity[asked].sum() or 1)
    vectors = index.vectors(rows)
    own: list[Feature] = [
        np.maximum(scores[rows] - scores[rows[0]], _LOWEST) / 10,
        1 / np.arange(1, len(rows) + 1),
        *_of_match(index, query, rows, vectors @ vector, covered),
        *_of_circumstance(index, query, rows),
    ]
    pairs: list[Feature] = [
        vectors @ vectors.T,
        *_shared_words(held[:, ~asked] * rarity[~asked], covered),
        *_shared_names(index, rows),
        *_nearness(index, rows),
    ]
    return Shortlist(rows, _stacked(own), _stacked(pairs), vectors)


def _of_match(index: Index, query: Query, rows: Rows, similarity: Scores, covered: Scores) -> list[Feature]:
    return [
        3 * similarity,
        3 * (similarity - similarity.max()),
        by_words(index, query).scores[rows] / 3,
        by_words_around(index, query).scores[rows] / 7,
        covered.sum(1),
        (covered > 0).sum(1, dtype=np.float32) / max(len(query.terms), 1),
    ]


def _of_circumstance(index: Index, query: Query, rows: Rows) -> list[Feature]:
    columns = index.columns.where(rows)
    dated = columns.having(Trait.DATED)
    return [
        np.minimum(index.news[rows], 3) / 3,
        np.log1p(np.minimum(columns.length, 40)) / 3,
        columns.having(Trait.ASKS),
        columns.having(Trait.ENDS_ASKING),
        dated,
        dated & query.asks_when,
        query.asks_when,
        query.speaker is not None,
        said_by(index, query.speaker)[rows],
        said_around(index, query.periods)[rows],
    ]


def _shared_words(others: NDArray[Any], covered: Scores) -> list[Feature]:
    """Rare words beyond the query's link a chain. The query's own show a rival, or the other half of it."""
    shared = others @ others.T
    both = covered @ (covered > 0).T
    return [np.log1p(3 * shared), np.minimum(shared, 0.5), both, covered.sum(1)[:, None] - both]


def _shared_names(index: Index, rows: Rows) -> list[Scores]:
    packed = index.columns.names[rows].tolist()
    names, held = _incidence(packed)
    held /= np.sqrt(np.maximum(index.names.counts(names), 1), dtype=np.float32)
    opening = np.array([int.from_bytes(each[:4], "little") for each in packed])[:, None] == names
    return [np.minimum(held @ held.T, 1), np.minimum((held * opening) @ held.T, 1)]


def _nearness(index: Index, rows: Rows) -> list[Mask]:
    columns = index.columns.where(rows)
    later = columns.at[:, None] - columns.at
    turns = [(near[:, None] == rows) & (near != rows)[:, None] for near in index.threads.near[:, rows]]
    return [
        later > _HOUR,
        later < -_HOUR,
        (columns.session[:, None] == columns.session) & (columns.session != NOBODY),
        *turns,
        *(each & (columns.speaker[:, None] == columns.speaker) for each in turns[:2]),
    ]


def _incidence(packed: Sequence[bytes]) -> tuple[np.ndarray, Scores]:
    """The distinct terms, and for each text which of them it holds."""
    terms, places = np.unique(np.frombuffer(b"".join(packed), "<u4"), return_inverse=True)
    held = np.zeros((len(packed), len(terms)), np.float32)
    held[np.arange(len(packed)).repeat([len(each) // 4 for each in packed]), places] = 1
    return terms, held


def _stacked(features: Sequence[Feature]) -> Scores:
    return np.stack(np.broadcast_arrays(*features), axis=-1, dtype=np.float32)
