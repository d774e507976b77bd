"""Reads that scan many rows: counts, lists, and every version of a fact."""

from collections.abc import Collection
from datetime import datetime

from hitherto.model.graph import BOOKKEEPING, Fact, Kind, Sole, Source
from hitherto.store import rows
from hitherto.store.schema import TITLES
from hitherto.store.transaction import Table, marks

_FACTS = f"SELECT {rows.FACT}, seq FROM facts WHERE user_id = ?"
_SOURCES = f"SELECT {rows.SOURCE} FROM sources WHERE user_id = ?"
_BELIEVED = (
    f"FROM facts WHERE user_id = ? AND retracted_at IS NULL AND relation NOT IN ({marks(BOOKKEEPING)})"
)


class Scans(Table):
    def ids(self, kind: Kind) -> list[str]:
        found = self._sql.run("SELECT id FROM nodes WHERE user_id = ? AND kind = ? ORDER BY seq", kind)
        return [id for (id,) in found]

    def count(self, kind: Kind) -> int:
        return int(self._sql.run("SELECT count(*) FROM nodes WHERE user_id = ? AND kind = ?", kind)[0][0])

    def memories(self) -> int:
        """A message whose every sentence was forgotten may stay as an empty node, which is no memory."""
        sql = "SELECT count(*) FROM nodes WHERE user_id = ? AND kind = ? AND text IS NOT NULL"
        return int(self._sql.run(sql, Kind.MESSAGE)[0][0])

    def holding(self, moment: datetime) -> tuple[int, int, int]:
        """How many facts hold at a moment, how many of those are edges, and in how many relations."""
        sql = (
            f"SELECT count(*), count(*) - count(datatype), count(DISTINCT relation) {_BELIEVED}"
            " AND (valid_from IS NULL OR valid_from <= ?) AND (valid_until IS NULL OR valid_until > ?)"
        )
        facts, edges, relations = self._sql.run(sql, *BOOKKEEPING, *[rows.micros(moment)] * 2)[0]
        return facts, edges, relations

    def ended(self, moment: datetime) -> int:
        sql = f"SELECT count(*) {_BELIEVED} AND valid_until <= ?"
        return int(self._sql.run(sql, *BOOKKEEPING, rows.micros(moment))[0][0])

    def fact_ids(self) -> list[str]:
        return [id for (id,) in self._sql.run("SELECT DISTINCT id FROM facts WHERE user_id = ? ORDER BY id")]

    def all_versions(self) -> list[Fact]:
        """Every version of every fact, believed or not, oldest first. So for the methods below."""
        return _oldest_first(self._sql.run(_FACTS))

    def believed(self) -> list[Fact]:
        """The believed version of every fact but bookkeeping."""
        return _oldest_first(self._sql.run(f"SELECT {rows.FACT}, seq {_BELIEVED}", *BOOKKEEPING))

    def titles(self) -> list[Fact]:
        """The believed attributes that give someone's post."""
        return _oldest_first(self._sql.run(f"{_FACTS} AND {TITLES} AND retracted_at IS NULL"))

    def versions(self, ids: Collection[str]) -> list[Fact]:
        return _oldest_first(list(self._sql.run_in(f"{_FACTS} AND id IN ({{}})", ids)))

    def versions_leaving(self, nodes: Collection[str], relations: Collection[str]) -> list[Fact]:
        sql = f"{_FACTS} AND subject IN ({{}}) AND relation IN ({marks(relations)})"
        return _oldest_first(list(self._sql.run_in(sql, nodes, *relations)))

    def versions_touching(self, nodes: Collection[str]) -> list[Fact]:
        leaving = self._sql.run_in(f"{_FACTS} AND subject IN ({{}})", nodes)
        reaching = self._sql.run_in(f"{_FACTS} AND object IN ({{}}) AND datatype IS NULL", nodes)
        return _oldest_first({*leaving, *reaching})

    def all_sources(self) -> list[Source]:
        return [rows.source(row) for row in self._sql.run(_SOURCES)]

    def exclusive_sources(self, sole: Sole, nodes: Collection[str]) -> list[Source]:
        """The statements that give one of these nodes its only object, or its only subject."""
        end = "subject" if sole is Sole.OBJECT else "object"
        found = self._sql.run_in(f"{_SOURCES} AND {end} IN ({{}}) AND sole = '{sole}'", nodes)
        return [rows.source(row) for row in found]


def _oldest_first(found: Collection[rows.Row]) -> list[Fact]:
    return [rows.fact(row[:-1]) for row in sorted(found, key=lambda row: row[-1])]
