"""Backfill sources for facts that were written exactly, so that a learned statement can revise them.

Such a fact is given a source of its own, and from then on the timeline treats it like any other: a move
closes it, saying it again adds nothing, and forgetting the move brings it back.
"""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime

from hitherto.model.graph import CLOSED, Fact, Sole, Source, Stance, Triple
from hitherto.store.unit_of_work import Tables


def adopt(graph: Tables, source: Source) -> list[Fact]:
    """Call this before the source is added. Returns the facts that had to be closed here and now."""
    if source.stance is Stance.HOLDS:
        for mark in graph.facts.leaving(source.triple.nodes, [CLOSED]):
            if mark.valid_until is None and mark.begun_by(source.said_at):
                _close(graph, mark, source.said_at)  # A node that was deleted is spoken of again.
    closed = []
    for triple, facts in _at_stake(graph, source).items():
        learned = graph.sources.facts_of([triple])
        exact = [fact for fact in facts if fact.id not in learned]
        if len(exact) == len(facts):
            graph.sources.add(_source_for(exact.pop(0), source))
        # A timeline holds one fact at a time, and would fold parallel edges into one.
        if triple != source.triple or source.stance is not Stance.HOLDS:
            closed += [_close(graph, fact, source.start) for fact in exact if fact.begun_by(source.start)]
    return closed


def _at_stake(graph: Tables, source: Source) -> dict[Triple, list[Fact]]:
    """The open facts that the statement repeats, ends or displaces."""
    triple = source.triple
    if source.sole is Sole.OBJECT or (source.sole is Sole.SUBJECT and isinstance(triple.object, str)):
        facts = graph.facts.contending(source.sole, [triple], source.start)
    else:
        facts = graph.facts.stating(triple)
    by_triple = defaultdict(list)
    for fact in facts:
        if fact.valid_until is None and not fact.negated:
            by_triple[fact.triple].append(fact)
    return by_triple


def _source_for(fact: Fact, cause: Source) -> Source:
    return Source(
        fact.triple,
        Stance.HOLDS,
        fact.valid_from or min(fact.recorded_at or cause.start, cause.start),
        fact.origin,
        confidence=fact.confidence,
        properties=fact.properties,
        fact=fact.id,
    )


def _close(graph: Tables, fact: Fact, at: datetime) -> Fact:
    graph.facts.retract(fact.id)
    return graph.facts.add(replace(fact, valid_until=at))
