"""Which descriptions a stretch of the change log has put out of date."""

from typing import NamedTuple

from hitherto.graph.entities import EntityLookup
from hitherto.model.graph import CLOSED, SAME_AS
from hitherto.query.following import Changed
from hitherto.store.unit_of_work import Tables


class Stale(NamedTuple):
    facts: set[str]
    nodes: set[str]


def stale(graph: Tables, changed: Changed | None) -> Stale | None:
    """None if all may be, as after an erasure, which leaves no way to tell what hung on the erased."""
    if changed is None:
        return None
    facts, nodes = set(changed.get("facts", ())), set(changed.get("nodes", ()))
    versions = graph.scans.versions(facts)
    if facts - {fact.id for fact in versions} or nodes - graph.nodes.recorded_at(nodes).keys():
        return None
    # A fact that is said again is not itself revised, but it gains a source and perhaps a session.
    facts.update(source.fact for source in graph.sources.within(nodes) if source.fact)
    recast = {
        end for fact in versions if fact.triple.relation in (SAME_AS, CLOSED) for end in fact.triple.nodes
    }
    if recast:
        group = EntityLookup(graph).with_duplicates(recast)
        facts.update(fact.id for fact in graph.scans.versions_touching(group))
        nodes |= graph.mentions.naming(group)
    return Stale(facts, nodes)
