"""One question put to the graph, the reader and vector search, side by side."""

from dataclasses import dataclass, field

from hitherto.model.results.core import Result


@dataclass(frozen=True, slots=True)
class GraphArm(Result):
    answer: str | None
    support: list[str]
    path: list[str]


@dataclass(frozen=True, slots=True)
class TextArm(Result):
    """What the reader answers by itself."""

    answer: str | None = None
    support: list[str] = field(default_factory=list)
    path: list[str] = field(default_factory=list)
    """The working, for an answer that was worked out."""
    confidence: float | None = None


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
    text: TextArm = field(default_factory=TextArm)
