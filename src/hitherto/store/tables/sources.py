"""The statements that learned facts rest on."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime

from hitherto.model.graph import Fact, Source, Triple
from hitherto.store import rows
from hitherto.store.transaction import Table

_SELECT = f"SELECT {rows.SOURCE} FROM sources WHERE user_id = ?"
_EVER = -(2**62)


class Sources(Table):
    def add(self, source: Source) -> Source:
        source = replace(source, seq=self._sql.next_seq(), recorded_at=self._sql.at)
        self._sql.insert(
            "sources", f"{rows.SOURCE}, triple", (*rows.source_row(source), source.triple.digest)
        )
        # The log outlives `forget`, and a short value could be guessed back from the triple's digest.
        self._sql.log("sources", source.triple.subject)
        return source

    def attach(self, source: Source, fact: str) -> None:
        self._sql.update(
            "sources", {"fact": fact}, "triple = ? AND seq = ?", source.triple.digest, source.seq
        )
        self._sql.log("sources", source.triple.subject)

    def about(self, triples: Iterable[Triple]) -> list[Source]:
        digests = {triple.digest for triple in triples}
        return [rows.source(row) for row in self._sql.run_in(f"{_SELECT} AND triple IN ({{}})", digests)]

    def behind(self, fact: Fact) -> list[Source]:
        """Those that support, ended or withdrew a fact. One that was written exactly has none."""
        return [source for source in self.about([fact.triple]) if source.fact == fact.id]

    def facts_of(self, triples: Iterable[Triple]) -> set[str]:
        """The ids of the facts that rest on what was said of these triples."""
        sql = "SELECT DISTINCT fact FROM sources WHERE user_id = ? AND triple IN ({}) AND fact IS NOT NULL"
        return {fact for (fact,) in self._sql.run_in(sql, {triple.digest for triple in triples})}

    def within(self, messages: Collection[str]) -> list[Source]:
        return [rows.source(row) for row in self._sql.run_in(f"{_SELECT} AND message IN ({{}})", messages)]

    def read_by(self, origin: str, messages: Collection[str]) -> set[str]:
        """Those of the messages from which this extractor learned something."""
        sql = "SELECT DISTINCT message FROM sources WHERE user_id = ? AND message IN ({}) AND origin = ?"
        return {message for (message,) in self._sql.run_in(sql, messages, origin)}

    def rivals(self, triple: Triple, since: datetime | None = None) -> list[Source]:
        """All that was said of the other triples which have been called the only one in this one's place.

        With `since`, only of those that were called so from that time or a later one.
        """
        select = (
            "SELECT triple FROM sources WHERE user_id = ? AND relation = ?"
            " AND coalesce(valid_from, said_at) >= ?"
        )
        place = triple.relation, rows.micros(since) if since else _EVER
        found = self._sql.run(f"{select} AND subject = ? AND sole = 'object'", *place, triple.subject)
        if isinstance(triple.object, str):
            found += self._sql.run(f"{select} AND object = ? AND sole = 'subject'", *place, triple.object)
        digests = {digest for (digest,) in found} - {triple.digest}
        return [rows.source(row) for row in self._sql.run_in(f"{_SELECT} AND triple IN ({{}})", digests)]
