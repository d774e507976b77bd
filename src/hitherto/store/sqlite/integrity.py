"""Have SQLite read every page of a file, and build its own indexes again where only those are wrong."""

import re
from contextlib import closing
from pathlib import Path

from hitherto.model.errors import StoreError
from hitherto.store.sqlite.errors import DAMAGED, explained
from hitherto.store.sqlite.file import connect

_OF_AN_INDEX = re.compile(r"(?:row \d+ missing from|wrong # of entries in) index ")
_ALL_COMPLAINTS = 2**31 - 1


def indexes_are_whole(path: Path) -> bool:
    """Raises if the damage goes beyond them, since writing to such a file can destroy what is left."""
    with explained(path), closing(connect(path)) as connection:
        found = connection.execute(f"PRAGMA integrity_check({_ALL_COMPLAINTS})")
        complaints = [complaint for (complaint,) in found if complaint != "ok"]
    if not all(map(_OF_AN_INDEX.match, complaints)):
        raise StoreError(DAMAGED.format(path))
    return not complaints


def rebuild_indexes(path: Path) -> None:
    with explained(path), closing(connect(path)) as connection:
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("REINDEX")
