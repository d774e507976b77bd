"""The store on one machine: a SQLite file in WAL mode, shared by threads and processes."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hitherto.store.graph import Graph
from hitherto.store.schema import APPLICATION_ID, MIGRATIONS
from hitherto.store.transaction import Transaction


class Store:
    def __init__(self, path: Path | None) -> None:
        self._lock = threading.RLock()
        self._connection = sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)
        self._connection.execute("PRAGMA journal_mode = WAL")
        if not self._connection.execute("PRAGMA user_version").fetchone()[0]:
            self._connection.executescript(
                f"{MIGRATIONS[0]} PRAGMA user_version = 1; PRAGMA application_id = {APPLICATION_ID};"
            )

    @contextmanager
    def read(self, user: str) -> Iterator[Graph]:
        """One consistent snapshot of a user's graph."""
        with self.write(user) as graph:
            yield graph

    @contextmanager
    def write(self, user: str, *, durable: bool = True) -> Iterator[Graph]:
        """The one commit path: all of the block's changes and their revision, or nothing."""
        with self._lock, self._connection:
            self._connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self._connection.execute("BEGIN IMMEDIATE")
            graph = Graph(Transaction(self._connection, user))
            yield graph
            graph.transaction.seal()

    def close(self) -> None:
        self._connection.close()
