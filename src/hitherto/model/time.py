"""Moments, and the two of them that choose which facts a reader sees."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from hitherto.model.errors import InputError

When = str | date | datetime


def now() -> datetime:
    # Before 3.13, Python's clock on Windows moves every 16 ms. Writes within one tick would be put in the
    # wrong order, or in the future of the read that follows them.
    if sys.platform == "win32" and sys.version_info < (3, 13):
        import ctypes

        ticks = ctypes.c_uint64()  # of 100 ns
        ctypes.windll.kernel32.GetSystemTimePreciseAsFileTime(ctypes.pointer(ticks))
        return datetime(1601, 1, 1, tzinfo=UTC) + timedelta(microseconds=ticks.value // 10)
    return datetime.now(UTC)


def moment(value: When, argument: str) -> datetime:
    """Read an ISO string, a date or a datetime as a moment in UTC. One without a zone is UTC."""
    try:
        parsed = datetime.fromisoformat(value.strip()) if isinstance(value, str) else value
        if not isinstance(parsed, datetime):
            parsed = datetime.combine(parsed, time())
        return parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"`{argument}` must be an ISO date or time such as 2026-03-01 or 2026-03-01T09:30:00Z, "
            f"not {value!r:.60}."
        ) from None


def iso(at: datetime) -> str:
    """With Z for UTC."""
    return at.isoformat().replace("+00:00", "Z")


def optional_moment(value: When | None, argument: str) -> datetime | None:
    return None if value is None else moment(value, argument)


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
        return self.as_of or self.known_at or now()


@dataclass(frozen=True, slots=True)
class Outlook:
    """What a Cypher query sees."""

    view: View
    history: bool = False
    """Also what has ended, or is yet to begin."""


PRESENT = Outlook(View())
