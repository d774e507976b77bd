"""Central entities, communities and paths in the current graph, by NetworkX. Edges run both ways."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Any

from hitherto.graph.entities import EntityLookup
from hitherto.model.graph import SELF
from hitherto.model.results.core import Statement
from hitherto.model.results.knowledge import Central
from hitherto.store.unit_of_work import Tables

if TYPE_CHECKING:
    import networkx

_SAMPLED = 200
"""Past this many entities, betweenness is estimated from paths that start at a sample of them."""


def central(graph: Tables, limit: int) -> list[Central]:
    """By the share of shortest paths that pass through each, and then by its number of neighbours."""
    import networkx

    network, lookup = _network(graph)
    scores = networkx.betweenness_centrality(network, _SAMPLED if len(network) > _SAMPLED else None, seed=0)
    best = sorted(network, key=lambda id: (-round(scores[id], 9), -len(network[id])))
    return [Central(id, each.name, round(scores[id], 4)) for id, each in lookup.get(best[:limit]).items()]


def communities(graph: Tables) -> list[list[str]]:
    """By the Louvain method: the largest first, and in each the best connected name first."""
    import networkx

    network, lookup = _network(graph)
    if SELF in network:
        network.remove_node(SELF)  # The user belongs to every circle of theirs, and would join them all.
    named = lookup.get(list(network))
    # Numbered, since the order of a set of strings, and with it the result, would change from run to run.
    ids = list(network)
    found = networkx.community.louvain_communities(networkx.convert_node_labels_to_integers(network), seed=0)
    groups = [sorted((ids[n] for n in sorted(group)), key=lambda id: -len(network[id])) for group in found]
    names = [[named[id].name for id in group if id in named] for group in groups]
    return sorted((group for group in names if len(group) > 1), key=lambda group: (-len(group), group))


def path(graph: Tables, source: str, target: str) -> list[Statement]:
    import networkx

    network, lookup = _network(graph)
    try:
        ids = networkx.shortest_path(network, source, target)
    except (networkx.NetworkXNoPath, networkx.NodeNotFound):
        return []
    return lookup.statements([network.edges[pair]["fact"] for pair in pairwise(ids)])


def _network(graph: Tables) -> tuple[networkx.Graph[Any], EntityLookup]:
    import networkx

    lookup = EntityLookup(graph)
    network: networkx.Graph[str] = networkx.Graph()
    for fact in graph.scans.believed():
        ends = list(dict.fromkeys(map(lookup.survivor, fact.triple.nodes)))
        if len(ends) == 2 and not fact.negated and fact.holds_at(graph.transaction.at):
            network.add_edge(ends[0], ends[1], fact=fact)
    return network, lookup
