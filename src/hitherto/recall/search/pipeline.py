"""The stages of a search, in order. Methods differ only in what they match by: words, meaning or both."""

from hitherto.graph.vectors import unit_vectors
from hitherto.language.models.encoder import Encoder
from hitherto.model.protocols import Embedder
from hitherto.model.time import View
from hitherto.recall.search.arrays import Mask, Scores
from hitherto.recall.search.filters import said_by_then, within
from hitherto.recall.search.hits import Ranked, best_passages
from hitherto.recall.search.index import Index
from hitherto.recall.search.long_passages import with_best_sentences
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
from hitherto.recall.search.relevance import is_on_topic
from hitherto.recall.search.reranker import reranked
from hitherto.recall.search.scope import Scope
from hitherto.store.unit_of_work import Tables


def rank(graph: Tables, index: Index, text: str, method: str, embedder: Embedder, scope: Scope) -> Ranked:
    """Score every passage, by "keyword", by "vector", or by both for "hybrid"."""
    query = read_query(text, filter(None, index.speakers), scope.view.local_moment)
    if not len(index):
        return Ranked.of_nothing(query, index.columns)
    in_scope = within(scope, index, graph)
    allowed = in_scope & said_by_then(scope, index)
    if method == "keyword":
        return Ranked(query, index.columns, _by_keyword(index, query, allowed), in_scope, allowed)
    vector = unit_vectors(embedder, [query.meaning])[0]
    similarity = index.similarity(vector)
    if method == "vector":
        ranking = _by_vector(index, query, similarity, allowed)
    else:
        similarity = with_best_sentences(graph, index, query, embedder, vector, similarity, allowed)
        ranking = by_both(index, query, similarity, allowed)
        # The reranker was trained on questions, and on the built-in encoder's vectors.
        if query.is_question and embedder.name == Encoder.name and not index.unembedded:
            ranking = reranked(graph, index, query, vector, ranking, allowed)
    if not is_on_topic(index, query, similarity, allowed):
        ranking = Ranking(ranking.scores, ranking.relevant & False)
    return Ranked(query, index.columns, ranking, in_scope, allowed)


def holding(graph: Tables, index: Index, text: str, view: View, k: int) -> list[str]:
    """The ids of the memories that best match the words, whether or not they are out of date."""
    if not len(index):
        return []
    scope = Scope(view)
    allowed = within(scope, index, graph) & said_by_then(scope, index)
    ranking = _by_keyword(index, read_query(text, filter(None, index.speakers), view.local_moment), allowed)
    found = best_passages(index.columns, ranking.scores, ranking.relevant & allowed, k)
    passages = sorted(graph.passages.get(found), key=lambda each: (found[each.seq], each.seq), reverse=True)
    return list(dict.fromkeys(each.node for each in passages))[:k]


def by_both(index: Index, query: Query, similarity: Scores, allowed: Mask) -> Ranking:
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
