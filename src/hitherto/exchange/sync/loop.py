"""Bring a server up to date, once or for as long as the caller listens."""

import hashlib
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from hitherto.exchange.sync.target import Target, UnreachableError
from hitherto.model.results.core import Result
from hitherto.query.following import changed_since, position_of
from hitherto.store import Store
from hitherto.store.unit_of_work import Tables

_POLL_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 30.0


@dataclass(frozen=True, slots=True)
class Synced(Result):
    server: str
    revision: int
    changes: int
    """How many items were written or removed there."""


def sync(store: Store, user: str, target: Target[Any]) -> Synced:
    """One round. The position is marked last, so a round that is cut short is made good by the next."""
    with store.read(user) as graph:
        owner = _owner(graph)
    known = target.position(owner)
    # No transaction is open while the server is spoken to, since `forget` would have to wait for it.
    with store.read(user) as graph:
        position, changed = position_of(graph), changed_since(graph, known)
        if not position.revision or changed == {} or _owner(graph) != owner:
            return Synced(target.name, known.revision if known else 0, 0)
        update = target.read(graph, changed)
    changes = sum(target.write(owner, update))
    target.mark(owner, position)
    return Synced(target.name, position.revision, changes)


def follow(
    store: Store, user: str, target: Target[Any], sleep: Callable[[float], None] = time.sleep
) -> Iterator[Synced | UnreachableError]:
    """Each round's outcome, without end. A server that is down is tried again, less and less often."""
    pause = _POLL_SECONDS
    while True:
        try:
            outcome: Synced | UnreachableError = sync(store, user, target)
            pause = _POLL_SECONDS
        except UnreachableError as error:
            outcome, pause = error, min(2 * pause, _LONGEST_PAUSE_SECONDS)
        yield outcome
        sleep(pause)


def _owner(graph: Tables) -> str:
    """Two stores may each have a user called "default", so the time of the first commit is part of it."""
    transaction = graph.transaction
    identity = f"{transaction.user}\0{transaction.revised_at(1)}"
    return hashlib.blake2b(identity.encode(), digest_size=8).hexdigest()
