"""A query that reads all of a user's rows is fast in every other test, and slow after a year of use."""

import re
import sqlite3
from contextlib import closing

import pytest

from hitherto.store.transaction import Transaction

pytestmark = pytest.mark.sqlite_only

_WHOLE_USER = re.compile(r"^SCAN (?!CONSTANT)|^SEARCH (?!users|pending|p )\w+ .*\(user_id=\?\)")
_WIDE_ON_PURPOSE = re.compile(r"count\(\*\) FROM passages|DELETE FROM names .* entity IN")


def test_everyday_calls_reach_their_rows_through_an_index(memory, db, monkeypatch):
    seen = {}
    run = Transaction.run

    def recording(self, sql, *parameters):
        seen[sql] = (self.user, *parameters)
        return run(self, sql, *parameters)

    monkeypatch.setattr(Transaction, "run", recording)
    first = memory.remember(
        "Orla Byrne lives in Porto.", facts=[("Orla Byrne", "lives in", "Porto")], key="k"
    )
    memory.remember("She moved to Graz.", facts=[("Orla", "lives in", "Graz")], session="s", speaker="Ben")
    memory.remember("Dana leads the Atlas team.", facts=[("Dana", "leads", "Atlas team")], session="s")
    memory.long_term.add_fact("Orla", "uses", "Zig")
    memory.long_term.add_fact("Orla", "uses", "Rust", replace=True)
    memory.long_term.add_fact("Orla", "uses", "Go", corrects=True)
    memory.recall("Where does Orla live?", about="Orla", known_at="2999-01-01")
    memory.context("Who leads the Atlas team?", session="s")
    memory.merge("Dana", "Orla Byrne")
    memory.neighbors("Orla Byrne")
    memory.history("Orla Byrne")
    memory.unmerge("Dana")
    memory.forget(id=first.id)

    with closing(sqlite3.connect(db)) as connection:
        wide = [
            (sql, step)
            for sql, parameters in seen.items()
            for *_, step in connection.execute(f"EXPLAIN QUERY PLAN {sql}", parameters)
            if _WHOLE_USER.search(step) and not _WIDE_ON_PURPOSE.search(sql)
        ]
    assert wide == []
