"""An answer as a caller sees it: with names for ids, and sentences for spans."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hitherto.graph.entities import EntityLookup
from hitherto.graph.ontology import lexicon_of
from hitherto.model.graph import Source
from hitherto.model.passages import Passage
from hitherto.model.results.core import Statement
from hitherto.model.time import View
from hitherto.store.unit_of_work import Tables

if TYPE_CHECKING:
    from hitherto.recall.answer.paths.graph_view import Finder


@dataclass(frozen=True, slots=True)
class Proof:
    answers: list[str] = field(default_factory=list)
    facts: list[Statement] = field(default_factory=list)
    support: list[str] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    """Where the facts were said: one passage of each message, in the order of the path."""

    @property
    def answer(self) -> str | None:
        return ", ".join(self.answers) or None

    @property
    def path(self) -> list[str]:
        return [str(fact) for fact in self.facts]


def prove(graph: Tables, question: str, view: View, finder: Finder | None = None) -> Proof:
    from hitherto.recall.answer.paths.answer import (
        answer,  # A session's start asks nothing, and is waited for.
    )

    found = answer(graph, question, view, lexicon_of(graph), finder)
    if found is None:
        return Proof()
    facts = EntityLookup(graph, view.known_at).statements(found.facts)
    return Proof(found.values, facts, _sentences(graph, found.sources), passages_of(graph, found.sources))


def _sentences(graph: Tables, sources: Sequence[Source]) -> list[str]:
    messages = graph.nodes.get({source.message for source in sources if source.message})
    texts: dict[str | None, str] = {id: message.text or "" for id, message in messages.items()}
    sentences = (texts.get(source.message, "")[slice(*source.span)] for source in sources if source.span)
    return [sentence for sentence in dict.fromkeys(sentences) if sentence]


def passages_of(graph: Tables, sources: Sequence[Source]) -> list[Passage]:
    """For each message, in order, the passage with the first of its sentences that is among the sources."""
    starts: dict[str, int] = {}
    for source in sources:
        if source.message and source.span:
            starts.setdefault(source.message, source.span[0])
    holding = {
        each.node: each for each in reversed(graph.passages.of(starts)) if starts[each.node] < each.end
    }
    return [holding[message] for message in starts if message in holding]
