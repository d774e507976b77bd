"""A connection to Neo4j through its official driver, whose failures become ours."""

import logging
import os
from typing import Any
from urllib.parse import unquote, urlsplit

from hitherto.exchange.sync.target import SyncError, UnreachableError
from hitherto.model.errors import InputError

try:
    import neo4j
    from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError
except ImportError:
    raise SyncError('Syncing with Neo4j needs its driver: pip install ".[neo4j]"') from None

_SECONDS_TO_CONNECT = 15
_MALFORMED = (
    "The server's URL can't be read, and is not shown since it may hold a password. Its form is "
    "bolt://user:password@host:port/database, with any @ / ? # or % in a part percent-encoded."
)

# It would otherwise print each failure that it also raises.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Connection:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            if not parts.hostname or parts.port == 0 or parts.query or parts.fragment or "@" in parts.path:
                raise InputError(_MALFORMED)
            server = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
            user = unquote(parts.username or "") or _setting("NEO4J_USERNAME", "NEO4J_USER") or "neo4j"
            password = unquote(parts.password or "") or _setting("HITHERTO_SYNC_PASSWORD", "NEO4J_PASSWORD")
            self._driver = neo4j.GraphDatabase.driver(
                server,
                auth=(user, password) if password else None,
                connection_timeout=_SECONDS_TO_CONNECT,
                connection_acquisition_timeout=_SECONDS_TO_CONNECT,
                telemetry_disabled=True,
            )
        except (ValueError, ConfigurationError):
            raise InputError(_MALFORMED) from None
        self._database = unquote(parts.path.strip("/")) or None
        # In a cluster, each query must see what the one before it wrote.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        self.name = server + parts.path.rstrip("/")

    def run(self, query: str, **parameters: object) -> list[Any]:
        """One transaction. It is never retried, since it may have committed: the next round looks first."""
        try:
            with self._driver.session(database=self._database, bookmark_manager=self._bookmarks) as session:
                return session.run(query, parameters).values()
        except AuthError:
            raise SyncError(
                f"{self.name} refuses the login. Set NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None
        except Neo4jError as error:
            kind = UnreachableError if error.is_retryable() else SyncError
            old = " Neo4j 5.26 or later is needed." if (error.code or "").endswith("SyntaxError") else ""
            raise kind(f"{self.name} says: {error.message or error.code:.300}{old}") from None
        except (DriverError, OSError, ValueError):
            raise UnreachableError(f"{self.name} can't be reached, or is no Neo4j server.") from None

    def close(self) -> None:
        self._driver.close()


def _setting(*names: str) -> str | None:
    return next(filter(None, map(os.environ.get, names)), None)
