"""File a session under the project that its messages name, and pin what its user asks to have remembered."""

from dataclasses import replace

from hitherto.graph.projects import PINNED, PROJECT, project_of
from hitherto.language.text.cues import asks_to_remember, only_asks_to_remember
from hitherto.model.graph import Node
from hitherto.store.unit_of_work import Tables


def file(graph: Tables, session: Node, message: Node) -> None:
    """The first project stays, since an agent may wander into another's folder."""
    if not isinstance(project := message.metadata.get(PROJECT), str):
        return
    fields = dict(session.metadata)
    if project_of(session) is None:
        fields["metadata"] = {**fields.get("metadata", {}), PROJECT: project}
    if pinned := _meant(graph, message):
        fields[PINNED] = [*fields.get(PINNED, ()), *pinned]
    if fields != session.metadata:
        graph.erasure.put_node(replace(session, metadata=fields))


def _meant(graph: Tables, message: Node) -> list[str]:
    if message.role != "user" or not asks_to_remember(text := message.text or ""):
        return []
    if only_asks_to_remember(text):
        return [node.id for node in graph.nodes.latest_messages(message.session, 1, before=message.id)]
    return [message.id]
