"""Score the pairs that a query's `hi:similarity` asked about."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from hitherto.graph.vectors import STORED_AS, check_embedder, unit_vectors
from hitherto.language.text.passages import passages
from hitherto.model.errors import QueryError
from hitherto.model.protocols import Embedder
from hitherto.query.sparql.functions import Operand, Pair, Scores
from hitherto.query.sparql.vocabulary import node_id
from hitherto.store.unit_of_work import Tables

MOST_EMBEDDED = 2000
"""About ten seconds of the built-in model's work, which no time limit could interrupt."""

Vectors = dict[Operand, NDArray[np.float32]]


def scores(graph: Tables, embedder: Embedder, pairs: Collection[Pair]) -> Scores:
    """The cosine of each pair. A long text counts by its closest passage."""
    check_embedder(graph, embedder)
    operands = {operand for pair in pairs for operand in pair}
    vectors = _stored(graph, operands)
    vectors |= _embedded(embedder, operands - vectors.keys())
    check_embedder(graph, embedder)  # Only now that it has run is its size sure to be known.
    return {(a, b): round(float((vectors[a] @ vectors[b].T).max()), 4) for a, b in pairs}


def _stored(graph: Tables, operands: Collection[Operand]) -> Vectors:
    by_id = {id: each for each in operands if each.iri and (id := node_id(each.iri))}
    owners = {passage.seq: by_id[passage.node] for passage in graph.passages.of(by_id)}
    found: dict[Operand, list[NDArray[np.float16]]] = {}
    for entry in graph.passages.entries(owners):
        if entry.vector:
            found.setdefault(owners[entry.seq], []).append(np.frombuffer(entry.vector, STORED_AS))
    return {operand: np.array(rows, np.float32) for operand, rows in found.items()}


def _embedded(embedder: Embedder, operands: Collection[Operand]) -> Vectors:
    pieces = {
        each: [each.text[slice(*span)] for span in passages(each.text)] or [each.text] for each in operands
    }
    texts = sorted({piece for listed in pieces.values() for piece in listed})
    if len(texts) > MOST_EMBEDDED:
        raise QueryError(
            f"hi:similarity would have to embed {len(texts):,} texts, and the limit is {MOST_EMBEDDED:,}. "
            "Narrow the pattern, or give it messages rather than their text: those have vectors already."
        )
    rows = dict(zip(texts, unit_vectors(embedder, texts), strict=True)) if texts else {}
    return {each: np.array([rows[piece] for piece in listed]) for each, listed in pieces.items()}
