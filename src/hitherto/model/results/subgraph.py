"""The part of the graph that a recall used, in a form that is ready to draw."""

from dataclasses import dataclass

from hitherto.model.results.core import Result


@dataclass(frozen=True, slots=True)
class SubgraphNode(Result):
    id: str
    kind: str
    """A node's kind, or "value" for the far end of a fact that has no node there."""
    name: str
    """An entity's name, a memory's text, or the value."""
    type: str | None = None


@dataclass(frozen=True, slots=True)
class SubgraphEdge(Result):
    id: str | None
    """The fact's id. A mention has none."""
    src: str
    rel: str
    dst: str
    negated: bool = False


@dataclass(frozen=True, slots=True)
class Subgraph(Result):
    nodes: list[SubgraphNode]
    edges: list[SubgraphEdge]
