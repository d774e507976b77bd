"""Nodes by id, kind, session and parent, and the entities that their text mentions."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from hitherto.model.graph import Kind, Node
from hitherto.store import rows
from hitherto.store.transaction import Table

_SELECT = f"SELECT {rows.NODE} FROM nodes WHERE user_id = ?"
_ALL = 2**31 - 1


class Extent(NamedTuple):
    first: datetime
    last: datetime
    messages: int


class Nodes(Table):
    def add(self, node: Node) -> None:
        row = (*rows.node_row(node), self._sql.next_seq(), rows.micros(self._sql.at))
        self._sql.insert("nodes", f"{rows.NODE}, seq, recorded_at", row)
        self._sql.log("nodes", node.id)

    def get(self, ids: Collection[str]) -> dict[str, Node]:
        found = self._sql.run_in(f"SELECT {rows.NODE} FROM nodes WHERE user_id = ? AND id IN ({{}})", ids)
        return {row[0]: rows.node(row) for row in found}

    def with_iris(self, iris: Collection[str]) -> dict[str, str]:
        """The id of the node with each of these IRIs, where there is one."""
        return dict(self._sql.run_in("SELECT iri, id FROM nodes WHERE user_id = ? AND iri IN ({})", iris))

    def session(self, name: str) -> Node | None:
        found = self._sql.run(
            f"SELECT {rows.NODE} FROM nodes WHERE user_id = ? AND session = ? AND kind = ?",
            name,
            Kind.SESSION,
        )
        return rows.node(found[0]) if found else None

    def latest_messages(self, session: str | None, limit: int, *, before: str | None = None) -> list[Node]:
        """The last messages to arrive, newest first, in one session or in the whole memory."""
        where, parameters = ("AND session = ?", [session]) if session else ("", [])
        if before:
            where += " AND seq < (SELECT seq FROM nodes WHERE user_id = ? AND id = ?)"
            parameters += [self._sql.user, before]
        where += " AND text IS NOT NULL"  # or else all of it has been forgotten
        sql = (
            f"SELECT {rows.NODE} FROM nodes WHERE user_id = ? AND kind = ? {where} ORDER BY seq DESC LIMIT ?"
        )
        return [rows.node(row) for row in self._sql.run(sql, Kind.MESSAGE, *parameters, limit)]

    def of_kind(self, kind: Kind, session: str | None = None) -> list[Node]:
        """Oldest first, and those of one moment in the order of arrival."""
        where, parameters = ("AND session = ?", [session]) if session else ("", [])
        found = self._sql.run(f"{_SELECT} AND kind = ? {where} ORDER BY at, seq", kind, *parameters)
        return list(map(rows.node, found))

    def messages(
        self, session: str, *, since: datetime | None, before: str | None, limit: int | None
    ) -> list[Node]:
        """A session's last messages, oldest first. `before` is the id of one of its messages."""
        sql = f"{_SELECT} AND session = ? AND kind = ? AND text IS NOT NULL"
        parameters: list[object] = [session, Kind.MESSAGE]
        if since:
            sql += " AND at >= ?"
            parameters.append(rows.micros(since))
        if before:
            sql += " AND (at, seq) < (SELECT at, seq FROM nodes WHERE user_id = ? AND id = ?)"
            parameters += [self._sql.user, before]
        found = self._sql.run(
            f"{sql} ORDER BY at DESC, seq DESC LIMIT ?", *parameters, min(limit or _ALL, _ALL)
        )
        return list(map(rows.node, reversed(found)))

    def last_spoken_in(self, sessions: Collection[str]) -> str | None:
        """Which of these sessions took a message last."""
        sql = (
            "SELECT max(seq), session FROM nodes WHERE user_id = ? AND session IN ({})"
            f" AND kind = '{Kind.MESSAGE}' GROUP BY session"
        )
        return max(self._sql.run_in(sql, sessions), default=(0, None))[1]

    def below(self, parents: Collection[str]) -> list[Node]:
        """Each parent's children, in the order of arrival."""
        return list(map(rows.node, self._sql.run_in(f"{_SELECT} AND parent IN ({{}}) ORDER BY seq", parents)))

    def seqs(self, kinds: Collection[Kind]) -> list[int]:
        found = self._sql.run_in("SELECT seq FROM nodes WHERE user_id = ? AND kind IN ({})", kinds)
        return [seq for (seq,) in found]

    def seqs_of(self, ids: Collection[str]) -> list[int]:
        return [
            seq for (seq,) in self._sql.run_in("SELECT seq FROM nodes WHERE user_id = ? AND id IN ({})", ids)
        ]

    def recorded_at(self, ids: Collection[str]) -> dict[str, datetime]:
        found = self._sql.run_in("SELECT id, recorded_at FROM nodes WHERE user_id = ? AND id IN ({})", ids)
        return {id: rows.moment(at) for id, at in found}

    def extents(self) -> dict[str, Extent]:
        """When each session that holds a message or a trace began and ended."""
        sql = (
            "SELECT session, min(at), max(at), count(CASE WHEN role IS NOT NULL THEN text END) FROM nodes"
            " WHERE user_id = ? AND session IS NOT NULL AND kind IN (?, ?) GROUP BY session"
        )
        return {
            session: Extent(rows.moment(first), rows.moment(last), count)
            for session, first, last, count in self._sql.run(sql, Kind.MESSAGE, Kind.TRACE)
        }

    def mentioned_in(self, session: str) -> list[str]:
        """The entities that anything in a session mentions, the most mentioned first."""
        sql = (
            "SELECT m.entity FROM nodes n JOIN mentions m ON m.user_id = n.user_id AND m.node = n.id"
            " WHERE n.user_id = ? AND n.session = ? GROUP BY m.entity ORDER BY count(*) DESC, m.entity"
        )
        return [entity for (entity,) in self._sql.run(sql, session)]


class Mentions(Table):
    def add(self, node: str, entities: Iterable[str]) -> None:
        for place, entity in enumerate(entities):
            self._sql.insert("mentions", "node, entity, place", (node, entity, place))
        self._sql.log("nodes", node)

    def of(self, node: str) -> list[str]:
        """The entities that a node's text mentions, the most prominent first."""
        found = self._sql.run("SELECT place, entity FROM mentions WHERE user_id = ? AND node = ?", node)
        return [entity for _, entity in sorted(found)]

    def pairs(self, nodes: Collection[str]) -> list[tuple[str, str]]:
        """Each of the nodes with each entity that it mentions."""
        sql = "SELECT node, entity FROM mentions WHERE user_id = ? AND node IN ({})"
        return [(node, entity) for node, entity in self._sql.run_in(sql, nodes)]

    def naming(self, entities: Collection[str]) -> set[str]:
        """The nodes whose text mentions any of the entities."""
        found = self._sql.run_in("SELECT node FROM mentions WHERE user_id = ? AND entity IN ({})", entities)
        return {node for (node,) in found}
