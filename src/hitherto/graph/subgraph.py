"""A recall's proof and memories as nodes and edges, joined by ids, since two entities may share a name."""

from datetime import datetime

from hitherto.graph.entities import EntityLookup
from hitherto.model.graph import Literal
from hitherto.model.results.core import Recalled
from hitherto.model.results.subgraph import Subgraph, SubgraphEdge, SubgraphNode
from hitherto.store.unit_of_work import Tables


def subgraph(graph: Tables, recalled: Recalled, known_at: datetime | None) -> Subgraph:
    """An edge is left out if one of its ends has been forgotten since the recall."""
    lookup = EntityLookup(graph, known_at)
    nodes = {each.id: SubgraphNode(each.id, each.kind, each.text) for each in recalled.memories}
    edges = [
        SubgraphEdge(None, id, "MENTIONS", lookup.survivor(entity))
        for id in nodes
        for entity in graph.mentions.of(id)
    ]
    triples = {fact.id: fact.triple for fact in graph.scans.versions([each.id for each in recalled.facts])}
    for fact in recalled.facts:
        if not (triple := triples.get(fact.id)):
            continue
        if isinstance(triple.object, Literal):
            target = fact.id
            nodes[target] = SubgraphNode(target, "value", fact.dst)
        else:
            target = lookup.survivor(triple.object)
        edges.append(SubgraphEdge(fact.id, lookup.survivor(triple.subject), fact.rel, target, fact.negated))

    ends = [end for edge in edges for end in (edge.src, edge.dst) if end not in nodes]
    for id, entity in lookup.get(ends).items():
        nodes[id] = SubgraphNode(id, "entity", entity.name, entity.type)
    whole = (edge for edge in edges if edge.src in nodes and edge.dst in nodes)
    return Subgraph(list(nodes.values()), list(dict.fromkeys(whole)))
