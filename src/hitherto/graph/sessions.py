"""Sessions as episodes. All but a given summary is worked out on reading, so `forget` reaches it."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from itertools import pairwise
from typing import Any

from hitherto.graph.entities import EntityLookup
from hitherto.language.text.summary import summary
from hitherto.model.errors import NotFoundError
from hitherto.model.graph import SELF, Kind, Node
from hitherto.model.results.sessions import Conversation, Message, Session
from hitherto.store.tables.nodes import Extent
from hitherto.store.unit_of_work import Tables

_SUMMARISED = 200
"""A summary is drawn from this many of a session's last messages."""


class Episodes:
    """One user's sessions in the order in which they began, within one transaction."""

    def __init__(self, graph: Tables) -> None:
        self._graph = graph
        nodes = {node.session or "": node for node in graph.nodes.of_kind(Kind.SESSION)}
        extents = graph.nodes.extents()
        self._extents = {name: extents.get(name, Extent(node.at, node.at, 0)) for name, node in nodes.items()}
        self._nodes = dict(sorted(nodes.items(), key=lambda named: self._extents[named[0]].first))
        self._next = dict(pairwise(self._nodes))

    def names(
        self,
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        archived: bool | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> list[str]:
        """Those that pass every filter, the last active first."""

        def passes(name: str) -> bool:
            fields, (first, last, _) = self._nodes[name].metadata, self._extents[name]
            return (
                archived in (None, fields.get("archived", False))
                and (since or last) <= last
                and first <= (until or first)
                and (metadata or {}).items() <= fields.get("metadata", {}).items()
            )

        return sorted(filter(passes, self._nodes), key=lambda name: self._extents[name].last)[::-1]

    def get(self, names: Iterable[str]) -> list[Session]:
        lookup = EntityLookup(self._graph)
        return [self._session(name, lookup) for name in names if name in self._nodes]

    def _session(self, name: str, lookup: EntityLookup) -> Session:
        node, extent = self._nodes[name], self._extents[name]
        told = summary_of(self._graph, node)
        mentioned = list(lookup.get(self._graph.nodes.mentioned_in(name)).values())
        # An entity may have become known only after the session spoke of it.
        mentioned += [each.entities[0] for each in lookup.spot(told) if not each.entities[0].common]
        return Session(
            id=node.id,
            session_id=name,
            started_at=extent.first,
            updated_at=extent.last,
            message_count=extent.messages,
            summary=told,
            mentions=[entity.name for entity in dict.fromkeys(mentioned) if entity.id != SELF],
            followed_by=self._next.get(name),
            title=node.metadata.get("title"),
            archived=node.metadata.get("archived", False),
            metadata=node.metadata.get("metadata", {}),
        )


def summary_of(graph: Tables, session: Node) -> str:
    if session.text:
        return session.text
    name = session.session or ""
    said = graph.nodes.messages(name, since=None, before=None, limit=_SUMMARISED)
    said = said or graph.nodes.of_kind(Kind.TRACE, name)
    return summary(
        [node.text or "" for node in said if node.role == "user"],
        [node.text or "" for node in said if node.role != "user"],
    )


def conversation(
    graph: Tables, name: str, *, limit: int | None, since: datetime | None, before: str | None
) -> Conversation:
    if before and not any(node.session == name for node in graph.nodes.get([before]).values()):
        raise NotFoundError(f"No message in the session {name!r:.80} has the id {before!r:.80}.")
    session = graph.nodes.session(name)
    found = graph.nodes.messages(name, since=since, before=before, limit=limit and limit + 1)
    shown = found[-limit:] if limit else found
    return Conversation(session.id if session else None, name, list(map(as_message, shown)), shown != found)


def as_message(node: Node) -> Message:
    return Message(node.id, node.session, node.role, node.text or "", node.at, node.speaker, node.metadata)
