"""Facts. Reads give the versions believed at `known_at`; the caller judges their valid time."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from hitherto.model.graph import BOOKKEEPING, CONFIDENCE, SAME_AS, Fact, Sole, Triple
from hitherto.store import rows
from hitherto.store.transaction import Table, marks

_SELECT = f"SELECT {rows.FACT} FROM facts WHERE user_id = ?"
_FROM_NODES = "subject IN ({})"
_TO_NODES = "object IN ({}) AND datatype IS NULL"


class Facts(Table):
    def add(self, fact: Fact) -> Fact:
        fact = replace(fact, recorded_at=self._sql.at, retracted_at=None)
        self._sql.insert("facts", f"{rows.FACT}, seq", (*rows.fact_row(fact), self._sql.next_seq()))
        self._sql.log("facts", fact.id)
        return fact

    def retract(self, id: str) -> None:
        self._sql.update(
            "facts", {"retracted_at": rows.micros(self._sql.at)}, "id = ? AND retracted_at IS NULL", id
        )
        self._sql.log("facts", id)

    def get(self, ids: Collection[str], known_at: datetime | None = None) -> list[Fact]:
        return self._select("id IN ({})", ids, None, known_at)

    def leaving(
        self,
        nodes: Collection[str],
        relations: Collection[str] | None = None,
        known_at: datetime | None = None,
    ) -> list[Fact]:
        """The facts with one of `nodes` as subject: in these relations, or else in all but bookkeeping."""
        return self._select(_FROM_NODES, nodes, relations, known_at)

    def reaching(
        self,
        nodes: Collection[str],
        relations: Collection[str] | None = None,
        known_at: datetime | None = None,
    ) -> list[Fact]:
        """As `leaving`, for the facts with one of `nodes` as object."""
        return self._select(_TO_NODES, nodes, relations, known_at)

    def foremost(
        self, nodes: Collection[str], moment: datetime, limit: int, relations: Collection[str] | None = None
    ) -> list[Fact]:
        """On each side of the nodes, the surest and then latest facts that have not ended by `moment`."""
        among, listed = _among(relations)
        current = f"{among} AND retracted_at IS NULL AND (valid_until IS NULL OR valid_until > ?)"
        first = "ORDER BY confidence DESC, recorded_at DESC, seq LIMIT ?"
        return [
            rows.fact(row)
            for side in (_FROM_NODES, _TO_NODES)
            for row in self._sql.run_in(
                f"{_SELECT} AND {side} AND {current} {first}", nodes, *listed, rows.micros(moment), limit
            )
        ]

    def some(self, nodes: Collection[str], relation: str, moment: datetime, limit: int) -> list[Fact]:
        """Any few of the nodes' facts in a relation that hold at `moment`, however many there are."""
        holding = "(valid_from IS NULL OR valid_from <= ?) AND (valid_until IS NULL OR valid_until > ?)"
        where = f"{_FROM_NODES} AND relation = ? AND retracted_at IS NULL AND negated = 0 AND {holding}"
        at = rows.micros(moment)
        found = self._sql.run_in(f"{_SELECT} AND {where} LIMIT ?", nodes, relation, at, at, limit)
        return list(map(rows.fact, found))

    def values_of(self, nodes: Collection[str]) -> list[Fact]:
        """The nodes' believed facts with a literal object, bookkeeping included."""
        sql = f"{_SELECT} AND {_FROM_NODES} AND datatype IS NOT NULL AND retracted_at IS NULL ORDER BY seq"
        return [rows.fact(row) for row in self._sql.run_in(sql, nodes)]

    def having(self, relation: str, texts: Collection[str]) -> set[str]:
        """The nodes believed to have one of these lexical forms as a value. It reads all the user's facts."""
        sql = (
            "SELECT subject FROM facts WHERE user_id = ? AND object IN ({}) AND relation = ?"
            " AND datatype IS NOT NULL AND retracted_at IS NULL"
        )
        return {subject for (subject,) in self._sql.run_in(sql, texts, relation)}

    def stating(self, triple: Triple) -> list[Fact]:
        """The believed facts with this very triple."""
        target = triple.object if isinstance(triple.object, str) else triple.object.text
        sql = f"{_SELECT} AND subject = ? AND relation = ? AND object = ? AND retracted_at IS NULL"
        if isinstance(triple.object, str):
            sql += " AND datatype IS NULL"  # So that an index finds the edge, however many its ends have.
        found = map(rows.fact, self._sql.run(f"{sql} ORDER BY seq", triple.subject, triple.relation, target))
        return [fact for fact in found if fact.triple == triple]

    def contending(self, sole: Sole, triples: Collection[Triple], since: datetime) -> list[Fact]:
        """The believed facts in the place that one relation's triples claim, but for those over by then."""
        ends = (each.subject if sole is Sole.OBJECT else each.object for each in triples)
        nodes = [end for end in dict.fromkeys(ends) if isinstance(end, str)]
        # A past that is known only by its end may move too, when an earlier rival arrives.
        live = "retracted_at IS NULL AND (valid_until IS NULL OR valid_until > ? OR valid_from IS NULL)"
        side = _FROM_NODES if sole is Sole.OBJECT else _TO_NODES
        sql = f"{_SELECT} AND {side} AND relation = ? AND {live} ORDER BY seq"
        relation = next(iter(triples)).relation
        return list(map(rows.fact, self._sql.run_in(sql, nodes, relation, rows.micros(since))))

    def relations(self, nodes: Collection[str], *, outgoing: bool) -> set[str]:
        """Every relation that the nodes have ever had on that side. It reads an index alone."""
        where = _FROM_NODES if outgoing else _TO_NODES
        found = self._sql.run_in(f"SELECT DISTINCT relation FROM facts WHERE user_id = ? AND {where}", nodes)
        return {relation for (relation,) in found}.difference(BOOKKEEPING)

    def redirects(self, known_at: datetime | None = None) -> dict[str, str]:
        """Each merged entity, and the one that it was merged into."""
        believed, parameters = _believed(known_at)
        sql = f"SELECT subject, object FROM facts WHERE user_id = ? AND relation = '{SAME_AS}' AND {believed}"
        return dict(self._sql.run(sql, *parameters))

    def turning(self, since: datetime, until: datetime) -> set[str]:
        """The ids of facts, dated ahead when they were recorded, that began or ended in between."""
        sql = (
            "SELECT id FROM facts WHERE user_id = ? AND recorded_at <= ?"
            " AND (valid_from > recorded_at OR valid_until > recorded_at)"
            " AND (valid_from BETWEEN ? AND ? OR valid_until BETWEEN ? AND ?)"
        )
        start, end = rows.micros(since), rows.micros(until)
        return {id for (id,) in self._sql.run(sql, start, start + 1, end, start + 1, end)}

    def ratings(self, known_at: datetime | None = None) -> dict[str, float]:
        """Each memory that has had feedback, and the confidence that it was given."""
        believed, parameters = _believed(known_at)
        where = f"user_id = ? AND relation = '{CONFIDENCE}' AND {believed}"
        sql = f"SELECT subject, object FROM facts WHERE {where}"
        return {node: float(value) for node, value in self._sql.run(sql, *parameters)}

    def _select(
        self, where: str, ids: Collection[str], relations: Collection[str] | None, known_at: datetime | None
    ) -> list[Fact]:
        if relations is not None and not relations:
            return []
        believed, parameters = _believed(known_at)
        among, listed = _among(relations)
        sql = f"{_SELECT} AND {where} AND {among} AND {believed} ORDER BY seq"
        return [rows.fact(row) for row in self._sql.run_in(sql, ids, *listed, *parameters)]


def _among(relations: Collection[str] | None) -> tuple[str, Collection[str]]:
    listed = BOOKKEEPING if relations is None else relations
    return f"relation {'NOT IN' if relations is None else 'IN'} ({marks(listed)})", listed


def _believed(known_at: datetime | None) -> tuple[str, tuple[int, ...]]:
    if known_at is None:
        return "retracted_at IS NULL", ()
    return "recorded_at <= ? AND (retracted_at IS NULL OR retracted_at > ?)", (rows.micros(known_at),) * 2
