"""One question put to the graph and to vector search, side by side."""

from dataclasses import dataclass

from hitherto.model.results.core import Result


@dataclass(frozen=True, slots=True)
class GraphArm(Result):
    answer: str | None
    support: list[str]
    path: list[str]


@dataclass(frozen=True, slots=True)
class VectorArm(Result):
    answer: str | None
    """The sentence nearest in meaning to the question."""
    support: list[str]


@dataclass(frozen=True, slots=True)
class Compared(Result):
    query: str
    graph: GraphArm
    vector: VectorArm
    agree: bool
    """The vector arm's sentence holds every value of the graph's answer."""
    note: str
