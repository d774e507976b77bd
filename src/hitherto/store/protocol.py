"""What every back end promises. `tests/store/test_store.py` holds each of them to it."""

from contextlib import AbstractContextManager
from typing import Protocol

from hitherto.store.location import Location
from hitherto.store.unit_of_work import Tables


class Store(Protocol):
    """Any number of users' graphs. Threads may share one."""

    location: Location

    def read(self, user: str) -> AbstractContextManager[Tables]:
        """One consistent snapshot of a user's graph."""

    def write(self, user: str, *, durable: bool = True) -> AbstractContextManager[Tables]:
        """The one commit path: all of the block's changes and their revision, or nothing.

        One user's writers take turns, across processes. A write that is not `durable` survives a crash of
        this process, but perhaps not one of the machine or the server that holds the store.
        """

    def erase(self, user: str, *, dry_run: bool = False) -> AbstractContextManager[Tables]:
        """A write whose deleted rows should also leave the disk, which the next `scrub` sees to."""

    def scrub(self) -> None:
        """Rid the disk of what was erased, as far as the back end can."""

    def close(self) -> None:
        """Let go of the store. A transaction in progress still finishes."""
