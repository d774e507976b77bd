"""Before the turn and after it: the one implementation behind the provider, middleware and tools modes.

A turn runs from a user's prompt, through any number of tool calls, to the model's reply.
"""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

from anyio import to_thread

from hitherto.agents import capture, failures
from hitherto.agents.background import Errands
from hitherto.agents.transcript import Call, Message
from hitherto.agents.transport import Link
from hitherto.model.notes import Write

T = TypeVar("T")

_LOG = logging.getLogger("hitherto.agents")


class Turn:
    """No call raises or waits past the time-out, and however much goes wrong, one warning is logged."""

    def __init__(self, errands: Errands, prompt: str, *, kept: bool = False) -> None:
        self._errands, self._prompt, self._kept = errands, prompt, kept
        self._context: str | None = None
        self._calls: dict[str, tuple[str, Call]] = {}
        self._results: dict[str, Message] = {}
        self._writes: list[Future[None]] = []
        self._finished = False
        self._slow = False
        self._warned = threading.Lock()

    def goes_on_with(self, prompt: str, since: Sequence[Message]) -> bool:
        """A request that leaves its history with the provider has no prompt, but only the calls' results."""
        if not since or self._finished or prompt not in ("", self._prompt):
            return False
        answered = {message.answers for message in since} - {None}
        return not answered or not answered.isdisjoint(self._calls)

    def context(self) -> str:
        """Read once: each step of a tool loop gets the same text, which keeps the provider's cache valid."""
        if self._context is None:
            self._context = self.read(self._recalled) or ""
        return self._context

    async def async_context(self) -> str:
        return await to_thread.run_sync(self.context, abandon_on_cancel=True)

    def note(self, messages: Iterable[Message]) -> None:
        """Take in tool calls and results. What is seen twice counts once."""
        for message in messages:
            for place, call in enumerate(message.calls):
                self._calls[call.id] = ("" if place else message.text, call)
            if message.answers is not None:
                self._results.setdefault(message.answers, message)

    def answered(self, messages: Iterable[Message] = ()) -> None:
        """Keep the prompt now that the model has responded. A request that fails is often sent again."""
        self.note(messages)
        if not self._kept:
            self._kept = True
            self._write(lambda: capture.message(self._prompt, "user", self._errands.session))

    def keep(self, said: str, **metadata: object) -> None:
        """Start to write something that the model said. `settle` waits for it."""
        self.answered()
        self._write(lambda: capture.message(said, "assistant", self._errands.session, metadata))

    def finish(self, reply: str, *, interrupted: bool = False) -> None:
        if not self._finished:
            self.keep(reply, **({"interrupted": True} if interrupted else {}))
            self._close(reply, success=not interrupted)

    def fail(self, error: BaseException) -> None:
        """There is no reply, but the tools that ran on the way, or were running, are worth knowing of."""
        if not self._finished:
            outcome = f"Failed with {type(error).__name__}."
            self.note(Message("tool", outcome, answers=id, failed=True) for id in list(self._calls))
            self._close(outcome, success=False)

    def settle(self) -> bool:
        """Wait for this turn's writes, unless memory has been slow already. True if all of them were made."""
        writes = self._writes.copy()
        try:
            for write in reversed(writes):  # They are made in order, so only the last is waited for.
                write.result(0 if self._slow else self._errands.timeout)
        except Exception as error:
            self.warn(error)
            return False
        return True

    async def async_settle(self) -> None:
        await to_thread.run_sync(self.settle, abandon_on_cancel=True)

    def read(self, work: Callable[[Link], T]) -> T | None:
        with self.excused():
            return self._errands.read(work).result(self._errands.timeout)
        return None

    @contextmanager
    def excused(self) -> Iterator[None]:
        """Also for reading a provider's or a framework's objects, whose shapes change under us."""
        try:
            yield
        except Exception as error:
            self.warn(error)

    def warn(self, error: BaseException) -> None:
        self._slow |= isinstance(error, TimeoutError)
        if self._warned.acquire(blocking=False):
            _LOG.warning("%s", failures.warning(error))

    def _write(self, writes: Callable[[], Sequence[Write]]) -> None:
        self._writes.append(writing := self._errands.write(writes))
        # Nobody may be waiting for it any more.
        writing.add_done_callback(self._check)

    def _check(self, written: Future[None]) -> None:
        with self.excused():
            written.result()

    def _recalled(self, link: Link) -> str:
        asked = {"query": capture.query(self._prompt), "session": self._errands.session}
        return str(link.call("context", **asked, budget=self._errands.budget)["context"])

    def _close(self, outcome: str, *, success: bool) -> None:
        self._finished = True
        if steps := [(*self._calls[id], self._results[id]) for id in self._calls if id in self._results]:
            session = self._errands.session
            self._write(lambda: capture.trace(self._prompt, steps, session, outcome, success=success))
        self._calls, self._results = {}, {}
