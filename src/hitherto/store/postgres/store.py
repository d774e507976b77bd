"""The store for many machines: a PostgreSQL database. A process keeps nothing of it but connections."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from hitherto.model.errors import StoreError
from hitherto.store.location import PostgresUrl
from hitherto.store.postgres.dialect import Dialect
from hitherto.store.postgres.errors import explained
from hitherto.store.postgres.migrate import LOCK_SPACE, check_format
from hitherto.store.postgres.pool import Pool
from hitherto.store.protocol import Store
from hitherto.store.transaction import Transaction
from hitherto.store.unit_of_work import Tables

_READING = "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY"
# A repeatable read would take its snapshot before the lock was granted, and miss the previous writer's work.
_WRITING = "BEGIN ISOLATION LEVEL READ COMMITTED"
# An advisory lock, since a new user has no row to lock. Users whose names hash alike merely take turns.
_TAKE_TURN = f"SELECT version, pg_advisory_xact_lock({LOCK_SPACE}, hashtext($1)) FROM format"


class _RolledBack(Exception):
    """Ends a dry run."""


class PostgresStore(Store):
    """All the stores that a process opens on one URL share one pool of connections."""

    def __init__(self, url: PostgresUrl) -> None:
        self.location = self._url = url
        with explained(url):
            self._pool = Pool.join(url, self)

    @contextmanager
    def read(self, user: str) -> Iterator[Tables]:
        with self._using(), self._pool.transaction(_READING) as connection:
            yield Tables(Transaction(Dialect(connection), user))

    @contextmanager
    def write(self, user: str, *, durable: bool = True) -> Iterator[Tables]:
        """Always durable: unlike a file, a server can crash while the callers that it answered carry on."""
        with self._using(), self._pool.turn(user), self._pool.transaction(_WRITING) as connection:
            [(version, _)] = connection.execute(_TAKE_TURN, [user])
            check_format(version, self._url)  # A newer version may have migrated the database.
            graph = Tables(Transaction(Dialect(connection), user))
            yield graph
            graph.transaction.seal()

    @contextmanager
    def erase(self, user: str, *, dry_run: bool = False) -> Iterator[Tables]:
        with suppress(_RolledBack), self.write(user) as graph:
            yield graph
            if dry_run:
                raise _RolledBack

    def scrub(self) -> None:
        """Left to the operator: only VACUUM FULL drops a deleted row's bytes, and it stops every user."""

    def close(self) -> None:
        self._pool.leave(self)

    @contextmanager
    def _using(self) -> Iterator[None]:
        if self not in self._pool:
            raise StoreError(f"{self._url} has been closed. Open a new Memory to use it again.")
        with explained(self._url):
            yield
