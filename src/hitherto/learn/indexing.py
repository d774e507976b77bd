"""Make names and text searchable: by keyword at once, and text by meaning when a model has run."""

import struct

from hitherto.graph.vectors import STORED_AS, check_embedder, record_embedder, unit_vectors
from hitherto.language.text import names
from hitherto.language.text.capitals import capitalised_names
from hitherto.language.text.cues import traits
from hitherto.language.text.passages import passages
from hitherto.language.text.terms import hashed, terms
from hitherto.model.graph import Kind, Node
from hitherto.model.passages import Trait
from hitherto.model.protocols import Embedder
from hitherto.store.unit_of_work import Tables

__all__ = ["Vectors", "add_name", "attach", "check_embedder", "cut", "embed", "keywords", "unembedded"]

Vectors = dict[int, bytes]
"""Vectors in their stored form, by passage."""


def add_name(graph: Tables, entity: str, name: str) -> None:
    graph.names.add(entity, names.key(name), set(names.words(name)))


def cut(graph: Tables, node: Node) -> None:
    text = _searched(node)
    for place, (start, end) in enumerate(passages(text)):
        passage = text[start:end]
        keys = _packed(terms(passage)), _packed(capitalised_names(passage))
        marks = traits(passage, node.local_at) | (0 if place else Trait.OPENS)
        graph.passages.add(node.id, (start, end), *keys, marks)


def keywords(node: Node) -> list[tuple[int, int, bytes]]:
    """The start, end and hashed terms of each passage that `cut` makes."""
    text = _searched(node)
    return [(start, end, _packed(terms(text[start:end]))) for start, end in passages(text)]


def unembedded(graph: Tables, node_id: str) -> dict[int, str]:
    """The text to embed for each of a node's passages that has no vector yet."""
    waiting = graph.passages.unembedded(node_id)
    if not waiting:
        return {}
    text = graph.nodes.get([node_id])[node_id].text or ""
    return {passage.seq: text[passage.start : passage.end] for passage in waiting}


def embed(embedder: Embedder, texts: dict[int, str]) -> Vectors:
    """Runs the model, so call it outside any transaction."""
    if not texts:
        return {}
    vectors = unit_vectors(embedder, list(texts.values())).astype(STORED_AS)
    return {seq: vector.tobytes() for seq, vector in zip(texts, vectors, strict=True)}


def attach(graph: Tables, embedder: Embedder, vectors: Vectors) -> None:
    if vectors:
        record_embedder(graph, embedder)
        graph.passages.attach(vectors)


def _searched(node: Node) -> str:
    """Of a rule, the message that laid it down is what search finds."""
    return "" if node.kind is Kind.RULE and node.parent else node.text or ""


def _packed(keys: list[str]) -> bytes:
    return struct.pack(f"<{len(keys)}I", *hashed(keys))
