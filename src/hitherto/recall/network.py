"""Central entities, communities and paths in the current graph, by NetworkX. Edges run both ways."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Any

from hitherto.model.graph import SELF
from hitherto.model.knowledge import Central
from hitherto.model.results import Statement
from hitherto.recall.entities import Directory
from hitherto.store.graph import Graph

if TYPE_CHECKING:
    import networkx

_SAMPLED = 200
"""Past this many entities, betweenness is estimated from paths that start at a sample of them."""


def central(graph: Graph, limit: int) -> list[Central]:
    """By the share of shortest paths that pass through each, and then by its number of neighbours."""
    import networkx

    network, directory = _network(graph)
    scores = networkx.betweenness_centrality(network, _SAMPLED if len(network) > _SAMPLED else None, seed=0)
    best = sorted(network, key=lambda id: (-round(scores[id], 9), -len(network[id])))
    return [Central(id, each.name, round(scores[id], 4)) for id, each in directory.get(best[:limit]).items()]


def communities(graph: Graph) -> list[list[str]]:
    """By the Louvain method: the largest first, and in each the best connected name first."""
    import networkx

    network, directory = _network(graph)
    if SELF in network:
        network.remove_node(SELF)  # The user belongs to every circle of theirs, and would join them all.
    named = directory.get(list(network))
    # Numbered, since the order of a set of strings, and with it the result, would change from run to run.
    ids = list(network)
    found = networkx.community.louvain_communities(networkx.convert_node_labels_to_integers(network), seed=0)
    groups = [sorted((ids[n] for n in sorted(group)), key=lambda id: -len(network[id])) for group in found]
    names = [[named[id].name for id in group if id in named] for group in groups]
    return sorted((group for group in names if len(group) > 1), key=lambda group: (-len(group), group))


def path(graph: Graph, source: str, target: str) -> list[Statement]:
    import networkx

    network, directory = _network(graph)
    try:
        ids = networkx.shortest_path(network, source, target)
    except (networkx.NetworkXNoPath, networkx.NodeNotFound):
        return []
    return directory.statements([network.edges[pair]["fact"] for pair in pairwise(ids)])


def _network(graph: Graph) -> tuple[networkx.Graph[Any], Directory]:
    import networkx

    directory = Directory(graph)
    network: networkx.Graph[str] = networkx.Graph()
    for fact in graph.survey.believed():
        ends = list(dict.fromkeys(map(directory.survivor, fact.triple.nodes)))
        if len(ends) == 2 and not fact.negated and fact.holds_at(graph.transaction.at):
            network.add_edge(ends[0], ends[1], fact=fact)
    return network, directory
