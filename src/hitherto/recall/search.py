"""The stages of a search, in order. Methods differ only in what they match by: words, meaning or both."""

from collections.abc import Sequence

from hitherto.model.passages import Passage
from hitherto.model.protocols import Embedder
from hitherto.model.results import Recollection
from hitherto.recall.arrays import Mask, Scores
from hitherto.recall.embedding import unit_vectors
from hitherto.recall.filters import said_by_then, within
from hitherto.recall.index import Index
from hitherto.recall.links import follow_names
from hitherto.recall.memories import best_passages, memories
from hitherto.recall.query import Query, read_query
from hitherto.recall.ranking import (
    Ranking,
    by_circumstance,
    by_meaning,
    by_neighbours,
    by_words,
    by_words_around,
)
from hitherto.recall.scope import Scope
from hitherto.store.graph import Graph


def search(
    graph: Graph,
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
    proving = [passage for passage in proving if allowed[index.rows([passage.seq])].all()]
    allowed &= said_by_then(scope, index)
    scores: dict[int, float] = {}
    if method != "graph":
        query = read_query(text, filter(None, index.speakers), scope.view.moment)
        vector = None if method == "keyword" else unit_vectors(embedder, [query.meaning])[0]
        ranking = rank(index, query, vector, allowed, with_words=method != "vector")
        scores = best_passages(index, ranking.scores, ranking.relevant & allowed, k)
    return memories(graph, proving, scores, scope.view, k)


def rank(index: Index, query: Query, vector: Scores | None, allowed: Mask, *, with_words: bool) -> Ranking:
    match = Ranking.blank(index) if vector is None else by_meaning(index, vector)
    if with_words:
        match += by_words(index, query)
    ranking = match + by_neighbours(index, match) + by_circumstance(index, query)
    if with_words:
        ranking += by_words_around(index, query)
    ranking = follow_names(index, query, ranking, allowed)
    # Whoever searches by keyword alone, to forget perhaps, wants only what holds the words.
    return Ranking(ranking.scores, match.relevant) if vector is None else ranking
