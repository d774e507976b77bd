"""The one place that chooses a back end."""

from pathlib import Path

from hitherto.store.protocol import Store
from hitherto.store.sqlite import SqliteStore


def open_store(location: Path | None) -> Store:
    """The store in a file, or with None a new one that lives only in this process."""
    return SqliteStore(location)
