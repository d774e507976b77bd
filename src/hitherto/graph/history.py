"""What was learned, closed, retracted and merged, in the order in which it was said.

Events are read off the facts as they now stand, not off the order of commits, so an import of old
conversations has the same history as the conversations themselves.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from hitherto.graph.entities import EntityLookup, meant_by, why_not_one
from hitherto.model.graph import BOOKKEEPING, SAME_AS, Fact, Sole, Source, Stance, Triple
from hitherto.model.results.browsing import Event, Happening, History
from hitherto.model.results.core import Statement
from hitherto.store.unit_of_work import Tables


@dataclass(frozen=True, slots=True)
class _Change:
    at: datetime
    seq: int
    event: Happening
    fact: Fact
    cause: Source | None = None


def history(graph: Tables, name: str | None, since: datetime | None, until: datetime | None) -> History:
    lookup = EntityLookup(graph)
    if name is None:
        entity, versions, sources = None, graph.scans.all_versions(), graph.scans.all_sources()
    elif len(found := meant_by(lookup, name)) == 1:
        entity = found[0].name
        versions = graph.scans.versions_touching(lookup.with_duplicates([found[0].id]))
        sources = _bearing_on(graph, versions)
    else:
        return History(None, note=why_not_one(name, found))
    changes = [
        change
        for change in _changes(versions, _Said(sources))
        if (since is None or since <= change.at) and (until is None or change.at <= until)
    ]
    return History(entity, _events(graph, lookup, sorted(changes, key=_as_told)))


def events_of(graph: Tables, lookup: EntityLookup, versions: Sequence[Fact]) -> list[Event]:
    """The history of some facts, given every version of each."""
    changes = _changes(versions, _Said(_bearing_on(graph, versions)))
    return _events(graph, lookup, sorted(changes, key=_as_told))


def _as_told(change: _Change) -> tuple[datetime, int, bool]:
    return change.at, change.seq, change.event not in ("learned", "merged")


def _bearing_on(graph: Tables, versions: Sequence[Fact]) -> list[Source]:
    """The facts' own sources, and those of the rivals that may have closed them."""
    closed = [fact.triple for fact in versions if fact.valid_until]
    objects = {triple.object for triple in closed if isinstance(triple.object, str)}
    return [
        *graph.sources.about(fact.triple for fact in versions),
        *graph.scans.exclusive_sources(Sole.OBJECT, {triple.subject for triple in closed}),
        *graph.scans.exclusive_sources(Sole.SUBJECT, objects),
    ]


class _Said:
    """Sources in the order in which they were said, found by what they did to a fact."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._about: defaultdict[Triple, list[Source]] = defaultdict(list)
        self._claiming: defaultdict[object, list[Source]] = defaultdict(list)
        for source in sorted(sources, key=lambda source: (source.said_at, source.seq)):
            self._about[source.triple].append(source)
            if source.sole and source.stance is Stance.HOLDS:
                self._claiming[_place(source.triple, source.sole), source.start].append(source)

    def about(self, fact: Fact) -> list[Source]:
        return self._about[fact.triple]

    def closing(self, fact: Fact, first: Source) -> Source | None:
        """The statement that ended a fact: a rival, a denial or an end of its own."""
        rivals = (
            rival for sole in Sole for rival in self._claiming[_place(fact.triple, sole), fact.valid_until]
        )
        causes = [rival for rival in rivals if rival.triple != fact.triple] + [
            source
            for source in self.about(fact)
            if fact.valid_until == source.valid_until
            or (fact.valid_until == source.start and source.stance is not first.stance)
        ]
        # Of several that begin at one moment, the fact gave way to the next to arrive after it.
        return min(causes, key=lambda cause: (cause.seq < first.seq, cause.seq), default=None)


def _place(triple: Triple, sole: Sole) -> object:
    """What rivals compete for: one person's home, or one team's lead."""
    return sole, triple.relation, triple.subject if sole is Sole.OBJECT else triple.object


def _changes(versions: Iterable[Fact], said: _Said) -> Iterator[_Change]:
    by_id: defaultdict[str, list[Fact]] = defaultdict(list)
    for version in versions:
        by_id[version.id].append(version)
    for oldest, fact in ((each[0], each[-1]) for each in by_id.values()):
        if fact.triple.relation == SAME_AS:
            yield from _as_recorded(oldest, fact, "merged", "unmerged")
        elif any(fact.retracted_at or source.fact == fact.id for source in said.about(fact)):
            yield from _as_said(fact, said)
        elif fact.triple.relation not in BOOKKEEPING:
            yield from _as_recorded(oldest, fact, "learned", "retracted")


def _as_recorded(oldest: Fact, fact: Fact, made: Happening, undone: Happening) -> Iterator[_Change]:
    """A fact that was written directly has no time of saying but that of its commit."""
    for at, event in ((oldest.recorded_at, made), (fact.retracted_at, undone)):
        if at:
            yield _Change(at, 0, event, fact)
    if fact.valid_until and fact.valid_until != oldest.valid_until:
        yield _Change(fact.recorded_at or fact.valid_until, 0, "closed", fact)


def _as_said(fact: Fact, said: _Said) -> Iterator[_Change]:
    first = next((source for source in said.about(fact) if source.fact == fact.id), None)
    if first is None:
        return  # It turned out to be part of a longer fact, which took its sources.

    def after(event: Happening, cause: Source) -> _Change:
        """Nothing ends before it is learned, though an import may bring its end in first."""
        at, seq = max((first.said_at, first.seq), (cause.said_at, cause.seq))
        return _Change(at, seq, event, fact, cause)

    yield after("learned", first)
    if fact.retracted_at:
        corrections = [source for source in said.about(fact) if source.stance is Stance.WRONG]
        later = (each for each in corrections if (each.said_at, each.seq) > (first.said_at, first.seq))
        cause = next(later, None)
        yield after("retracted", cause) if cause else _Change(fact.retracted_at, 0, "retracted", fact)
    elif fact.valid_until and fact.valid_until != first.valid_until:
        yield after("closed", said.closing(fact, first) or first)


def _events(graph: Tables, lookup: EntityLookup, changes: Sequence[_Change]) -> list[Event]:
    causes = [change.cause for change in changes]
    messages = graph.nodes.get({cause.message for cause in causes if cause and cause.message})

    def sentence(cause: Source | None) -> str | None:
        if cause and cause.span and cause.message in messages:
            return (messages[cause.message].text or "")[slice(*cause.span)]
        return None

    facts = [change.fact for change in changes]
    return [
        Event(
            change.at,
            change.event,
            _merge(graph, change.fact) if change.fact.triple.relation == SAME_AS else statement,
            sentence(change.cause),
        )
        for change, statement in zip(changes, lookup.statements(facts), strict=True)
    ]


def _merge(graph: Tables, fact: Fact) -> Statement:
    """Under each side's own name: seen through the merge, both would have the survivor's."""
    duplicate, into = fact.triple.subject, str(fact.triple.object)
    named = graph.names.entities([duplicate, into])
    return Statement(fact.id, named[duplicate].name, "SAME_AS", named[into].name)
