"""A time limit on a call. A thread can't be stopped from outside, so each statement looks at the clock."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from hitherto.model.errors import HithertoError

_limit: ContextVar[tuple[float, float] | None] = ContextVar("limit", default=None)


class OverdueError(HithertoError):
    """A call ran past its time limit, and was stopped."""


@contextmanager
def within(seconds: float) -> Iterator[None]:
    before = _limit.set((time.monotonic() + seconds, seconds))
    try:
        yield
    finally:
        _limit.reset(before)


def check() -> None:
    if (limit := _limit.get()) and time.monotonic() >= limit[0]:
        raise OverdueError(f"The query was stopped at the limit of {limit[1]:g} seconds. Ask for less.")
