"""One process's connections to one database, which outlast restarts of that database."""

from __future__ import annotations

import atexit
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, ClassVar
from weakref import WeakSet, WeakValueDictionary

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.errors import LockNotAvailable
from psycopg_pool import ConnectionPool, PoolTimeout

from hitherto.model.errors import InputError
from hitherto.store.location import MALFORMED_URL, PostgresUrl
from hitherto.store.postgres import dialect, migrate
from hitherto.store.postgres.dialect import Connection

SIZE = 10
PATIENCE = 30.0
"""Seconds to wait for a connection, which covers a restart."""
WRITERS_PATIENCE = 60.0
"""Seconds to wait for another writer of the same user."""

# libpq's options, unless the URL gives them. They end the wait for a server that vanished without a word.
_DEFAULTS = {
    "fallback_application_name": "hitherto",
    "connect_timeout": 10,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "tcp_user_timeout": 30_000,
}
_SESSION = """
SET lock_timeout = {milliseconds};
-- The same from the server's side, so that a client which vanished doesn't keep its user locked.
SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_user_timeout = 30000;
-- Every query has an index. A plan that was prepared while a table was small must still suit it when large.
SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off;
"""
_SHARDED_SESSION = """
-- A plan that was made for any user would call on every node, and fail with one that is down.
SET plan_cache_mode = force_custom_plan;
-- Joins, counts and sorts go to the user's node, which has the indexes.
SET enable_partitionwise_join = on; SET enable_partitionwise_aggregate = on; SET enable_sort = off;
SET enable_nestloop = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
"""


class Pool:
    """It lives as long as it has members, which are the open stores."""

    _open: ClassVar[dict[tuple[int, PostgresUrl], Pool]] = {}
    _membership = threading.Lock()

    @classmethod
    def join(cls, url: PostgresUrl, member: object) -> Pool:
        key = (os.getpid(), url)  # A forked process must not speak on its parent's sockets.
        with cls._membership:
            if key not in cls._open:
                cls._open[key] = cls(url)
            cls._open[key]._members.add(member)
            return cls._open[key]

    def __init__(self, url: PostgresUrl) -> None:
        self._key = (os.getpid(), url)
        self._members: WeakSet[object] = WeakSet()
        self._turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._making_turns = threading.Lock()
        options = {**_DEFAULTS, **_options(url), "client_encoding": "UTF8"}
        options |= {"autocommit": True, "cursor_factory": psycopg.RawCursor}
        # Outside the pool, which would answer a wrong password by trying it again.
        with psycopg.connect(**options) as connection:
            migrate.bring_up_to_date(connection, url)
        self._connections: ConnectionPool[Connection] = ConnectionPool(
            kwargs=options,
            configure=_configure,
            min_size=1,
            max_size=SIZE,
            # The pool's own retries grow minutes apart, so it gives up early and `_begin` asks again.
            reconnect_timeout=1,
            name=str(url),
            open=True,
        )
        atexit.register(self._close)

    def __contains__(self, member: object) -> bool:
        return member in self._members

    def leave(self, member: object) -> None:
        with self._membership:
            self._members.discard(member)
            if not self._members and self._open.get(self._key) is self:
                del self._open[self._key]
                atexit.unregister(self._close)
                self._close()

    @contextmanager
    def turn(self, user: str) -> Iterator[None]:
        """Queue a user's writers here, or one busy user would fill the pool with connections that wait."""
        with self._making_turns:
            turn = self._turns.setdefault(user, threading.Lock())
        if not turn.acquire(timeout=WRITERS_PATIENCE):
            raise LockNotAvailable
        try:
            yield
        finally:
            turn.release()

    @contextmanager
    def transaction(self, begin: str) -> Iterator[Connection]:
        connection = self._begin(begin)
        try:
            yield connection
            connection.commit()
        except BaseException:
            with suppress(psycopg.Error):  # A lost connection has been rolled back by its server.
                connection.rollback()
            raise
        finally:
            self._connections.putconn(connection)

    def _begin(self, begin: str) -> Connection:
        """BEGIN doubles as the test of a connection: nothing has been done yet, so it is safe to repeat."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                connection = self._connections.getconn(timeout=min(PATIENCE, 2))
            except PoolTimeout:
                continue
            try:
                connection.execute(begin, prepare=False)
                return connection
            except BaseException as error:
                lost = connection.broken and isinstance(error, psycopg.Error)
                connection.close()
                self._connections.putconn(connection)
                if not lost:
                    raise
        raise PoolTimeout

    def _close(self) -> None:
        if self._key[0] == os.getpid():
            self._connections.close()


def _options(url: PostgresUrl) -> dict[str, Any]:
    # libpq quotes what it can't parse, so its error must not even be the context of ours.
    with suppress(psycopg.Error, UnicodeError):
        return conninfo_to_dict(url.secret)
    raise InputError(MALFORMED_URL)


def _configure(connection: Connection) -> None:
    connection.execute(_SESSION.format(milliseconds=int(WRITERS_PATIENCE * 1000)))
    connection.prepared_max = 500  # Each length of an IN list is a statement of its own.
    migrate.enter(connection)
    if migrate.is_sharded(connection):
        connection.execute(_SHARDED_SESSION)
    dialect.adapt(connection)
