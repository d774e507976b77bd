"""Date an event from the words that the reader quoted for it.

Those words are known to be a time, so they are read more freely than `dates` dares: "sat", "the 9th", "3/1".
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from dateutil.easter import easter
from dateutil.relativedelta import TH, relativedelta

from hitherto.language.reader.amounts import amount
from hitherto.language.text import dates
from hitherto.language.text.dates import MONTHS, WEEKDAYS, Unit

DAYS_IN = {"day": 1, "weekend": 2, "week": 7, "month": 30.44, "season": 91.3, "year": 365.25}

_SHORTHAND = {
    "yesterday": r"y'?day|yest|last evening",
    "tomorrow": r"tmrw?|tmw|tomoz|tomorow",
    "today": r"2day|tonite|this (?:am|pm|arvo|morn|lunchtime)|just now|just|earlier|now",
    "night": r"nite",
    "weekend": r"wknd|w/e",
    "weeks": r"wks?",
    "months": r"mths?|mos",
    "years": r"yrs?",
    "2 weeks": r"(?:a )?fortnight",
    "3": r"(?:a )?few",
    "this past": r"(?<!this )(?:the )?past",
    **{name: rf"{name[:3]}|{name[:3]}s|{name[:4]}|{name[:4]}s" for name in WEEKDAYS},
}
_HOLIDAYS: dict[str, Callable[[int], date]] = {
    "christmas eve": lambda year: date(year, 12, 24),
    "christmas|xmas": lambda year: date(year, 12, 25),
    "boxing day": lambda year: date(year, 12, 26),
    "new year'?s eve|nye": lambda year: date(year, 12, 31),
    "new year": lambda year: date(year, 1, 1),
    "valentine": lambda year: date(year, 2, 14),
    "halloween": lambda year: date(year, 10, 31),
    "black friday": lambda year: date(year, 11, 1) + relativedelta(weekday=TH(4)) + timedelta(1),
    "thanksgiving": lambda year: date(year, 11, 1) + relativedelta(weekday=TH(4)),
    "good friday": lambda year: easter(year) - timedelta(2),
    "easter monday": lambda year: easter(year) + timedelta(1),
    "easter": easter,
}
_SHIFT = re.compile(r"\b(day|night|week|month|year)s?\b(?: (before|after|from|prior to|on|ago)\b(.*))?")
_NUMERIC = re.compile(r"(?<![\d/.])(\d{1,2})[/.](\d{1,2})(?:[/.](\d{4}|\d\d))?(?![\d/]| ?[ap]m)")
_DAY_OF_MONTH = re.compile(r"\b(\d{1,2})(?:st|nd|rd|th)\b")
_MONTH = re.compile(rf"\b(?:{'|'.join(each[:3] + f'(?:{each[3:]})?' for each in MONTHS)}|sept)\b")
_WRONG_WAY = timedelta(days=320)


@dataclass(frozen=True, slots=True)
class EventTime:
    day: date
    """The likeliest day. "Last month" is a month before the note."""
    unit: Unit = "day"
    """How exact the words were."""
    is_counted: bool = False
    """As "three weeks ago" is, which gives a day although its unit is the week."""

    def __str__(self) -> str:
        if self.unit in ("week", "weekend") and not self.is_counted:
            start = self.day - timedelta(self.day.weekday() if self.unit == "week" else 0)
            return f"the {self.unit} of {start}"
        return self.day.isoformat()[: {"year": 4, "season": 7, "month": 7}.get(self.unit, 10)]


def event_time(words: str, said: date, *, future: bool) -> EventTime | None:
    """No words mean the day when it was said. None if the words can't be dated, like "when I was ten"."""
    if not words:
        return EventTime(said)
    text = words.lower().replace("’", "'")
    for full, short in _SHORTHAND.items():
        text = re.sub(rf"\b(?:{short})\b", full, text)
    for read in (_counted, _holiday, _numeric, _on_the_calendar, _day_of_month):
        with suppress(ValueError, OverflowError):  # no such day
            if found := read(text, said, future):
                return found
    return None


def names_a_day(words: str) -> bool:
    """As "3rd of March" does, with no need to know when it was said."""
    return bool(_MONTH.search(words.lower()) and re.search(r"(?<!\d)\d\d?(?!\d)", words))


