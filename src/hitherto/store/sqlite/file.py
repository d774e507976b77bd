"""Open a SQLite file as a store: create it, make sure that it is ours, and bring its format up to date."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from hitherto.model.errors import StoreError
from hitherto.store import schema
from hitherto.store.sqlite.errors import NOT_A_STORE, code

PATIENCE = 60.0
"""Seconds to wait for another writer."""

_LARGEST_IDLE_LOG = 16 << 20

# Closing any descriptor of a file drops all of the process's POSIX locks on it. So only SQLite opens a
# store, and no thread connects while another is creating the file.
_creating = threading.Lock()


def connect(path: Path | None) -> sqlite3.Connection:
    # `mode=rw` never creates: a store that was deleted must not come back empty and readable by all.
    address = f"{path.as_uri()}?mode=rw" if path else ":memory:"
    return sqlite3.connect(address, PATIENCE, isolation_level=None, check_same_thread=False, uri=True)


def open_writer(path: Path | None) -> sqlite3.Connection:
    """A connection to a store in the present format. A file that is refused has not been written to."""
    if path:
        _create(path)
    connection = connect(path)
    try:
        found = stored_format(connection, path)
        if path:
            _use_log(connection)
        connection.execute("PRAGMA secure_delete = ON")
        if found < schema.FORMAT:
            _migrate(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def stored_format(connection: sqlite3.Connection, path: Path | None) -> int:
    """The file's format, or 0 if it is blank. Raises if it is not one that this version may touch."""
    application, version, has_tables = connection.execute(
        "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != schema.APPLICATION_ID and (application or version or has_tables):
        raise StoreError(
            f"{path} is another program's SQLite file, and was left as it is. Give another path."
        )
    if version > schema.FORMAT:
        raise StoreError(schema.TOO_NEW.format(path, version, schema.FORMAT))
    return int(version)


def _create(path: Path) -> None:
    """Make the file for its owner alone. SQLite gives its -wal and -shm files the same permissions."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _creating, suppress(FileExistsError):
            path.resolve().touch(mode=0o600, exist_ok=False)
        if not path.is_file():
            raise StoreError(f"{path} is not a file. Give a path such as {path.parent / 'memory.db'}.")
        size = path.stat().st_size
        if size == 0:
            path.chmod(0o600)
    except OSError as error:
        cause = "part of its path is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StoreError(f"{path} can't be created: {cause}. Give another path.") from error
    if size == 1:  # SQLite would take it for empty, and write over it.
        raise StoreError(NOT_A_STORE.format(path))


def _use_log(connection: sqlite3.Connection) -> None:
    """Switch to the write-ahead log, under which readers and the writer don't wait for each other."""
    connection.execute(f"PRAGMA journal_size_limit = {_LARGEST_IDLE_LOG}")
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            # When two processes switch at once, SQLite fails one of them without waiting.
            if code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _migrate(connection: sqlite3.Connection, path: Path | None) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Read again under the lock, as another process may have got here first.
        for migration in schema.MIGRATIONS[stored_format(connection, path) :]:
            for statement in _statements(migration.replace(schema.NARROW, "WITHOUT ROWID")):
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {schema.FORMAT}")


def _statements(script: str) -> Iterator[str]:
    """Cut a script up, because `executescript` would commit the open transaction first."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
