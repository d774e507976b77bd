"""Nodes by kind, by session and by parent: how sessions, rules and traces are read."""

from collections.abc import Collection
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


class Contents(Table):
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
