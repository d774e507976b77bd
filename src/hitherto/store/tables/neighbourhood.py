"""Bounded reads around entities, for a picture of a graph that is too large to draw."""

from collections.abc import Collection, Sequence

from hitherto.model.graph import BOOKKEEPING, Fact
from hitherto.store import rows
from hitherto.store.transaction import Table, marks

_SUBSTANTIVE = f"relation NOT IN ({marks(BOOKKEEPING)})"
_BELIEVED = "retracted_at IS NULL"


class Neighbourhood(Table):
    def latest(self, limit: int) -> list[Fact]:
        """The believed facts that were last written, past ones included."""
        sql = f"SELECT {rows.FACT} FROM facts WHERE user_id = ? AND {_BELIEVED} AND {_SUBSTANTIVE}"
        found = self._sql.run(f"{sql} ORDER BY seq DESC LIMIT ?", *BOOKKEEPING, limit)
        return list(map(rows.fact, found))

    def around(self, nodes: Sequence[str], limit: int, relation: str | None = None) -> list[Fact]:
        """Believed facts at the nodes. Relations take turns, so that a crowd in one hides no other."""
        touching, parameters = self._touching(nodes, f"{rows.FACT}, seq", _BELIEVED)
        where, chosen = ("WHERE relation = ?", [relation]) if relation else ("", [])
        turn = "row_number() OVER (PARTITION BY relation, side ORDER BY seq DESC)"
        sql = f"SELECT {rows.FACT} FROM {touching} {where} ORDER BY {turn}, side, seq DESC LIMIT ?"
        return list(map(rows.fact, self._sql.run(sql, *parameters, *chosen, limit)))

    def counts(self, nodes: Sequence[str]) -> dict[str, int]:
        """How many believed facts the nodes have in each relation."""
        touching, parameters = self._touching(nodes, "relation", _BELIEVED)
        sql = f"SELECT relation, count(*) FROM {touching} GROUP BY relation ORDER BY relation"
        return dict(self._sql.run(sql, *parameters))

    def last_revised(self, nodes: Sequence[str], limit: int) -> list[str]:
        """The ids of the facts at the nodes that were last written, believed or not."""
        touching, parameters = self._touching(nodes, "id, seq", "TRUE")
        sql = f"SELECT id FROM {touching} GROUP BY id ORDER BY max(seq) DESC LIMIT ?"
        return [id for (id,) in self._sql.run(sql, *parameters, limit)]

    def named_like(self, keys: Collection[str], limit: int) -> list[str]:
        """Entities that have, for each of the keys, a name or a word that starts with it. Closest first."""
        starts = ["substr(key, 1, CAST(? AS INTEGER)) = ?"] * len(keys)
        parameters = [each for key in keys for each in (len(key), key)]
        sql = (
            f"SELECT entity FROM names WHERE user_id = ? AND ({' OR '.join(starts)}) GROUP BY entity"
            f" HAVING {' AND '.join(f'max(CASE WHEN {each} THEN 1 ELSE 0 END) = 1' for each in starts)}"
            " ORDER BY max(length(key)), entity LIMIT ?"
        )
        return [id for (id,) in self._sql.run(sql, *parameters, *parameters, limit)]

    def _touching(self, nodes: Sequence[str], columns: str, versions: str) -> tuple[str, list[str]]:
        """A subquery and its parameters, but for the first user. Each half has an index of its own."""
        among = f"IN ({marks(nodes)})"
        facts = f"FROM facts WHERE user_id = ? AND {versions} AND {_SUBSTANTIVE}"
        leaving = f"SELECT {columns}, 0 AS side {facts} AND subject {among}"
        reaching = f"SELECT {columns}, 1 {facts} AND object {among} AND datatype IS NULL"
        parameters = [*BOOKKEEPING, *nodes, self._sql.user, *BOOKKEEPING, *nodes, *nodes]
        return f"({leaving} UNION ALL {reaching} AND subject NOT {among}) AS touching", parameters
