"""Bring the stored facts into line with their timeline. A version is never edited, only followed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from hitherto.learn.revision.exact_sources import adopt
from hitherto.learn.revision.timeline import Run, dawn, timeline
from hitherto.model.graph import Fact, Source, Stance, Triple, new_id
from hitherto.store.unit_of_work import Tables


@dataclass(slots=True)
class Revised:
    """What statements did to the facts. Each dict holds the latest version by id."""

    stated: dict[str, Fact] = field(default_factory=dict)
    retired: dict[str, Fact] = field(default_factory=dict)
    added: set[str] = field(default_factory=set)


def state(graph: Tables, source: Source, revised: Revised | None = None, *, exact: bool = False) -> Revised:
    """Add a statement, and revise its fact and those that it displaces or brings back.

    An `exact` statement is about one learned fact, and leaves alone any that were written beside it.
    """
    revised = revised or Revised()
    if not exact:
        revised.retired.update((fact.id, fact) for fact in adopt(graph, source))
    source = graph.sources.add(source)
    for fact, run in _lay_out(graph, source.triple, revised):
        if any(each.seq == source.seq for each in run.sources) and fact.id not in revised.retired:
            revised.stated[fact.id] = fact
    for triple in _touched_by(source, graph):
        _lay_out(graph, triple, revised)
    return revised


def rework(graph: Tables, triples: Iterable[Triple]) -> Revised:
    """Work out these triples and all that compete with them again, after some sources have gone."""
    revised = Revised()
    affected = [each for triple in triples for each in (triple, *_competitors(graph, triple))]
    for triple in dict.fromkeys(affected):
        _lay_out(graph, triple, revised)
    return revised


def _touched_by(source: Source, graph: Tables) -> list[Triple]:
    triple = source.triple
    if source.stance is Stance.WRONG:
        return _competitors(graph, triple)
    if source.stance is not Stance.HOLDS or source.sole is None:
        return []
    live = (fact.triple for fact in graph.facts.contending(source.sole, [triple], source.start))
    return [each for each in dict.fromkeys(live) if each != triple]


def _competitors(graph: Tables, triple: Triple) -> list[Triple]:
    """The triples whose ended facts this one may have ended."""
    facts = graph.facts.leaving([triple.subject], [triple.relation])
    if isinstance(triple.object, str):
        facts += graph.facts.reaching([triple.object], [triple.relation])
    return list(dict.fromkeys(fact.triple for fact in facts if fact.valid_until and fact.triple != triple))


def _lay_out(graph: Tables, triple: Triple, revised: Revised) -> list[tuple[Fact, Run]]:
    own = graph.sources.about([triple])
    believed = {fact.id: fact for fact in graph.facts.get({source.fact for source in own if source.fact})}
    laid_out: dict[str, tuple[Fact, Run]] = {}
    for run in timeline(triple, own, graph.sources.rivals(triple, dawn(own))):
        id = next((each.fact for each in run.sources if each.fact and each.fact not in laid_out), None)
        fact = _fact(id or new_id(), triple, run)
        laid_out[fact.id] = _commit(graph, fact, believed.get(fact.id), revised), run
        for source in run.sources:
            if source.fact != fact.id:
                graph.sources.attach(source, fact.id)
    kept = {source.fact for _, run in laid_out.values() for source in run.sources}
    for id in believed.keys() - laid_out.keys():
        graph.facts.retract(id)
        revised.stated.pop(id, None)
        if id not in kept:  # or else its sources have only joined an earlier run
            revised.retired[id] = believed[id]
    return list(laid_out.values())


def _fact(id: str, triple: Triple, run: Run) -> Fact:
    return Fact(
        id=id,
        triple=triple,
        origin=run.sources[0].origin,
        negated=run.negated,
        confidence=max(source.confidence for source in run.sources),
        valid_from=run.start,
        valid_until=run.end,
        properties={name: value for source in run.sources for name, value in source.properties.items()},
    )


def _commit(graph: Tables, fact: Fact, before: Fact | None, revised: Revised) -> Fact:
    fact = replace(fact, graph=before.graph) if before else fact
    if before and replace(before, recorded_at=None) == fact:
        return before
    if before:
        graph.facts.retract(before.id)
    else:
        revised.added.add(fact.id)
    fact = graph.facts.add(fact)
    if fact.id in revised.stated:
        revised.stated[fact.id] = fact
    elif before and fact.valid_until and not before.ended_by(fact.valid_until):
        revised.retired[fact.id] = fact
    return fact
