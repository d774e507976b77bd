"""Keep a node whose text is searched but not read for facts: a trace, a step, a preference, a summary."""

from datetime import datetime

from hitherto.learn import indexing
from hitherto.learn.pending import PendingJob
from hitherto.model.graph import Kind, Node, new_id
from hitherto.store.unit_of_work import Tables


def add(graph: Tables, node: Node) -> Node:
    """It is found by keyword at once. The next catch-up embeds it, and links it to the entities it names."""
    if node.session is not None:
        session(graph, node.session, node.local_at)
    graph.nodes.add(node)
    _index(graph, node)
    return node


def put(graph: Tables, node: Node) -> Node:
    """Store a node's new text and metadata."""
    before = graph.nodes.get([node.id])[node.id]
    graph.erasure.put_node(node)
    if node.text != before.text:
        graph.passages.remove([node.id])
        _index(graph, node)
    return node


def session(graph: Tables, name: str, at: datetime) -> Node:
    """The session of that name, which begins now if it is new."""
    if not (node := graph.nodes.session(name)):
        graph.nodes.add(node := Node(new_id(), Kind.SESSION, at, session=name))
    return node


def _index(graph: Tables, node: Node) -> None:
    if node.text:
        indexing.cut(graph, node)
        graph.pending.add(node.id, PendingJob().dump(), graph.transaction.at)
