"""The store on one machine: a SQLite file in WAL mode, shared by threads and processes."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hitherto.model.errors import StoreError
from hitherto.store.protocol import Store
from hitherto.store.sqlite import scrub as sqlite_scrub
from hitherto.store.sqlite.errors import explained
from hitherto.store.sqlite.file import connect, open_writer, stored_format
from hitherto.store.transaction import Transaction
from hitherto.store.unit_of_work import Tables


class _RolledBack(Exception):
    """Ends a dry run."""


class SqliteStore(Store):
    """Threads take turns at one writing connection, and each read borrows a connection of its own.

    With no path the store lives in that one connection, so reads take turns as well.
    """

    def __init__(self, path: Path | None) -> None:
        self.location = self._path = path
        self._name = str(path or "The in-memory store")
        self._closed = False
        self._turn = threading.RLock()
        self._pool = threading.Lock()
        self._idle: list[sqlite3.Connection] = []
        with explained(self._name):
            self._writer = open_writer(path)

    @contextmanager
    def read(self, user: str) -> Iterator[Tables]:
        with self._reading() if self._path else self._writing() as connection:
            if connection.in_transaction:  # In memory, inside another of this thread's transactions.
                yield Tables(Transaction(connection, user))
                return
            with connection:
                connection.execute("BEGIN")
                yield Tables(Transaction(connection, user))

    @contextmanager
    def write(self, user: str, *, durable: bool = True) -> Iterator[Tables]:
        with self._writing() as connection:
            connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            with connection:
                # A transaction that took the lock only at its first write could not wait for it.
                connection.execute("BEGIN IMMEDIATE")
                stored_format(connection, self._path)  # A newer version may have migrated the file.
                graph = Tables(Transaction(connection, user))
                yield graph
                graph.transaction.seal()

    @contextmanager
    def erase(self, user: str, *, dry_run: bool = False) -> Iterator[Tables]:
        with suppress(_RolledBack), self.write(user) as graph:
            before = self._writer.total_changes
            yield graph
            if dry_run:
                raise _RolledBack
            if self._path and self._writer.total_changes > before:
                sqlite_scrub.mark(self._writer)

    def scrub(self) -> None:
        """Rid the file and its log of all that was erased, by this process or by one that was cut short."""
        if self._path:
            with self._writing() as connection:
                sqlite_scrub.scrub(connection, self._path)

    def close(self) -> None:
        """Wait for the write in progress, if any. A read in progress finishes by itself."""
        with self._turn, self._pool:
            self._closed = True
            while self._idle:
                self._idle.pop().close()
            self._writer.close()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._turn, explained(self._name):
            self._check_open()
            yield self._writer

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with explained(self._name):
            with self._pool:
                self._check_open()
                connection = self._idle.pop() if self._idle else self._new_reader()
            try:
                yield connection
            finally:
                with self._pool:
                    if self._closed:
                        connection.close()
                    else:
                        self._idle.append(connection)

    def _new_reader(self) -> sqlite3.Connection:
        connection = connect(self._path)
        connection.execute("PRAGMA query_only = ON")
        return connection

    def _check_open(self) -> None:
        if self._closed:
            raise StoreError(f"{self._name} has been closed. Open a new Memory to use it again.")
