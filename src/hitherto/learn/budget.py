"""A time budget for running the models, for callers that have a time-out of their own.

Unlike `store.deadline`, it fails no call: the text is kept, and the work that doesn't fit stays pending.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

_end: ContextVar[float | None] = ContextVar("end", default=None)


class OutOfTimeError(Exception):
    """Ends the work on one text. It never leaves `learn`."""


@contextmanager
def within(seconds: float) -> Iterator[None]:
    before = _end.set(monotonic() + seconds)
    try:
        yield
    finally:
        _end.reset(before)


def is_set() -> bool:
    return _end.get() is not None


def is_spent() -> bool:
    return (end := _end.get()) is not None and monotonic() >= end


def check() -> None:
    if is_spent():
        raise OutOfTimeError
