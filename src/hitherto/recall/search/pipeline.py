"""The stages of a search, in order. Methods differ only in what they match by: words, meaning or both."""

from collections.abc import Sequence
from functools import partial

from hitherto.graph.vectors import unit_vectors
from hitherto.model.passages import Passage
from hitherto.model.protocols import Embedder
from hitherto.model.results.core import Recollection
from hitherto.model.time import View
from hitherto.recall.search.arrays import Mask, Scores
from hitherto.recall.search.filters import said_by_then, within
from hitherto.recall.search.hits import best_passages, memories
from hitherto.recall.search.index import Index
from hitherto.recall.search.name_expansion import follow_names
from hitherto.recall.search.query_analysis import Query, read_query
from hitherto.recall.search.ranking import (
    Ranking,
    by_circumstance,
    by_meaning,
    by_neighbours,
    by_words,
    by_words_around,
)
from hitherto.recall.search.recency import prefer_current
from hitherto.recall.search.relevance import is_on_topic
from hitherto.recall.search.scope import Scope
from hitherto.store.unit_of_work import Tables


def search(
    graph: Tables,
    index: Index,
    text: str,
    method: str,
    embedder: Embedder,
    proving: Sequence[Passage],
    scope: Scope,
    k: int,
) -> list[Recollection]:
    """The passages that prove the answer and then, unless the method is "graph", the best of the rest."""
    if not len(index):
        return []
    allowed = within(scope, index, graph)
    proving = [passage for passage in proving if _is_among(index, allowed, passage)]
    if method == "graph":
        return memories(graph, proving, [], k)
    allowed &= said_by_then(scope, index)
    query = read_query(text, filter(None, index.speakers), scope.view.moment)
    if method == "keyword":
        ranking = _by_keyword(index, query, allowed)
    else:
        similarity = index.similarity(unit_vectors(embedder, [query.meaning])[0])
        if not is_on_topic(index, query, similarity, allowed):
            return memories(graph, proving, [], k)
        ranking = (_by_vector if method == "vector" else _by_both)(index, query, similarity, allowed)
    found = best_passages(index, ranking.scores, ranking.relevant & allowed, k)
    hits = prefer_current(graph, found, set(query.terms), scope.view, partial(_is_among, index, allowed))
    return memories(graph, proving, hits, k)


def holding(graph: Tables, index: Index, text: str, view: View, k: int) -> list[str]:
    """The ids of the memories that best match the words, whether or not they are out of date."""
    if not len(index):
        return []
    scope = Scope(view)
    allowed = within(scope, index, graph) & said_by_then(scope, index)
    ranking = _by_keyword(index, read_query(text, filter(None, index.speakers), view.moment), allowed)
    found = best_passages(index, ranking.scores, ranking.relevant & allowed, k)
    passages = sorted(graph.passages.get(found), key=lambda each: (found[each.seq], each.seq), reverse=True)
    return list(dict.fromkeys(each.node for each in passages))[:k]


def _by_both(index: Index, query: Query, similarity: Scores, allowed: Mask) -> Ranking:
    match = by_meaning(similarity) + by_words(index, query)
    ranking = match + by_neighbours(index, match) + by_words_around(index, query)
    return follow_names(index, query, ranking + by_circumstance(index, query), allowed)


def _by_vector(index: Index, query: Query, similarity: Scores, allowed: Mask) -> Ranking:
    match = by_meaning(similarity)
    # With no words to speak for the turns around a passage, their meaning counts in full.
    ranking = match + by_neighbours(index, match, share=1)
    return follow_names(index, query, ranking + by_circumstance(index, query), allowed)


def _by_keyword(index: Index, query: Query, allowed: Mask) -> Ranking:
    match = by_words(index, query)
    ranking = match + by_neighbours(index, match) + by_words_around(index, query)
    ranking = follow_names(index, query, ranking + by_circumstance(index, query), allowed)
    # Whoever searches by keyword alone, to forget perhaps, wants only what holds the words.
    return Ranking(ranking.scores, match.relevant)


def _is_among(index: Index, allowed: Mask, passage: Passage) -> bool:
    return bool(allowed[index.rows([passage.seq])].any())
