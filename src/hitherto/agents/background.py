"""Reads and writes, run on other threads so that the agent can stop waiting for them."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

from hitherto.agents.delivery import deliver
from hitherto.agents.transport import Link, Local
from hitherto.model.errors import StoreError
from hitherto.model.notes import Write
from hitherto.store.outbox import Outbox

T = TypeVar("T")

_MOST_AT_ONCE = 200


class Errands:
    """Nothing here raises: a failure is in the future that is returned.

    Each errand has a thread of its own. A pool could deadlock, as the garbage collector may end an abandoned
    stream, and so ask for a write, while the pool's lock is held.
    """

    def __init__(
        self, link: Link, outbox: Outbox | None, session: str | None, budget: int, timeout: float
    ) -> None:
        self._link, self._outbox = link, outbox
        self.session, self.budget, self.timeout = session, budget, timeout
        self._running: set[threading.Thread] = set()
        self._last_write: Future[None] | None = None
        self._ordering = threading.RLock()
        self._closed = False

    def read(self, work: Callable[[Link], T]) -> Future[T]:
        return self._started(lambda: work(self._link))

    def write(self, writes: Callable[[], Sequence[Write]]) -> Future[None]:
        """In order, so that a reply is never stored before its prompt. A read is never in the way."""

        def in_turn() -> None:
            made = writes()  # here, since redacting a long text takes time
            if previous:
                previous.exception()
            self._deliver(made)

        with self._ordering:
            previous = self._last_write
            self._last_write = writing = self._started(in_turn)
        return writing

    def close(self) -> None:
        self._closed = True
        for thread in self._running.copy():
            thread.join()
        if isinstance(self._link, Local):
            self._link.close()

    def _deliver(self, writes: Sequence[Write]) -> None:
        if self._outbox:
            with suppress(OSError, StoreError):  # What can't wait on this disk can still be sent.
                self._outbox.put(writes)
                writes = ()
            deliver(self._outbox, self._link)
        for write in writes:
            self._link.call(write.call, **write.arguments)

    def _started(self, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
            finally:
                self._running.discard(thread)

        thread = threading.Thread(target=run, name="hitherto", daemon=False)
        try:
            if self._closed:
                raise StoreError("This AgentMemory has been closed.")
            if len(self._running) >= _MOST_AT_ONCE:
                raise StoreError(f"{_MOST_AT_ONCE} calls are waiting for the store already.")
            self._running.add(thread)
            thread.start()
        except (StoreError, RuntimeError) as error:
            self._running.discard(thread)
            future.set_exception(error)
        return future
