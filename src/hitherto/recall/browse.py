"""Look at the graph as it stands: one entity's neighbours, the list of entities, and counts."""

from collections.abc import Iterable

from hitherto.language.names import fold
from hitherto.model.browsing import Entities, ListedEntity, Neighbors, Stats
from hitherto.model.graph import Fact, Kind
from hitherto.model.results import Statement
from hitherto.recall.entities import Directory
from hitherto.recall.lookup import meant_by, why_not_one
from hitherto.store.graph import Graph


def neighbors(graph: Graph, name: str) -> Neighbors:
    directory = Directory(graph)
    found = meant_by(directory, name)
    if len(found) != 1:
        return Neighbors(None, note=why_not_one(name, found))
    ids = directory.with_duplicates([found[0].id])
    return Neighbors(
        found[0].name,
        outgoing=current(graph, directory, graph.facts.leaving(ids)),
        incoming=current(graph, directory, graph.facts.reaching(ids)),
    )


def current(graph: Graph, directory: Directory, facts: Iterable[Fact]) -> list[Statement]:
    """The facts that hold now. One that was told of two entities, since merged, is given once."""
    distinct: dict[object, Fact] = {}
    for fact in facts:
        if fact.holds_at(graph.transaction.at):
            subject, relation, target = fact.triple.subject, fact.triple.relation, fact.triple.object
            target = directory.survivor(target) if isinstance(target, str) else target
            distinct.setdefault((directory.survivor(subject), relation, target, fact.negated), fact)
    return directory.statements(distinct.values())


def entities(graph: Graph, filter: str) -> Entities:
    directory = Directory(graph)
    named = graph.names.entities(graph.survey.ids(Kind.ENTITY))
    listed = [
        ListedEntity(
            id,
            entity.type,
            entity.name,
            merged=[named[each].name for each in directory.with_duplicates([id])[1:] if each in named],
        )
        for id, entity in named.items()
        if directory.survivor(id) == id and not entity.closed
    ]
    wanted = fold(filter.strip())
    matching = [
        entity
        for entity in listed
        if any(wanted in fold(text) for text in (entity.name, entity.type or "", *entity.merged))
    ]
    return Entities(sorted(matching, key=lambda entity: (fold(entity.name), entity.id)), len(matching))


def stats(graph: Graph) -> Stats:
    survey, moment = graph.survey, graph.transaction.at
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
