"""Read and write a user's rows with their own times and order, for lossless export and import.

Reads go a page at a time along an index, so a memory may be larger than the machine's.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from hitherto.model.graph import Fact, Kind, Node, Source
from hitherto.store import rows
from hitherto.store.transaction import Table, marks

_PAGE = 1000


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredNode(Node):
    recorded_at: datetime
    seq: int


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredFact(Fact):
    recorded_at: datetime
    seq: int


class Snapshot(Table):
    def nodes(self, kind: Kind) -> Iterator[StoredNode]:
        """In the order of arrival."""
        for *row, recorded_at, seq in self._paged(
            "nodes", f"{rows.NODE}, recorded_at", ("seq",), f"kind = '{kind}'"
        ):
            yield StoredNode(**_fields(rows.node(row)), recorded_at=rows.moment(recorded_at), seq=seq)

    def facts(self) -> Iterator[StoredFact]:
        """Each fact's versions together, oldest first."""
        for *row, _, seq in self._paged("facts", rows.FACT, ("id", "seq")):
            yield StoredFact(**_fields(rows.fact(row)), seq=seq)

    def sources(self) -> Iterator[Source]:
        return (rows.source(row[:-2]) for row in self._paged("sources", rows.SOURCE, ("triple", "seq")))

    def mentions(self) -> Iterator[tuple[int, str, str]]:
        """Each one's place, node and entity."""
        return self._paged("mentions", "place", ("node", "entity"))

    def passages(self) -> Iterator[tuple[str, int, int, bytes | None, int]]:
        """Each one's node, start, end, vector and number. A node's passages come together."""
        return self._paged("passages", "node, span_start, span_end, vector", ("seq",))

    def write_keys(self) -> Iterator[tuple[str, str]]:
        """Each write key's node and digest."""
        return self._paged("write_keys", "node", ("digest",))

    def settings(self) -> Iterator[tuple[str, str]]:
        """Each value and its name."""
        return self._paged("settings", "value", ("name",))

    def seqs(self) -> list[int]:
        """The numbers that nodes, facts and sources hold, in order."""
        found = (self._column(table, "seq") for table in ("nodes", "facts", "sources"))
        return sorted(set().union(*found))

    def erased(self) -> dict[str, set[str]]:
        """The ids of nodes and of facts that the revision log knows, and that are no longer here."""
        logged = self._sql.changed_since(0)
        return {table: logged[table] - self._column(table, "id") for table in ("nodes", "facts")}

    def add_node(self, node: StoredNode) -> None:
        row = (*rows.node_row(node), node.seq, rows.micros(node.recorded_at))
        self._sql.insert("nodes", f"{rows.NODE}, seq, recorded_at", row)
        self._sql.log("nodes", node.id)

    def add_fact(self, fact: StoredFact) -> None:
        self._sql.insert("facts", f"{rows.FACT}, seq", (*rows.fact_row(fact), fact.seq))
        self._sql.log("facts", fact.id)

    def retract(self, id: str, at: datetime) -> None:
        self._sql.update("facts", {"retracted_at": rows.micros(at)}, "id = ? AND retracted_at IS NULL", id)
        self._sql.log("facts", id)

    def add_mention(self, node: str, entity: str, place: int) -> None:
        self._sql.insert("mentions", "node, entity, place", (node, entity, place))

    def add_key(self, digest: str, node: str) -> str:
        """Returns the node that the key stands for, which is another if the key was here."""
        if found := self._sql.run("SELECT node FROM write_keys WHERE user_id = ? AND digest = ?", digest):
            return str(found[0][0])
        self._sql.insert("write_keys", "digest, node", (digest, node))
        return node

    def _column(self, table: str, column: str) -> set[Any]:
        return {value for (value,) in self._sql.run(f"SELECT {column} FROM {table} WHERE user_id = ?")}

    def _paged(self, table: str, columns: str, order: tuple[str, ...], where: str = "TRUE") -> Iterator[Any]:
        """Each row ends in the columns of `order`."""
        key, qualified = ", ".join(order), ", ".join(f"{table}.{column}" for column in order)
        select = f"SELECT {columns}, {key} FROM {table} WHERE user_id = ? AND {where}"
        page = self._sql.run(f"{select} ORDER BY {qualified} LIMIT {_PAGE}")
        while page:
            yield from page
            after = f"{select} AND ({key}) > ({marks(order)}) ORDER BY {qualified} LIMIT {_PAGE}"
            page = self._sql.run(after, *page[-1][-len(order) :])


def _fields(value: Node | Fact) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value)}
