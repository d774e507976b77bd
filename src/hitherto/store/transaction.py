"""One user's transaction. Tables run their SQL through it, and it keeps the revision log."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import timedelta
from typing import Any, Protocol

from hitherto.model.time import now
from hitherto.store import deadline, rows
from hitherto.store.rows import Row

_MOST_PARAMETERS = 500


class Connection(Protocol):
    def execute(self, sql: str, parameters: Row, /) -> Iterable[Any]: ...


class Transaction:
    """Binds the user as the first parameter of every statement, so that no query can leave it out."""

    def __init__(self, connection: Connection, user: str) -> None:
        self._connection = connection
        self._changed: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.user = user
        found = self.run("SELECT revision, revised_at, seq FROM users WHERE user_id = ?")
        revision, revised_at, seq = found[0] if found else (0, 0, 0)
        self.revision: int = revision
        self._seq: int = seq
        # A clock can step back, but `known_at` needs each commit to be later than the last.
        self.at = max(now(), rows.moment(revised_at) + timedelta(microseconds=1))

    def run(self, sql: str, *parameters: object) -> list[Any]:
        deadline.check()
        return list(self._connection.execute(sql, (self.user, *parameters)))

    def run_in(self, sql: str, values: Collection[object], *parameters: object) -> Iterator[Any]:
        """Run `sql` over `values` in batches. They fill its `IN ({})`, which follows the user."""
        listed = list(values)
        for start in range(0, len(listed), _MOST_PARAMETERS):
            batch = listed[start : start + _MOST_PARAMETERS]
            yield from self.run(sql.format(marks(batch)), *batch, *parameters)

    def insert(self, table: str, columns: str, row: Row) -> None:
        sql = f"INSERT INTO {table} (user_id, {columns}) VALUES (?, {marks(row)}) ON CONFLICT DO NOTHING"
        self.run(sql, *row)

    def update(self, table: str, values: dict[str, object], where: str, *parameters: object) -> None:
        settings = ", ".join(f"{column} = ?" for column in values)
        sql = f"UPDATE {table} SET {settings} WHERE user_id = ? AND {where}"
        self._connection.execute(sql, (*values.values(), self.user, *parameters))

    def next_seq(self) -> int:
        self._seq += 1
        return self._seq

    def reserve_seqs(self, count: int) -> int:
        """Set aside `count` numbers, which follow the one that is returned."""
        self._seq += count
        return self._seq - count

    def log(self, table: str, id: str) -> None:
        self._changed[table][id] = None

    def logged(self, table: str) -> list[str]:
        """The ids that this transaction has changed so far."""
        return list(self._changed.get(table, ()))

    def changed_since(self, revision: int) -> dict[str, set[str]]:
        """The ids that later revisions added, changed or erased, by table."""
        changed: defaultdict[str, set[str]] = defaultdict(set)
        for (ids,) in self.run("SELECT changed FROM revisions WHERE user_id = ? AND revision > ?", revision):
            for table, listed in json.loads(ids).items():
                changed[table].update(listed)
        return changed

    def revised_at(self, revision: int) -> int | None:
        """When a revision was made. It tells a log that was begun again from the one that a cache follows."""
        found = self.run("SELECT at FROM revisions WHERE user_id = ? AND revision = ?", revision)
        return int(found[0][0]) if found else None

    def seal(self) -> None:
        """Write the revision, if anything changed. The store calls this just before it commits."""
        if not self._changed:
            return
        self.revision += 1
        at = rows.micros(self.at)
        changed = json.dumps({table: list(ids) for table, ids in self._changed.items()})
        self.insert("revisions", "revision, at, changed", (self.revision, at, changed))
        # No upsert, which a foreign table refuses. This user's writers take turns, so none is needed.
        if self.revision == 1:
            self.insert("users", "revision, revised_at, seq", (self.revision, at, self._seq))
        else:
            self.update("users", {"revision": self.revision, "revised_at": at, "seq": self._seq}, "TRUE")


def marks(values: Collection[object]) -> str:
    return ", ".join("?" * len(values))


class Table:
    def __init__(self, transaction: Transaction) -> None:
        self._sql = transaction
