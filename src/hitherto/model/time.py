"""Moments, their zones, and the two of them that choose which facts a reader sees."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from hitherto.model.errors import InputError

When = str | date | datetime

_callers_zone: ContextVar[tzinfo | None] = ContextVar("callers_zone", default=None)
"""None is this machine's."""


def now() -> datetime:
    # Before 3.13, Python's clock on Windows moves every 16 ms. Writes within one tick would be put in the
    # wrong order, or in the future of the read that follows them.
    if sys.platform == "win32" and sys.version_info < (3, 13):
        import ctypes

        ticks = ctypes.c_uint64()  # of 100 ns
        ctypes.windll.kernel32.GetSystemTimePreciseAsFileTime(ctypes.pointer(ticks))
        return datetime(1601, 1, 1, tzinfo=UTC) + timedelta(microseconds=ticks.value // 10)
    return datetime.now(UTC)


def local(at: datetime) -> datetime:
    """The moment in the zone of a caller who named none."""
    try:
        return at.astimezone(_callers_zone.get())
    except (ValueError, OverflowError, OSError):  # The system knows no offset for so distant a year.
        return at


@contextmanager
def remote_caller() -> Iterator[None]:
    """This machine's zone says nothing of theirs, so UTC stands in for it."""
    before = _callers_zone.set(UTC)
    try:
        yield
    finally:
        _callers_zone.reset(before)


def zoned(value: When, argument: str, zone: tzinfo = UTC) -> datetime:
    """Read an ISO string, a date or a datetime, and keep its UTC offset. One without is in `zone`."""
    try:
        parsed = datetime.fromisoformat(value.strip()) if isinstance(value, str) else value
        if not isinstance(parsed, datetime):
            parsed = datetime.combine(parsed, time())
        offset = parsed.utcoffset()
        parsed = parsed.replace(tzinfo=zone if offset is None else timezone(offset))
        return parsed.astimezone(UTC).astimezone(parsed.tzinfo)  # It must be on the calendar in UTC too.
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"`{argument}` must be an ISO date or time such as 2026-03-01 or 2026-03-01T09:30:00Z, "
            f"not {value!r:.60}."
        ) from None


def moment(value: When, argument: str) -> datetime:
    """As `zoned`, but in UTC."""
    return zoned(value, argument).astimezone(UTC)


def iso(at: datetime) -> str:
    """With Z for UTC."""
    return at.isoformat().replace("+00:00", "Z")


def optional_moment(value: When | None, argument: str) -> datetime | None:
    return None if value is None else moment(value, argument)


def optional_zoned(value: When | None, argument: str) -> datetime | None:
    return None if value is None else zoned(value, argument)


@dataclass(frozen=True, slots=True)
class Period:
    """From `start` up to, but without, `end`."""

    start: datetime
    end: datetime


@dataclass(frozen=True, slots=True)
class View:
    """What was true at `as_of`, by what we believed at `known_at`. Each is the present if left out."""

    as_of: datetime | None = None
    known_at: datetime | None = None

    @property
    def moment(self) -> datetime:
        return (self.as_of or self.known_at or now()).astimezone(UTC)

    @property
    def local_moment(self) -> datetime:
        """`moment` in the asker's zone, which says what day a question's "yesterday" is."""
        return self.as_of or local(self.moment)


@dataclass(frozen=True, slots=True)
class Outlook:
    """What a Cypher query sees."""

    view: View
    history: bool = False
    """Also what has ended, or is yet to begin."""


PRESENT = Outlook(View())
