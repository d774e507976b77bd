"""A vector for each node that has text: the mean of its passages'. A session's takes in its messages too."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from hitherto.graph.vectors import STORED_AS
from hitherto.model.graph import Kind
from hitherto.query.following import Changed
from hitherto.store.unit_of_work import Tables


def vectors(graph: Tables, nodes: Collection[str]) -> dict[str, Any]:
    """numpy arrays of unit length, for those of the nodes that have any."""
    import numpy as np

    counted_for: defaultdict[str, list[str]] = defaultdict(list)
    for node in graph.nodes.get(nodes).values():
        counted_for[node.id].append(node.id)
        if node.kind is Kind.SESSION:
            for message in graph.nodes.of_kind(Kind.MESSAGE, node.session):
                counted_for[message.id].append(node.id)
    sums: dict[str, Any] = {}
    for id, data in graph.passages.vectors(counted_for):
        for each in counted_for[id]:
            sums[each] = sums.get(each, 0) + np.frombuffer(data, STORED_AS).astype(np.float32)
    return {id: total / length for id, total in sums.items() if (length := np.linalg.norm(total)) > 0}


def with_new_vectors(graph: Tables, changed: Changed) -> set[str]:
    """The nodes whose passages have changed, and their sessions."""
    passages = graph.passages.get([int(seq) for seq in changed.get("passages", ())])
    nodes = graph.nodes.get({passage.node for passage in passages})
    sessions = map(graph.nodes.session, {node.session for node in nodes.values() if node.session})
    return {*nodes, *(session.id for session in sessions if session)}


def with_text(graph: Tables) -> list[str]:
    return [id for kind in Kind if kind is not Kind.ENTITY for id in graph.scans.ids(kind)]
