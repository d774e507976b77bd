"""An engine in a process of its own, so that a query that runs away or crashes takes nothing else with it.

The engine is any class that takes no arguments. Arguments and results cross as pickles, and a
`HithertoError` that it raises is raised again here. Its state, the projection, lasts until it is stopped.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
import time
import weakref
from contextlib import suppress
from typing import Any

import psutil

from hitherto.model.errors import HithertoError, QueryError
from hitherto.model.queries import Limits

_POLL_SECONDS = 0.02


class Worker:
    """Serves one call at a time: the owner holds a lock around its calls, as it must for its projection."""

    def __init__(self, engine: str) -> None:
        """`engine` is "module:Class". Only the worker process imports it."""
        self._engine = engine
        self._process: _Process | None = None

    @property
    def running(self) -> bool:
        """False until the first call, and again once the engine's state is lost and must be loaded anew."""
        return self._process is not None and self._process.usable

    def call(self, method: str, *arguments: object, limits: Limits | None = None) -> Any:
        """Call one of the engine's methods. Without limits, as for loading, it may take what it needs."""
        if self._process is None or not self._process.usable:
            self.stop()
            self._process = _Process(self._engine)
            self._stop = weakref.finalize(self, self._process.stop)
        return self._process.call(method, arguments, limits)

    def stop(self) -> None:
        """End the process. A later call starts a new one."""
        if self._process is not None:
            self._stop()
            self._process = None


class _Process:
    def __init__(self, engine: str) -> None:
        self._parent = os.getpid()
        self._verdict: str | None = None
        self._watched: tuple[Limits, float, int] | None = None
        self._changed = threading.Condition()
        # The worker imports from where we do, and (-P) not from a folder that merely is the current one.
        path = os.pathsep.join(filter(None, sys.path))
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", "hitherto.query.host", engine],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": path},
            )
        except OSError as error:
            raise QueryError(f"The query engine's process can't be started: {error}.") from None
        # It tells its id, since on Windows the child is only a launcher for the real interpreter.
        self._usage = psutil.Process(self._exchange(None))
        threading.Thread(target=self._watch, name="hitherto-query-limits", daemon=True).start()

    @property
    def usable(self) -> bool:
        return self._parent == os.getpid() and self._verdict is None and self._child.poll() is None

    def call(self, method: str, arguments: tuple[object, ...], limits: Limits | None) -> Any:
        request = pickle.dumps((method, arguments, limits and limits.seconds), pickle.HIGHEST_PROTOCOL)
        if limits is None:
            return self._exchange(request)
        with self._changed:
            ceiling = self._resident() + (limits.megabytes << 20)
            self._watched = (limits, time.monotonic() + limits.seconds, ceiling)
            self._changed.notify()
        try:
            return self._exchange(request)
        finally:
            with self._changed:
                self._watched = None

    def stop(self) -> None:
        if self._parent != os.getpid():
            return  # a fork, and the worker is still its parent's
        self._kill("The memory was closed while the query ran.")
        self._child.wait()
        for pipe in filter(None, (self._child.stdin, self._child.stdout)):
            with suppress(OSError):
                pipe.close()

    def _exchange(self, request: bytes | None) -> Any:
        assert self._child.stdin and self._child.stdout
        try:
            if request:
                self._child.stdin.write(request)
                self._child.stdin.flush()
            reply, sound = pickle.load(self._child.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            self._kill("The query crashed its engine. Try a simpler one.")
            self.stop()
            raise QueryError(f"{self._verdict} Nothing was changed.") from None
        except BaseException:
            # Such as Ctrl-C. The reply would otherwise be taken for that of the next call.
            self.stop()
            raise
        if not sound:
            self.stop()
        if isinstance(reply, HithertoError):
            raise reply
        return reply

    def _watch(self) -> None:
        with self._changed:
            while self._verdict is None:
                self._changed.wait(_POLL_SECONDS if self._watched else None)
                if self._watched and (verdict := self._judge(*self._watched)):
                    self._kill(verdict)

    def _judge(self, limits: Limits, deadline: float, ceiling: int) -> str | None:
        if time.monotonic() > deadline:
            return f"The query was stopped after {limits.seconds:g} s. Narrow it, or raise `timeout`."
        if self._resident() > ceiling:
            return f"The query was stopped at {limits.megabytes:,} MB of memory. Narrow it."
        return None

    def _resident(self) -> int:
        try:
            return self._usage.memory_info().rss
        except psutil.Error:
            return 0

    def _kill(self, verdict: str) -> None:
        with self._changed:
            self._verdict = self._verdict or verdict
            self._child.kill()
            self._changed.notify()
