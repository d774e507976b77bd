"""Dates in English text, read against the moment when it was said, and in that moment's zone."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

from dateutil.relativedelta import relativedelta

from hitherto.model.time import Period

Unit = Literal["day", "weekend", "week", "month", "season", "year"]

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}  # northern, by first month
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_VAGUE_COUNTS = {"a": 1, "an": 1, "a couple of": 2, "a couple": 2, "a few": 3, "few": 3, "several": 4}
_SHIFTS = {"last": -1, "this past": -1, "this": 0, "next": 1, "this coming": 1}
_LENGTHS = {
    "day": relativedelta(days=1),
    "weekend": relativedelta(days=2),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "season": relativedelta(months=3),
    "year": relativedelta(years=1),
}
_THIRDS = {"early": 0, "start of": 0, "beginning of": 0, "mid": 1, "middle of": 1, "late": 2, "end of": 2}
_THIRD = re.compile(rf"\b({'|'.join(_THIRDS)})[ -](?={'|'.join(MONTHS)})", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Date:
    """A stretch of the calendar, and the characters of the text that name it."""

    start: datetime
    unit: Unit
    span: tuple[int, int] = (0, 0)

    @property
    def period(self) -> Period:
        return Period(self.start, self.start + _LENGTHS[self.unit])

    def __str__(self) -> str:
        """ISO 8601, as exact as the text was: 2024, 2024-03 or 2024-03-09."""
        return self.start.date().isoformat()[: {"year": 4, "season": 7, "month": 7}.get(self.unit, 10)]


Reader = Callable[[re.Match[str], datetime, bool], Date | None]
_READERS: list[tuple[re.Pattern[str], Reader]] = []

_PARTS = {
    "month": rf"(?P<month>{'|'.join(MONTHS)}|sept|{'|'.join(month[:3] for month in MONTHS)})\.?",
    "full_month": rf"(?P<month>{'|'.join(MONTHS)})",
    "weekday": rf"(?P<weekday>{'|'.join(WEEKDAYS)}|tues|thurs|fri)",
    "day": r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?",
    "year": r"(?P<year>1\d\d\d|20\d\d)",
    "shift": rf"(?P<shift>{'|'.join(sorted(_SHIFTS, key=len, reverse=True))})",
    "count": rf"(?P<count>\d\d?\d?|{'|'.join((*_COUNTS, *sorted(_VAGUE_COUNTS, key=len, reverse=True)))})",
    "unit": r"(?P<unit>day|weekend|week|month|year)s?",
}
_AFTER_PREPOSITION = "(?:{})".format(
    "|".join(
        rf"(?<=\b{word} )" for word in ("in", "since", "from", "until", "till", "to", "of", "by", "during")
    )
)


def _reads(*patterns: str) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        for pattern in patterns:
            _READERS.append(
                (re.compile(rf"(?<![\w/.-]){pattern.format(**_PARTS)}(?![\w/]|-\d)", re.I), reader)
            )
        return reader

    return register


def find(text: str, at: datetime, *, future: bool = False) -> list[Date]:
    """The dates in a text, left to right. A bare "Friday" or "March" is the last one, or else the next."""
    today = at.replace(hour=0, minute=0, second=0, microsecond=0)
    found: list[Date] = []
    for pattern, reader in _READERS:
        for match in pattern.finditer(text):
            if any(match.start() < date.span[1] and date.span[0] < match.end() for date in found):
                continue
            try:
                if (date := reader(match, today, future)) and _is_in_range(date):
                    found.append(Date(date.start, date.unit, match.span()))
            except (ValueError, OverflowError):
                continue  # no such day, like 31 February
    return sorted(found, key=lambda date: date.span)


def _is_in_range(date: Date) -> bool:
    """Raises if either end is off the calendar, in its own zone or in UTC."""
    return date.start.astimezone(UTC) < date.period.end.astimezone(UTC)


def periods(text: str, at: datetime) -> list[Period]:
    """As `find`, but "late April" is the last third of that month."""
    return [_narrowed(date, text) for date in find(text, at)]


def _narrowed(date: Date, text: str) -> Period:
    near = _THIRD.search(text, max(date.span[0] - len("beginning of "), 0), date.span[1])
    if near is None or date.unit != "month":
        return date.period
    third = _THIRDS[near[1].lower()]
    start = date.start + timedelta(days=10 * third)
    return Period(start, date.period.end if third == 2 else start + timedelta(days=10))


@_reads(r"{year}-(?P<number>\d\d)-(?P<day>\d\d)")
def _iso(match: re.Match[str], today: datetime, future: bool) -> Date:
    """2026-03-09"""
    return Date(today.replace(int(match["year"]), int(match["number"]), int(match["day"])), "day")


@_reads("{day} (?:of )?{month}(?:,? ?{year})?", "{month} (?:the )?{day}(?:,? ?{year})?")
def _day_of_month(match: re.Match[str], today: datetime, future: bool) -> Date:
    """9 March, or March 9th, 2026"""
    day = today.replace(int(match["year"] or today.year), _month(match), int(match["day"]))
    return Date(day if match["year"] else _nearest(day, today, future, _LENGTHS["year"]), "day")


@_reads("{month},? (?:of )?{year}")
def _month_of_year(match: re.Match[str], today: datetime, future: bool) -> Date:
    """March 2026"""
    return Date(today.replace(int(match["year"]), _month(match), 1), "month")


@_reads(
    "{shift} {month}",
    _AFTER_PREPOSITION + "(?P<shift>){month}",
    "(?:early|mid|late)[ -](?P<shift>){full_month}",
)
def _named_month(match: re.Match[str], today: datetime, future: bool) -> Date | None:
    """last March, or in March"""
    if match[0].lower() == "this may" and match["month"].islower():
        return None
    month = today.replace(month=_month(match), day=1)
    return Date(_shifted(month, today.replace(day=1), match, future, _LENGTHS["year"]), "month")


@_reads(r"(?<!every )(?<!each )(?:{shift} )?{weekday}")
def _weekday(match: re.Match[str], today: datetime, future: bool) -> Date:
    """last Friday, or on Friday"""
    index = next(i for i, name in enumerate(WEEKDAYS) if name.startswith(match["weekday"].lower()))
    day = today + timedelta(days=index - today.weekday())
    return Date(_shifted(day, today, match, future, _LENGTHS["week"]), "day")


@_reads(rf"{{shift}} (?P<season>{'|'.join(_SEASONS)})")
def _season(match: re.Match[str], today: datetime, future: bool) -> Date:
    """last summer"""
    this_season = today.replace(day=1) - relativedelta(months=today.month % 3)
    season = today.replace(month=_SEASONS[match["season"].lower()], day=1)
    return Date(_shifted(season, this_season, match, future, _LENGTHS["year"]), "season")


@_reads(
    "(?:(?:the )?day before )?yesterday",
    "last night",
    "to(?:day|night|morrow)",
    "this (?:morning|afternoon|evening)",
)
def _near_day(match: re.Match[str], today: datetime, future: bool) -> Date:
    """yesterday"""
    said = match[0].lower()
    shift = -2 if "before" in said else {"yesterday": -1, "last night": -1, "tomorrow": 1}.get(said, 0)
    return Date(today + timedelta(days=shift), "day")


@_reads("{shift} {unit}")
def _neighbouring(match: re.Match[str], today: datetime, future: bool) -> Date:
    """last week"""
    return _units_from(today, _SHIFTS[match["shift"].lower()], match["unit"].lower())


@_reads("{count} {unit} (?P<ago>ago|back)", "in {count} {unit}(?P<ago>)")
def _counted(match: re.Match[str], today: datetime, future: bool) -> Date | None:
    """three years ago, or in two weeks"""
    if not (match["ago"] or future):
        return None  # "I read it in two days"
    said = match["count"].lower()
    count = int(said) if said.isdigit() else _VAGUE_COUNTS.get(said) or _COUNTS.index(said) + 1
    return _units_from(today, -count if match["ago"] else count, match["unit"].lower())


@_reads(_AFTER_PREPOSITION + "{year}")
def _year(match: re.Match[str], today: datetime, future: bool) -> Date:
    """in 2019"""
    return Date(today.replace(int(match["year"]), 1, 1), "year")


def _month(match: re.Match[str]) -> int:
    return next(number for number, name in enumerate(MONTHS, 1) if name.startswith(match["month"].lower()))


def _units_from(today: datetime, count: int, unit: str) -> Date:
    monday = today - timedelta(days=today.weekday())
    match unit:
        case "year":
            return Date(today.replace(month=1, day=1) + relativedelta(years=count), "year")
        case "month":
            return Date(today.replace(day=1) + relativedelta(months=count), "month")
        case "week":
            return Date(monday + timedelta(weeks=count), "week")
        case "weekend":
            return Date(monday + timedelta(weeks=count, days=5), "weekend")
    return Date(today + timedelta(days=count), "day")


def _nearest(moment: datetime, present: datetime, future: bool, cycle: relativedelta) -> datetime:
    """The turn of a cycle that is at or before the present, or at or after it."""
    if future:
        return moment + cycle if moment < present else moment
    return moment - cycle if moment > present else moment


def _shifted(
    moment: datetime, present: datetime, match: re.Match[str], future: bool, cycle: relativedelta
) -> datetime:
    shift = _SHIFTS.get((match["shift"] or "").lower(), 0)
    nearest = _nearest(moment, present, shift > 0 or (future and not shift), cycle)
    return nearest + cycle * shift if nearest == present else nearest
