"""The facts that a memory believes, past and present, as the formats for people show them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from hitherto.graph.entities import EntityLookup
from hitherto.model.graph import Fact, Kind, Stance
from hitherto.model.results.core import Statement
from hitherto.store.unit_of_work import Tables


@dataclass(frozen=True, slots=True)
class Believed:
    fact: Fact
    statement: Statement
    at: datetime | None
    """When it was first said."""
    support: str
    """The sentence that first said it, unless that was forgotten."""


def by_entity(graph: Tables) -> Iterator[tuple[str, list[Believed]]]:
    """Each entity's name and the facts that leave it, in the order of the names."""
    lookup = EntityLookup(graph)
    ids = graph.scans.ids(Kind.ENTITY)
    named = graph.names.entities(ids)
    survivors = {id: named[id].name if id in named else id for id in ids if lookup.survivor(id) == id}
    for id in sorted(survivors, key=lambda id: survivors[id].casefold()):
        facts = graph.facts.leaving(lookup.with_duplicates([id]))
        facts.sort(key=lambda fact: (fact.triple.relation, fact.valid_from is not None, fact.valid_from))
        said = _first_said(graph, facts)
        stated = zip(facts, lookup.statements(facts), strict=True)
        yield survivors[id], [Believed(fact, each, *said.get(fact.id, (None, ""))) for fact, each in stated]


def _first_said(graph: Tables, facts: list[Fact]) -> dict[str | None, tuple[datetime, str]]:
    sources = graph.sources.about(fact.triple for fact in facts)
    latest_first = sorted(sources, key=lambda source: (source.said_at, source.seq), reverse=True)
    first = {each.fact: each for each in latest_first if each.stance in (Stance.HOLDS, Stance.DENIED)}
    messages = graph.nodes.get({each.message for each in first.values() if each.message and each.span})
    texts = {id: message.text or "" for id, message in messages.items()}
    return {
        id: (each.said_at, texts.get(each.message or "", "")[slice(*each.span or (0, 0))])
        for id, each in first.items()
    }
