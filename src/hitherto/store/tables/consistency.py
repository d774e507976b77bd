"""Where the tables disagree with each other, which no commit of ours leaves them doing."""

from collections.abc import Collection

from hitherto.store.transaction import Table


def _lacks(table: str, column: str) -> str:
    return (
        f"NOT EXISTS (SELECT 1 FROM nodes WHERE nodes.user_id = {table}.user_id"
        f" AND nodes.id = {table}.{column})"
    )


_STRAY = {
    "passages": _lacks("passages", "node"),
    "pending": _lacks("pending", "node"),
    "names": _lacks("names", "entity"),
    "mentions": f"({_lacks('mentions', 'node')} OR {_lacks('mentions', 'entity')})",
}


class Consistency(Table):
    def other_users(self) -> list[str]:
        return sorted(user for (user,) in self._sql.run("SELECT user_id FROM users WHERE user_id <> ?"))

    def loose_facts(self) -> int:
        """How many facts have lost a node at one of their ends."""
        loose = f"{_lacks('facts', 'subject')} OR (datatype IS NULL AND {_lacks('facts', 'object')})"
        return int(
            self._sql.run(f"SELECT count(DISTINCT id) FROM facts WHERE user_id = ? AND ({loose})")[0][0]
        )

    def strays(self) -> int:
        """How many rows of the indexes lead to no node."""
        return sum(
            self._sql.run(f"SELECT count(*) FROM {table} WHERE user_id = ? AND {stray}")[0][0]
            for table, stray in _STRAY.items()
        )

    def drop_strays(self) -> None:
        for (seq,) in self._sql.run(f"SELECT seq FROM passages WHERE user_id = ? AND {_STRAY['passages']}"):
            self._sql.log("passages", str(seq))
        for table, stray in _STRAY.items():
            self._sql.run(f"DELETE FROM {table} WHERE user_id = ? AND {stray}")

    def keywords(self, nodes: Collection[str]) -> list[tuple[str, int, int, bytes]]:
        """Each of the nodes' passages as its node, start, end and hashed terms."""
        sql = "SELECT node, span_start, span_end, terms FROM passages WHERE user_id = ? AND node IN ({})"
        return list(self._sql.run_in(sql, nodes))

    def names(self) -> set[tuple[str, str, int]]:
        """Each entry of the names index as its entity, its key, and whether that is a whole name."""
        return set(self._sql.run("SELECT entity, key, whole FROM names WHERE user_id = ?"))

    def without_vectors(self) -> list[str]:
        """The nodes with a passage that has no vector, whether or not one is on its way."""
        sql = "SELECT DISTINCT node FROM passages WHERE user_id = ? AND vector IS NULL"
        return [node for (node,) in self._sql.run(sql)]
