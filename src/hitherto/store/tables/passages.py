"""The searchable pieces of nodes' text, each with its hashed terms and its vector."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from hitherto.model.passages import Passage, Trait
from hitherto.store.rows import Vector
from hitherto.store.transaction import Table

_PAGE = 5000
_SELECT = (
    "SELECT p.seq, n.seq, n.at, n.recorded_at, n.session, n.speaker, p.terms, p.names, p.traits, p.vector"
    " FROM passages p JOIN nodes n ON n.user_id = p.user_id AND n.id = p.node WHERE p.user_id = ?"
)


class Entry(NamedTuple):
    """All that ranking knows of a passage. Times stay in microseconds, since they go into arrays."""

    seq: int
    node_seq: int
    at: int
    recorded_at: int
    session: str | None
    speaker: str | None
    terms: bytes
    names: bytes
    traits: int
    vector: bytes | None


class Passages(Table):
    def add(self, node: str, span: tuple[int, int], terms: bytes, names: bytes, traits: Trait) -> None:
        seq = self._sql.next_seq()
        columns = "seq, node, span_start, span_end, terms, names, traits"
        self._sql.insert("passages", columns, (seq, node, *span, terms, names, int(traits)))
        self._sql.log("passages", str(seq))

    def attach(self, vectors: Mapping[int, bytes]) -> None:
        """Give passages their vectors. One that was erased meanwhile stays erased."""
        for seq, vector in vectors.items():
            self._sql.update("passages", {"vector": Vector(vector)}, "seq = ?", seq)
            self._sql.log("passages", str(seq))

    def detach(self) -> None:
        """Take every passage's vector away."""
        for (seq,) in self._sql.run("SELECT seq FROM passages WHERE user_id = ? AND vector IS NOT NULL"):
            self._sql.log("passages", str(seq))
        self._sql.run("UPDATE passages SET vector = NULL WHERE user_id = ?")

    def remove(self, nodes: Collection[str]) -> None:
        sql = "DELETE FROM passages WHERE user_id = ? AND node IN ({}) RETURNING seq"
        for (seq,) in self._sql.run_in(sql, nodes):
            self._sql.log("passages", str(seq))

    def get(self, seqs: Collection[int]) -> list[Passage]:
        return self._select("seq IN ({})", seqs)

    def of(self, nodes: Collection[str]) -> list[Passage]:
        return self._select("node IN ({})", nodes)

    def unembedded(self, node: str) -> list[Passage]:
        return self._select("node IN ({}) AND vector IS NULL", [node])

    def next_unembedded(self, after: int, limit: int) -> list[Passage]:
        sql = "SELECT seq FROM passages WHERE user_id = ? AND seq > ? AND vector IS NULL ORDER BY seq LIMIT ?"
        return self.get([seq for (seq,) in self._sql.run(sql, after, limit)])

    def vectors(self, nodes: Collection[str]) -> Iterator[tuple[str, bytes]]:
        """Each of the nodes with each of its passages' vectors."""
        sql = "SELECT node, vector FROM passages WHERE user_id = ? AND node IN ({}) AND vector IS NOT NULL"
        return self._sql.run_in(sql, nodes)

    def count(self) -> int:
        return int(self._sql.run("SELECT count(*) FROM passages WHERE user_id = ?")[0][0])

    def entries(self, seqs: Collection[int]) -> list[Entry]:
        found = self._sql.run_in(f"{_SELECT} AND p.seq IN ({{}}) ORDER BY p.seq", sorted(seqs))
        return list(map(Entry._make, found))

    def pages(self) -> Iterator[list[Entry]]:
        """Every entry in order, a page at a time, so that a large memory is never held twice."""
        last = 0
        while page := self._sql.run(f"{_SELECT} AND p.seq > ? ORDER BY p.seq LIMIT ?", last, _PAGE):
            yield list(map(Entry._make, page))
            last = page[-1][0]

    def _select(self, where: str, values: Collection[object]) -> list[Passage]:
        sql = f"SELECT seq, node, span_start, span_end FROM passages WHERE user_id = ? AND {where}"
        return sorted(map(Passage._make, self._sql.run_in(sql, values)))
