"""SQLite's failures, each as one line that names the cause and the way out."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from hitherto.model.errors import StoreError

NOT_A_STORE = "{} is not a hitherto store, and was left as it is. Give another path."
DAMAGED = "{} is damaged. Restore a backup, or salvage it with sqlite3's `.recover`."

_LOCKED = (
    "{} is locked: another process has been writing to it for too long. Try again when that has finished."
)
# SQLite gives those two files the store's permissions, and leaves them behind when it can't write.
_READ_ONLY = "{}, its -wal or -shm file, or its folder is read-only. Make them all writable."
_EXPLANATIONS = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_PROTOCOL: _LOCKED,
    sqlite3.SQLITE_NOTADB: NOT_A_STORE,
    sqlite3.SQLITE_FULL: "The disk that holds {} is full. Free some space and try again.",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "{} can't be opened. Check that you may read and write both it and its folder.",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_IOERR: "{} can't be read or written. Check that its disk is there and has room.",
}


def code(error: sqlite3.Error) -> int:
    """The primary result code. The higher bytes only refine it."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


@contextmanager
def explained(store: object) -> Iterator[None]:
    try:
        yield
    except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
        raise  # These are bugs, and their traceback is what the report needs.
    except sqlite3.DatabaseError as error:
        if explanation := _EXPLANATIONS.get(code(error)):
            raise StoreError(explanation.format(store)) from error
        raise StoreError(f"{store} can't be used: {error}. It may have been altered by hand.") from error
