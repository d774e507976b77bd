"""Many users' memories over one store, as a server holds them."""

from __future__ import annotations

import threading
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hitherto.memory.ontology import read_ontology
from hitherto.memory.tenant import Tenant
from hitherto.model.errors import StoreError
from hitherto.store import Store

MOST_USERS = 256
MOST_PASSAGES = 500_000
"""In all the users' search indexes together: about a gigabyte."""


class Tenants:
    """Keeps the memories that were used last, for their caches. Dropping one loses nothing but warmth."""

    def __init__(
        self,
        store: Store,
        ontology: Path | None = None,
        *,
        most_users: int = MOST_USERS,
        most_passages: int = MOST_PASSAGES,
    ) -> None:
        if ontology:
            read_ontology(ontology)  # A bad one should stop the server, not each request.
        self._store, self._ontology = store, ontology
        self._most_users, self._most_passages = most_users, most_passages
        self._kept: OrderedDict[str, Tenant] = OrderedDict()
        self._in_use: Counter[str] = Counter()
        self._changed = threading.Condition()
        self._closed = False

    def __len__(self) -> int:
        return len(self._kept)

    @contextmanager
    def memory(self, user: str) -> Iterator[Tenant]:
        with self._changed:
            if self._closed:
                raise StoreError("The server is shutting down. Nothing was changed.")
            self._in_use[user] += 1
        try:
            yield self._opened(user)
        finally:
            with self._changed:
                self._in_use -= Counter([user])
                dropped = [self._kept.pop(each) for each in self._surplus()]
                self._changed.notify_all()
            for each in dropped:
                each.close()

    def close(self) -> None:
        """Wait for the calls in progress, and take no more."""
        with self._changed:
            self._closed = True
            self._changed.wait_for(lambda: not self._in_use)
            while self._kept:
                self._kept.popitem()[1].close()

    def _opened(self, user: str) -> Tenant:
        # Opening may wait for the store, so other users' calls must not wait for it.
        opened = self._kept.get(user) or Tenant(self._store, user, self._ontology)
        with self._changed:
            kept = self._kept.setdefault(user, opened)
            self._kept.move_to_end(user)
        if kept is not opened:
            opened.close()
        return kept

    def _surplus(self) -> list[str]:
        """The users to drop, stalest first. The latest stays whatever its size, or it would never be warm."""
        surplus: list[str] = []
        passages = sum(memory.cached_passages for memory in self._kept.values())
        for user, memory in list(self._kept.items())[:-1]:
            if len(self._kept) - len(surplus) <= self._most_users and passages <= self._most_passages:
                break
            if user not in self._in_use:
                surplus.append(user)
                passages -= memory.cached_passages
        return surplus
