"""Nodes, and the entities that their text mentions."""

from collections.abc import Collection, Iterable

from hitherto.model.graph import Kind, Node
from hitherto.store import rows
from hitherto.store.transaction import Table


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