def _counted(text: str, said: date, future: bool) -> EventTime | None:
    """two nights back, for six months, a week on Friday, the day after Thanksgiving"""
    if not (shift := _SHIFT.search(text)) or re.search(r"\b(?:last|next|this|past) $", text[: shift.start()]):
        return None
    unit, relation, rest = shift[1].replace("night", "day"), shift[2], (shift[3] or "").strip()
    counted = amount(text[: shift.end(1)].replace("night", "day").replace("day", "week"))
    if rest in ("last", "next"):  # the week before last
        return _moved(EventTime(said), unit, 2 if rest == "next" else -2, is_counted=unit == "day")
    start = event_time(rest, said, future=future) if rest and relation != "ago" else None
    if counted is None and not (start and unit == "day"):
        return None
    count = float(counted.value / counted.size) if counted else 1
    forward = relation in ("after", "from", "on") if start else future and relation != "ago"
    return _moved(start or EventTime(said), unit, count if forward else -count, is_counted=True)


def _moved(start: EventTime, unit: str, count: float, *, is_counted: bool) -> EventTime:
    if unit in ("month", "year"):
        months = count * (12 if unit == "year" else 1)
        day = start.day + relativedelta(months=int(months), days=round(30 * (months - int(months))))
        return EventTime(day, "year" if unit == "year" and not count % 1 else "month", is_counted)
    day = start.day + timedelta(round(count * DAYS_IN[unit]))
    return EventTime(day, "week" if unit == "week" else start.unit, is_counted)


def _holiday(text: str, said: date, future: bool) -> EventTime | None:
    for name, day_in in _HOLIDAYS.items():
        if re.search(rf"\b(?:{name})", text):
            return EventTime(_nearest([day_in(year) for year in _years(text, said)], said, future))
    return None


def _numeric(text: str, said: date, future: bool) -> EventTime | None:
    """Of the two ways to read 3/1, the one nearer to the note."""
    if not (found := _NUMERIC.search(text)):
        return None
    one, other = int(found[1]), int(found[2])
    years = [int(found[3]) + 2000 * (len(found[3]) == 2)] if found[3] else _years("", said)
    days = [day for year in years for pair in ((one, other), (other, one)) for day in _real(year, *pair)]
    return EventTime(_nearest(days, said, future))


def _on_the_calendar(text: str, said: date, future: bool) -> EventTime | None:
    text = re.sub(
        r"(?<!last )(?<!next )(?<!this )(?<!past )\bweekend",
        "this weekend" if future else "last weekend",
        text,
    )
    today = datetime.combine(said, time(), UTC)
    found = dates.find(f"in {text}", today, future=future) or dates.find(f"this {text}", today, future=future)
    if not found:
        return None
    # "Friday 9 March" is dated by its second part, and "last week on Friday" by both.
    named = [each for each in found if re.search(r"\d", f"in {text}"[slice(*each.span)])]
    best = min(named or found, key=lambda each: DAYS_IN[each.unit])
    day, week = best.start.date(), next((each for each in found if each.unit == "week"), None)
    if best.unit == "day" and week and not named:
        return EventTime(week.start.date() + timedelta(day.weekday()))
    if not (named and best.unit == "day") and (ordinal := _DAY_OF_MONTH.search(text)):
        return EventTime(day.replace(day=int(ordinal[1]))) if best.unit == "month" else None
    if best.unit == "day" and _MONTH.search(text):
        return EventTime(
            _nearest([day + relativedelta(year=each) for each in _years(text, said)], said, future)
        )
    return EventTime(_likeliest_day(best, text, today), best.unit)


def _likeliest_day(found: dates.Date, text: str, today: datetime) -> date:
    day = found.start.date()
    if found.unit == "week":
        return day + timedelta(today.weekday())
    if found.unit == "month" and not _MONTH.search(text):
        return day + relativedelta(day=today.day)
    if found.unit in ("day", "weekend"):
        return day
    part = next(iter(dates.periods(f"in {text}", today)), found.period)  # "late April" is a third of it
    return day + timedelta(part.start.day - 1) + (part.end - part.start) / 2


def _day_of_month(text: str, said: date, future: bool) -> EventTime | None:
    if not (found := _DAY_OF_MONTH.search(text)):
        return None
    months = [said + relativedelta(months=shift) for shift in (-2, -1, 0, 1, 2)]
    days = [day for each in months for day in _real(each.year, each.month, int(found[1]))]
    return EventTime(_nearest(days, said, future))


def _years(text: str, said: date) -> list[int]:
    if stated := re.search(r"\b(?:19|20)\d\d\b", text):
        return [int(stated[0])]
    shifts = [-1] if "last year" in text else [1] if "next year" in text else [-1, 0, 1]
    return [said.year + shift for shift in shifts]


def _real(year: int, month: int, day: int) -> Iterator[date]:
    with suppress(ValueError):
        yield date(year, month, day)


def _nearest(days: list[date], said: date, future: bool) -> date:
    """The nearest in the direction of the tense. If that is nearly a year off, the tense was misjudged."""
    fitting = [day for day in days if timedelta() <= (day - said if future else said - day) < _WRONG_WAY]
    return min(fitting or days, key=lambda day: abs(day - said))
