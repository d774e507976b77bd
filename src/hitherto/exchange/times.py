"""Dates as people and programs spell them. One that could be read in two ways is refused."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime

from dateutil import parser

from hitherto.model.errors import InputError
from hitherto.model.time import zoned

ORDERS = ("dmy", "mdy")
_NUMERIC = re.compile(r"(\d{1,2})([-/. ]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?!\d)")
_EPOCH = re.compile(r"\d{9,13}(\.\d+)?")
_LATEST_SECONDS = 1e11
"""A count since 1970 that is greater is one of milliseconds."""
_DEFAULTS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 1, 1, tzinfo=UTC))


def order_of(dates: Iterable[str]) -> str | None:
    """Whether these put the day or the month first, if some show it and none disagrees."""
    orders = {_shown_by(found) for date in dates if (found := _NUMERIC.match(date.strip()))} - {None}
    return orders.pop() if len(orders) == 1 else None


def read_time(value: object, order: str | None = None) -> datetime | None:
    """With the UTC offset that it was written in."""
    if value is None or not (text := str(value).strip()):
        return None
    with suppress(InputError):
        return zoned(text, "time")
    if numeric := _NUMERIC.match(text):
        order = _shown_by(numeric) or order or ("dmy" if numeric[2] == "." else None)
        if order is None and int(numeric[1]) != int(numeric[3]):
            raise InputError(
                f"{text!r:.60} may have the day or the month first. Set `dates` to dmy or mdy, "
                "or write it like 2026-03-01."
            )
    with suppress(ValueError, OverflowError, OSError):
        if _EPOCH.fullmatch(text):
            count = float(text)
            return datetime.fromtimestamp(count / 1000 if count > _LATEST_SECONDS else count, UTC)
        # The parser takes what a text lacks from a default, so a text without a year gives two results.
        first, second = (
            parser.parse(text, default=default, dayfirst=bool(numeric) and order == "dmy", tzinfos=_zone)
            for default in _DEFAULTS
        )
        if first == second and not (text.replace(".", "").isdigit() and not numeric and len(text) != 4):
            return zoned(first, "time")
    raise InputError(f"{text!r:.60} can't be read as a date. Write it like 2026-03-01 or 2026-03-01T09:30Z.")


def _shown_by(numeric: re.Match[str]) -> str | None:
    return "dmy" if int(numeric[1]) > 12 else "mdy" if int(numeric[3]) > 12 else None


def _zone(name: str | None, offset: int | None) -> int:
    if name and offset is None:
        raise ValueError(name)  # CST is in Chicago, and in Shanghai.
    return offset or 0
