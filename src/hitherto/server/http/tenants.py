"""Many users' memories over one store, as a server holds them."""

from __future__ import annotations

import threading
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from hitherto.memory import components
from hitherto.memory.arguments.ontology import read_ontology
from hitherto.model.errors import StoreError
from hitherto.server.http.tenant import Tenant
from hitherto.store import Store

_PATIENCE = 10
"""Seconds to wait for a turn at Cypher or SPARQL."""


@dataclass(frozen=True, slots=True)
class Room:
    """How much is held for all the users together."""

    users: int = 256
    passages: int = 500_000
    """In their search indexes: about a gigabyte."""
    engines: int = 8
    """Users with worker processes for Cypher or SPARQL."""
    querying: int = 4
    """Users with such a query under way. Each holds one of the store's connections for as long as it runs."""


class Tenants:
    """Keeps the memories that were used last, for their caches. Dropping one loses nothing but warmth."""

    def __init__(
        self,
        store: Store,
        ontology: Path | None = None,
        room: Room | None = None,
        *,
        embedder: str | None = None,
        extractor: str | None = None,
    ) -> None:
        # A bad setting should stop the server, not each request.
        if ontology:
            read_ontology(ontology)
        components.embedder(embedder)
        components.extractor(extractor)
        self._models = embedder, extractor
        self._store, self._ontology, self._room = store, ontology, room or Room()
        self._kept: OrderedDict[str, Tenant] = OrderedDict()
        self._in_use: Counter[str] = Counter()
        self._querying: Counter[str] = Counter()
        self._changed = threading.Condition()
        self._closed = False

    def __len__(self) -> int:
        return len(self._kept)

    @contextmanager
    def memory(self, user: str, *, querying: bool = False) -> Iterator[Tenant]:
        query = Counter([user] if querying else [])
        with self._changed:
            if not self._changed.wait_for(lambda: not querying or self._may_query(user), _PATIENCE):
                raise StoreError("The server is busy with other users' queries. Try again.")
            if self._closed:
                raise StoreError("The server is shutting down. Nothing was changed.")
            self._in_use[user] += 1
            self._querying += query
        try:
            yield self._opened(user)
        finally:
            with self._changed:
                self._in_use -= Counter([user])
                self._querying -= query
                dropped = list(self._drop_surplus())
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
        opened = self._kept.get(user) or Tenant.borrowing(self._store, user, self._ontology, *self._models)
        with self._changed:
            kept = self._kept.setdefault(user, opened)
            self._kept.move_to_end(user)
        if kept is not opened:
            opened.close()
        return kept

    def _may_query(self, user: str) -> bool:
        return user in self._querying or len(self._querying) < self._room.querying

    def _drop_surplus(self) -> Iterator[Tenant]:
        """The stalest go first. The latest stays whatever its size, or it would never be warm."""
        room = self._room
        passages = sum(memory.cached_passages for memory in self._kept.values())
        engines = sum(memory.has_engines for memory in self._kept.values())
        for user, memory in list(self._kept.items())[:-1]:
            crowded = len(self._kept) > room.users or passages > room.passages
            if user not in self._in_use and (crowded or (engines > room.engines and memory.has_engines)):
                passages -= memory.cached_passages
                engines -= memory.has_engines
                yield self._kept.pop(user)
