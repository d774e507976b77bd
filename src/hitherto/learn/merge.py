"""A merge is one fact that redirects a duplicate to a survivor. Nothing is rewritten, so it can be undone."""

from collections.abc import Sequence

from hitherto.language import names
from hitherto.model.errors import NotFoundError
from hitherto.model.graph import SAME_AS, Entity, Fact, Triple, new_id
from hitherto.model.results import Statement
from hitherto.model.upkeep import Merged
from hitherto.recall.browse import current
from hitherto.recall.entities import Directory
from hitherto.recall.lookup import meant_by, the_one
from hitherto.store.graph import Graph

ORIGIN = "merge"


def merge(graph: Graph, duplicate: str, into: str) -> Merged:
    directory = Directory(graph)
    # Both ends are survivors, and a survivor redirects nowhere, so no cycle can form.
    source, target = (the_one(name, meant_by(directory, name)) for name in (duplicate, into))
    if source.id == target.id:
        return Merged(duplicate, target.name, True, note="They are already one entity. Nothing was changed.")
    moved = directory.with_duplicates([source.id])
    graph.facts.add(Fact(new_id(), Triple(source.id, SAME_AS, target.id), ORIGIN))
    return Merged(source.name, target.name, True, _facts_of(graph, moved))


def unmerge(graph: Graph, duplicate: str) -> Merged:
    found = _merged_as(graph, duplicate)
    if not found:
        raise NotFoundError(f"No entity called {duplicate!r:.80} has been merged into another.")
    entity = the_one(duplicate, found)
    survivor = Directory(graph).get([entity.id])[entity.id]
    for redirect in graph.facts.leaving([entity.id], [SAME_AS]):
        graph.facts.retract(redirect.id)
    freed = Directory(graph).with_duplicates([entity.id])
    return Merged(entity.name, survivor.name, False, _facts_of(graph, freed))


def _merged_as(graph: Graph, name_or_id: str) -> list[Entity]:
    """The directory would give the survivor, so this goes to the duplicates' own names."""
    key = names.key(name_or_id)
    meant = {name_or_id.strip(), *graph.names.called([key]).get(key, ())}
    return list(graph.names.entities(meant & graph.facts.redirects().keys()).values())


def _facts_of(graph: Graph, ids: Sequence[str]) -> list[Statement]:
    return current(graph, Directory(graph), graph.facts.leaving(ids) + graph.facts.reaching(ids))
