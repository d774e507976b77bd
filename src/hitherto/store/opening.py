"""The one place that chooses a back end."""

from importlib.util import find_spec

from hitherto.model.errors import StoreError
from hitherto.store.location import Location, PostgresUrl
from hitherto.store.protocol import Store
from hitherto.store.sqlite.store import SqliteStore


def open_store(location: Location) -> Store:
    """The store in a file or a database, or with None a new one that lives only in this process."""
    if not isinstance(location, PostgresUrl):
        return SqliteStore(location)
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise StoreError(
            "PostgreSQL needs hitherto's `postgres` extra, which is not installed. "
            'In hitherto\'s source folder, run: pip install ".[postgres]"'
        )
    from hitherto.store.postgres.store import PostgresStore

    return PostgresStore(location)
