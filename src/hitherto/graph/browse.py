"""Look at the graph as it stands: one entity's neighbours, the list of entities, and counts."""

from collections.abc import Iterable

from hitherto.graph.entities import EntityLookup, meant_by, why_not_one
from hitherto.language.text.names import fold
from hitherto.model.graph import Fact, Kind
from hitherto.model.results.browsing import Entities, ListedEntity, Neighbors, Stats
from hitherto.model.results.core import Statement
from hitherto.store.unit_of_work import Tables


def neighbors(graph: Tables, name: str) -> Neighbors:
    lookup = EntityLookup(graph)
    found = meant_by(lookup, name)
    if len(found) != 1:
        return Neighbors(None, note=why_not_one(name, found))
    ids = lookup.with_duplicates([found[0].id])
    return Neighbors(
        found[0].name,
        outgoing=current(graph, lookup, graph.facts.leaving(ids)),
        incoming=current(graph, lookup, graph.facts.reaching(ids)),
    )


def current(graph: Tables, lookup: EntityLookup, facts: Iterable[Fact]) -> list[Statement]:
    """The facts that hold now. One that was told of two entities, since merged, is given once."""
    distinct: dict[object, Fact] = {}
    for fact in facts:
        if fact.holds_at(graph.transaction.at):
            subject, relation, target = fact.triple.subject, fact.triple.relation, fact.triple.object
            target = lookup.survivor(target) if isinstance(target, str) else target
            distinct.setdefault((lookup.survivor(subject), relation, target, fact.negated), fact)
    return lookup.statements(distinct.values())


def entities(graph: Tables, filter: str) -> Entities:
    lookup = EntityLookup(graph)
    named = graph.names.entities(graph.scans.ids(Kind.ENTITY))
    listed = [
        ListedEntity(
            id,
            entity.type,
            entity.name,
            merged=[named[each].name for each in lookup.with_duplicates([id])[1:] if each in named],
        )
        for id, entity in named.items()
        if lookup.survivor(id) == id and not entity.closed
    ]
    wanted = fold(filter.strip())
    matching = [
        entity
        for entity in listed
        if any(wanted in fold(text) for text in (entity.name, entity.type or "", *entity.merged))
    ]
    return Entities(sorted(matching, key=lambda entity: (fold(entity.name), entity.id)), len(matching))


def stats(graph: Tables) -> Stats:
    survey, moment = graph.scans, graph.transaction.at
    facts, edges, relations = survey.holding(moment)
    return Stats(
        entities=survey.count(Kind.ENTITY) - len(graph.facts.redirects()),
        edges=edges,
        facts=facts,
        relations=relations,
        past_facts=survey.ended(moment),
        memories=survey.memories(),
        sessions=survey.count(Kind.SESSION),
        pending=graph.pending.count(),
    )
