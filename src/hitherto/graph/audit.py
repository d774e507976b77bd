"""Audit a trace: what data it used, by what logic, in what sequence, and what has changed since."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from hitherto.graph import traces
from hitherto.graph.entities import EntityLookup
from hitherto.graph.history import history
from hitherto.model.graph import SELF, Fact, Kind, Stance
from hitherto.model.results.reasoning import Audit, Change, Trace
from hitherto.store.unit_of_work import Tables


def audit(graph: Tables, trace_id: str) -> Audit:
    lookup = EntityLookup(graph)
    trace = traces.with_steps(graph, [traces.the(graph, Kind.TRACE, trace_id)])[0]
    used = _as_used(graph, trace)
    facts = [fact for fact in used.values() if fact]
    named = [id for node in (trace.id, *(step.id for step in trace.steps)) for id in graph.mentions.of(node)]
    entities = lookup.get(named + [end for fact in facts for end in fact.triple.nodes])
    involved = {entity.id: entity.name for entity in entities.values()}
    # All that a user says is about the user, so that history would drown the rest.
    stories = (history(graph, id, trace.started_at, None) for id in involved if id != SELF)
    events = {(each.fact.id, each.event): each for story in stories for each in story.events}
    return Audit(
        trace=trace,
        facts=lookup.statements(facts),
        entities=list(involved.values()),
        changed=[change for id, then in used.items() if (change := _change(graph, lookup, trace, id, then))],
        since=sorted(events.values(), key=lambda event: event.at),
    )


def _as_used(graph: Tables, trace: Trace) -> Mapping[str, Fact | None]:
    """Each fact as it was believed when a step first recorded it. None for one that has been forgotten."""
    recorded = graph.nodes.recorded_at([step.id for step in trace.steps])
    first_used = {id: recorded[step.id] for step in reversed(trace.steps) for id in step.facts}
    versions: defaultdict[str, list[Fact]] = defaultdict(list)
    for version in graph.scans.versions(first_used):
        versions[version.id].append(version)
    return {id: _believed(versions[id], first_used[id]) for step in trace.steps for id in step.facts}


def _believed(versions: Sequence[Fact], at: datetime) -> Fact | None:
    earlier = [each for each in versions if each.recorded_at and each.recorded_at <= at]
    return replace(earlier[-1], retracted_at=None) if earlier else None


def _change(graph: Tables, lookup: EntityLookup, trace: Trace, id: str, then: Fact | None) -> Change | None:
    if then is None:
        return Change(id, "forgotten", None, [])
    present = next(iter(graph.facts.get([id])), None)
    moment = graph.transaction.at
    if present is None:
        change, now = "retracted", _successors(graph, then)
    elif present.ended_by(moment) and not present.ended_by(trace.started_at):
        change, now = "closed", _successors(graph, then)
    elif present.valid_until and then.valid_until is None and present.ended_by(moment):
        change, now = "closed", _successors(graph, then)  # It had ended already, but we learned that later.
    elif replace(present, recorded_at=None) != replace(then, recorded_at=None):
        change, now = "revised", [present]
    else:
        return None
    return Change(id, change, lookup.statements([then])[0], lookup.statements(now))


def _successors(graph: Tables, fact: Fact) -> list[Fact]:
    """What holds now in a fact's place: a rival, or what the message that ended it said instead."""
    ended = [each for each in graph.sources.about([fact.triple]) if each.stance is not Stance.HOLDS]
    instead = [
        source
        for source in graph.sources.within({each.message for each in ended if each.message})
        if source.triple.relation == fact.triple.relation
    ]
    ids = {source.fact for source in (*graph.sources.rivals(fact.triple), *instead) if source.fact}
    return [each for each in graph.facts.get(ids) if each.holds_at(graph.transaction.at) and not each.negated]
