"""A memory as a property graph: what the engine holds, and what `sync` sends to Neo4j."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Vertex(NamedTuple):
    id: str
    labels: tuple[str, ...]
    properties: dict[str, Any]


class Edge(NamedTuple):
    id: str
    type: str
    start: str
    end: str
    properties: dict[str, Any]
    holder: str | None = None
    """The end whose own record the edge is read from, as a message's mentions are."""


@dataclass
class Patch:
    """Elements as they now are, by id. None stands for one that is gone.

    A vertex that is gone takes its edges with it, and an edge with a missing end is left out. A vertex in the
    patch comes with all the edges that it holds.
    """

    vertices: dict[str, Vertex | None] = field(default_factory=dict)
    edges: dict[str, Edge | None] = field(default_factory=dict)
    whole: bool = False
    """Whatever is not in the patch is gone."""


@dataclass
class Changes:
    """What a write did: each element before and after. None stands for its absence."""

    vertices: list[tuple[Vertex | None, Vertex | None]] = field(default_factory=list)
    edges: list[tuple[Edge | None, Edge | None]] = field(default_factory=list)
