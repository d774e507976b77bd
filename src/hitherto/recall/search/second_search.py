"""Search again from what was read: for a chain's next link, a list's other members, or a later change."""

from collections.abc import Collection, Sequence

import numpy as np

from hitherto.graph.entities import EntityLookup
from hitherto.model.graph import SELF
from hitherto.model.passages import Passage
from hitherto.recall.search.arrays import Mask, Rows, Scores, standardised, top
from hitherto.recall.search.hits import Ranked
from hitherto.recall.search.index import Index
from hitherto.store.unit_of_work import Tables

_MOST_SHARERS = 30
_WORDS, _ENTITIES, _MEANING, _NEXT_TURN = 8, 4, 1.5, 3


def linked(
    graph: Tables, index: Index, ranked: Ranked, seeds: Sequence[Passage], read: Collection[int], count: int
) -> list[int]:
    """The seqs of the best unread passages, by the first search and by their links to the seeds."""
    rows = index.rows([each.seq for each in seeds])
    ties = np.zeros(len(index), np.float32)
    if len(rows):
        ties += _WORDS * _by_rare_words(graph, index, seeds, ranked.query.terms)
        ties += _ENTITIES * _by_entities(graph, index, seeds)
        ties += _MEANING * _by_meaning(index, rows)
        ties[index.threads.near[:2, rows]] += _NEXT_TURN
    # The index may have followed a write since the first search.
    _, now, then = np.intersect1d(
        index.columns.seq, ranked.columns.seq, assume_unique=True, return_indices=True
    )
    unread: Mask = ranked.allowed[then] & ~np.isin(ranked.columns.seq[then], list(read))
    return list(
        ranked.columns.seq[then[top(ranked.ranking.scores[then] + ties[now], unread, count)]].tolist()
    )


def _by_rare_words(graph: Tables, index: Index, seeds: Sequence[Passage], asked: Collection[int]) -> Scores:
    packed = b"".join(each.terms for each in graph.passages.entries([seed.seq for seed in seeds]))
    terms = set(np.frombuffer(packed, "<u4").tolist()).difference(asked)
    return _shared(index, [np.unique(index.terms.rows(term)) for term in terms])


def _by_entities(graph: Tables, index: Index, seeds: Sequence[Passage]) -> Scores:
    """The graph knows that "Bob" and "Robert Okafor" are one, though they share no word."""
    lookup = EntityLookup(graph)
    entities = {entity for _, entity in graph.mentions.pairs({seed.node for seed in seeds})} - {SELF}
    naming = (graph.mentions.naming(lookup.with_duplicates([entity])) for entity in entities)
    passages = (graph.passages.of(nodes) for nodes in naming if len(nodes) <= _MOST_SHARERS)
    return _shared(index, [index.rows([each.seq for each in found]) for found in passages])


def _by_meaning(index: Index, rows: Rows) -> Scores:
    vectors = index.vectors(rows)
    return (
        standardised(index.similarity(vectors.mean(0))) if vectors.any() else np.zeros(len(index), np.float32)
    )


def _shared(index: Index, groups: Sequence[Rows]) -> Scores:
    """The fewer passages share something, the more it ties them."""
    scores = np.zeros(len(index), np.float32)
    for rows in groups:
        if 1 < len(rows) <= _MOST_SHARERS:
            scores[rows] += 1 / len(rows)
    return np.minimum(scores, 1)
