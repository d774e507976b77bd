"""Answer a question by a path of facts, or not at all."""

from dataclasses import dataclass

from hitherto.model.graph import Fact, Source
from hitherto.model.time import View
from hitherto.store.graph import Graph


@dataclass(frozen=True, slots=True)
class Answer:
    values: list[str]
    facts: list[Fact]
    """The proof, from the entity that the question names to the values."""
    sources: list[Source]
    """Where each of those facts was said, in the same order."""


def answer(graph: Graph, question: str, view: View) -> Answer | None:
    return None
