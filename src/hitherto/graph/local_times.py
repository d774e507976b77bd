"""A fact's valid time on its speaker's clock. Their 1 March may begin in UTC's February."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, time

from hitherto.model.graph import Fact, Source, Triple
from hitherto.store.unit_of_work import Tables


def in_speakers_zones(graph: Tables, facts: Collection[Fact]) -> list[Fact]:
    """The same facts, with each bound in the zone of the message that set it, or in UTC if none did."""
    own: defaultdict[Triple, list[Source]] = defaultdict(list)
    for each in graph.sources.about(fact.triple for fact in facts):
        own[each.triple].append(each)
    setting = {
        (fact.id, bound): source
        for fact in facts
        for bound in (fact.valid_from, fact.valid_until)
        if bound and (source := _source_of(bound, fact, own[fact.triple], graph))
    }
    messages = graph.nodes.get({source.message for source in setting.values() if source.message})

    def as_said(fact: Fact, bound: datetime | None) -> datetime | None:
        source = setting.get((fact.id, bound)) if bound else None
        message = messages.get(source.message or "") if source else None
        # A caller's bare date is midnight in UTC wherever they are.
        if not (bound and message) or (bound.time() == time() and bound != message.at):
            return bound
        try:
            return bound.astimezone(message.local_at.tzinfo)
        except OverflowError:
            return bound

    return [
        replace(fact, valid_from=as_said(fact, fact.valid_from), valid_until=as_said(fact, fact.valid_until))
        for fact in facts
    ]


def _source_of(bound: datetime, fact: Fact, own: list[Source], graph: Tables) -> Source | None:
    """A fact that nothing was said to end gave way to a rival."""
    found = _naming(bound, own)
    if found or not own or bound != fact.valid_until:
        return found
    return _naming(bound, graph.sources.rivals(fact.triple, bound))


def _naming(bound: datetime, sources: list[Source]) -> Source | None:
    return next((source for source in sources if bound in (source.start, source.valid_until)), None)
