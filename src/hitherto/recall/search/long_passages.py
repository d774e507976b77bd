"""Find the sentence inside a long passage, whose one vector says little of any single thing in it."""

from collections.abc import Iterable

from hitherto.graph.vectors import unit_vectors
from hitherto.language.text.segments import Span, sentences
from hitherto.language.text.terms import content_terms, hashed
from hitherto.model.protocols import Embedder
from hitherto.recall.search.arrays import Mask, Scores, top
from hitherto.recall.search.bm25 import rarity
from hitherto.recall.search.index import Index
from hitherto.recall.search.query_analysis import Query
from hitherto.recall.search.relevance import coverage
from hitherto.store.unit_of_work import Tables

_LONG = 40
"""In terms."""
_BEST_BY_WORDS = 2


def with_best_sentences(
    graph: Tables,
    index: Index,
    query: Query,
    embedder: Embedder,
    vector: Scores,
    similarity: Scores,
    allowed: Mask,
) -> Scores:
    """A long passage that matches by words is as near in meaning as the sentence that holds them."""
    covered = coverage(index, query)
    rows = top(covered, allowed & (covered > 0), _BEST_BY_WORDS)
    passages = graph.passages.get(index.columns.seq[rows[index.columns.length[rows] > _LONG]].tolist())
    nodes, weights = graph.nodes.get({each.node for each in passages}), term_weights(index, query)
    refined = similarity.copy()
    for passage in passages:
        text = (nodes[passage.node].text or "")[passage.start : passage.end]
        if len(spans := by_match(text, sentences(text), weights)) > 1:
            row = index.rows([passage.seq])
            refined[row] = max(
                refined[row].item(), unit_vectors(embedder, [text[slice(*spans[0])]])[0] @ vector
            )
    return refined


def term_weights(index: Index, query: Query) -> dict[int, float]:
    return {term: rarity(min(len(index.terms.rows(term)), len(index)), len(index)) for term in query.terms}


def by_match(text: str, spans: Iterable[Span], weights: dict[int, float]) -> list[Span]:
    """The text's sentences, best match first. At a tie, a statement comes before a question."""

    def match(span: Span) -> tuple[float, bool]:
        sentence = text[slice(*span)]
        return sum(weights.get(term, 0) for term in set(hashed(content_terms(sentence)))), sentence[-1] != "?"

    return sorted(spans, key=match, reverse=True)
