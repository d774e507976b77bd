"""The only SQL that deletes or edits the record, and the searches that tell `forget` where to look."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from hitherto.model.graph import BOOKKEEPING, Fact, Node, Source
from hitherto.model.results.knowledge import GIVEN
from hitherto.store import rows
from hitherto.store.transaction import Table, marks

_PAGE = 500
_WORDED = "(datatype IS NOT NULL OR properties IS NOT NULL)"

# For each table, the column that the revision log knows its rows by. Three tables are left out on purpose:
# `users` and `revisions` let caches follow, and `write_keys` keeps an import from bringing anything back.
_CONTENT = {
    "nodes": "id",
    "facts": "id",
    "sources": "subject",
    "passages": "seq",
    "settings": "name",
    "names": None,
    "mentions": None,
    "pending": None,
}


class ErasureSearch(Table):
    """Where something may have left its mark. Forgetting is rare, so these may read all a user's rows."""

    def texts(self) -> Iterator[Node]:
        """Every node that holds words. They are read a page at a time, and may be edited meanwhile."""
        sql = (
            f"SELECT {rows.NODE} FROM nodes WHERE user_id = ? AND id > ?"
            " AND coalesce(text, speaker, metadata) IS NOT NULL ORDER BY id LIMIT ?"
        )
        last = ""
        while page := self._sql.run(sql, last, _PAGE):
            yield from map(rows.node, page)
            last = page[-1][0]

    def worded_facts(self) -> list[Fact]:
        """Every version that holds text, as its value or among its properties."""
        found = self._sql.run(f"SELECT {rows.FACT} FROM facts WHERE user_id = ? AND {_WORDED}")
        return [rows.fact(row) for row in found]

    def pending(self) -> dict[str, dict[str, Any]]:
        """All waiting work by node, due or not."""
        found = self._sql.run("SELECT node, work FROM pending WHERE user_id = ?")
        return {node: rows.load(work) for node, work in found}

    def in_session(self, name: str) -> list[str]:
        return [id for (id,) in self._sql.run("SELECT id FROM nodes WHERE user_id = ? AND session = ?", name)]

    def is_spoken_of(self, entity: str) -> bool:
        """Whether a caller added an entity, a text mentions it, or a stated fact has it at an end."""
        stated = f"relation NOT IN ({marks(BOOKKEEPING)})"
        places = (
            ("mentions WHERE user_id = ? AND entity = ?", ()),
            ("facts WHERE user_id = ? AND subject = ? AND origin = ?", (GIVEN,)),
            (f"facts WHERE user_id = ? AND subject = ? AND {stated}", BOOKKEEPING),
            (f"facts WHERE user_id = ? AND object = ? AND datatype IS NULL AND {stated}", BOOKKEEPING),
        )
        return any(self._sql.run(f"SELECT 1 FROM {place} LIMIT 1", entity, *more) for place, more in places)


class Erasure(Table):
    def everything(self) -> None:
        for table, logged_as in _CONTENT.items():
            if logged_as:
                for (id,) in self._sql.run(f"SELECT {logged_as} FROM {table} WHERE user_id = ?"):
                    self._sql.log(table, str(id))
            self._sql.run(f"DELETE FROM {table} WHERE user_id = ?")

    def nodes(self, ids: Collection[str]) -> None:
        for table, column in (("nodes", "id"), ("pending", "node"), ("mentions", "node")):
            self._delete(table, column, ids)
        for id in ids:
            self._sql.log("nodes", id)

    def names(self, entities: Collection[str]) -> None:
        self._delete("names", "entity", entities)

    def mentions_of(self, entities: Collection[str]) -> None:
        sql = "DELETE FROM mentions WHERE user_id = ? AND entity IN ({}) RETURNING node"
        for (node,) in self._sql.run_in(sql, entities):
            self._sql.log("nodes", node)

    def mention(self, node: str, entity: str) -> None:
        self._sql.run("DELETE FROM mentions WHERE user_id = ? AND node = ? AND entity = ?", node, entity)
        self._sql.log("nodes", node)

    def facts(self, ids: Collection[str]) -> None:
        """Every version of each."""
        self._delete("facts", "id", ids)
        for id in ids:
            self._sql.log("facts", id)

    def sources(self, sources: Iterable[Source]) -> None:
        for source in sources:
            sql = "DELETE FROM sources WHERE user_id = ? AND triple = ? AND seq = ?"
            self._sql.run(sql, source.triple.digest, source.seq)
            self._sql.log("sources", source.triple.subject)

    def put_node(self, node: Node) -> None:
        values = {"text": node.text, "speaker": node.speaker, "metadata": rows.dump(node.metadata)}
        self._sql.update("nodes", dict(values), "id = ?", node.id)
        self._sql.log("nodes", node.id)

    def put_source(self, source: Source) -> None:
        """Write a source at the place that it already has in the order of arrival."""
        self.sources([source])
        self._sql.insert(
            "sources", f"{rows.SOURCE}, triple", (*rows.source_row(source), source.triple.digest)
        )

    def put_properties(self, version: Fact, properties: Mapping[str, Any]) -> None:
        where = "id = ? AND properties = ?"
        values: dict[str, object] = {"properties": rows.dump(properties)}
        self._sql.update("facts", values, where, version.id, rows.dump(version.properties))
        self._sql.log("facts", version.id)

    def _delete(self, table: str, column: str, values: Collection[str]) -> None:
        list(self._sql.run_in(f"DELETE FROM {table} WHERE user_id = ? AND {column} IN ({{}})", values))
