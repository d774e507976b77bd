"""Take erased rows off the disk.

`secure_delete` zeroes a row where it lies, but not the copies left behind when its page was split or
rebalanced, and the log keeps whole old pages. So the file is rebuilt, and then the log is emptied.
"""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from hitherto.model.errors import StoreError
from hitherto.model.graph import new_id
from hitherto.store.sqlite.file import connect

READERS_PATIENCE = 10.0
"""Seconds to wait for readers whose snapshot still needs the old pages."""

# No user has the empty name, so this setting belongs to the file.
_MARK = "settings WHERE user_id = '' AND name = 'unscrubbed'"


def mark(connection: sqlite3.Connection) -> None:
    """Note that a scrub is owed. This commits with the erasure, so a crash between the two can't hide it."""
    connection.execute(
        "REPLACE INTO settings (user_id, name, value) VALUES ('', 'unscrubbed', ?)", [new_id()]
    )


def scrub(connection: sqlite3.Connection, path: Path) -> None:
    if owed := connection.execute(f"SELECT value FROM {_MARK}").fetchall():
        connection.execute("VACUUM")
        _empty_log(path)
        # An erasure that came in meanwhile has changed the value, and is still owed its own scrub.
        connection.execute(f"DELETE FROM {_MARK} AND value = ?", owed[0])


def _empty_log(path: Path) -> None:
    deadline = time.monotonic() + READERS_PATIENCE
    with closing(connect(path)) as connection:
        # Writers are held up while a checkpoint waits, so wait in short spells.
        connection.execute("PRAGMA busy_timeout = 250")
        while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            if time.monotonic() > deadline:
                raise StoreError(f"Another process is still reading an older state of {path}.")
            time.sleep(0.05)
