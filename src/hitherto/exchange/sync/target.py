"""What `sync` needs of a server, and which server a URL names."""

from collections.abc import Iterator
from pkgutil import resolve_name
from typing import Any, Protocol, TypeVar

from hitherto.model.errors import HithertoError, InputError
from hitherto.query.following import Changed, Position
from hitherto.store.unit_of_work import Tables

Update = TypeVar("Update")

# By the URL's scheme. Each class takes the URL, and connects only when it is first used.
_NEO4J = [scheme + security for scheme in ("bolt", "neo4j") for security in ("", "+s", "+ssc")]
_TARGETS = {
    **dict.fromkeys(_NEO4J, "hitherto.exchange.sync.neo4j:Neo4j"),
    **dict.fromkeys(("http", "https"), "hitherto.exchange.sync.sparql:Endpoint"),
}


class SyncError(HithertoError):
    """The server refuses the login or a write. Trying again won't help."""


class UnreachableError(SyncError):
    """The server is down or busy for now."""


class Target(Protocol[Update]):
    """A server. `owner` marks all that one memory writes there, and nothing without the mark is touched."""

    @property
    def name(self) -> str:
        """Its URL without the login, for messages."""

    def position(self, owner: str) -> Position | None:
        """What `mark` was last given. The server keeps it, so one that is emptied is filled again."""

    def read(self, graph: Tables, changed: Changed | None) -> Update:
        """What the server must be told about these ids, or about everything. It sends nothing."""

    def write(self, owner: str, update: Update) -> Iterator[int]:
        """Send it in batches that are safe to repeat, and yield how many items each wrote or removed.

        An update about everything also removes what the owner wrote before and no longer has.
        """

    def mark(self, owner: str, position: Position) -> None: ...

    def close(self) -> None: ...


def open_target(url: str) -> Target[Any]:
    scheme, found, _ = url.partition("://")
    if not found or scheme.lower() not in _TARGETS:
        # The URL is left out of the message, as it may hold a password.
        known = ", ".join(f"{each}://" for each in _TARGETS if "+" not in each)
        raise InputError(f"The server's URL must start with one of {known}.")
    target: Target[Any] = resolve_name(_TARGETS[scheme.lower()])(url)
    return target
