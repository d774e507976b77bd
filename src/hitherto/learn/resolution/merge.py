"""A merge is one fact that redirects a duplicate to a survivor. Nothing is rewritten, so it can be undone."""

from collections.abc import Sequence

from hitherto.graph.browse import current
from hitherto.graph.entities import EntityLookup, meant_by, the_one
from hitherto.language.text import names
from hitherto.model.errors import NotFoundError
from hitherto.model.graph import MERGED, SAME_AS, Entity, Fact, Triple, new_id
from hitherto.model.results.core import Statement
from hitherto.model.results.upkeep import Merged
from hitherto.store.unit_of_work import Tables

ORIGIN = MERGED


def merge(graph: Tables, duplicate: str, into: str) -> Merged:
    lookup = EntityLookup(graph)
    # Both ends are survivors, and a survivor redirects nowhere, so no cycle can form.
    source, target = (the_one(name, meant_by(lookup, name)) for name in (duplicate, into))
    if source.id == target.id:
        return Merged(duplicate, target.name, True, note="They are already one entity. Nothing was changed.")
    moved = lookup.with_duplicates([source.id])
    graph.facts.add(Fact(new_id(), Triple(source.id, SAME_AS, target.id), ORIGIN))
    return Merged(source.name, target.name, True, _facts_of(graph, moved))


def unmerge(graph: Tables, duplicate: str) -> Merged:
    found = _merged_as(graph, duplicate)
    if not found:
        raise NotFoundError(f"No entity called {duplicate!r:.80} has been merged into another.")
    entity = the_one(duplicate, found)
    survivor = EntityLookup(graph).get([entity.id])[entity.id]
    for redirect in graph.facts.leaving([entity.id], [SAME_AS]):
        graph.facts.retract(redirect.id)
    freed = EntityLookup(graph).with_duplicates([entity.id])
    return Merged(entity.name, survivor.name, False, _facts_of(graph, freed))


def _merged_as(graph: Tables, name_or_id: str) -> list[Entity]:
    """`EntityLookup` would give the survivor, so this goes to the duplicates' own names."""
    key = names.key(name_or_id)
    meant = {name_or_id.strip(), *graph.names.called([key]).get(key, ())}
    found = graph.names.entities(meant & graph.facts.redirects().keys()).values()
    return [each for each in found if names.key(each.name) != key or names.same(each.name, name_or_id)]


def _facts_of(graph: Tables, ids: Sequence[str]) -> list[Statement]:
    return current(graph, EntityLookup(graph), graph.facts.leaving(ids) + graph.facts.reaching(ids))
