"""Date an event from the words that the reader quoted for it.

Those words are known to be a time, so they are read more freely than `dates` dares: "sat", "the 9th", "3/1".
But all of them must be read, since the rest may change everything: "the Friday before the wedding".
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta

from dateutil.easter import easter
from dateutil.relativedelta import MO, TH, relativedelta

from hitherto.language.reader.amounts import amount
from hitherto.language.text import dates
from hitherto.language.text.dates import MONTHS, WEEKDAYS, Unit

DAYS_IN = {"day": 1, "weekend": 2, "week": 7, "month": 30.44, "season": 91.3, "year": 365.25}

_MONTH = f"(?:{'|'.join(each[:3] + f'(?:{each[3:]})?' for each in MONTHS)}|sept)"
_WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_ORDINAL_OF = {word: day for day, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
_TENS = {None: 0, "twenty": 20, "thirty": 30}
_ORDINAL = re.compile(rf"\b(?:(twenty|thirty) )?({'|'.join(_ORDINAL_OF)})\b")
_RESPELLED = {
    r"'s\b|[,~()!?]|(?<=[a-z])\.|\.$": "",
    r"(?<=[a-z])-|-(?=[a-z])|(?<=\d)(?!st|nd|rd|th)(?=[a-z])(?<!\b2(?=day\b))": " ",
    r"\b(?:at )?(?:\d\d?(?:[:.]\d\d)? [ap]m|\d\d?:\d\d|noon)\b|\bat \d\d?(?:\.\d\d)?\b": "",
    r"\bnite\b": "night",
    r"\b(?:y'?day|yest|last (?:evening|night))\b": "yesterday",
    r"\b(?:tmrw?|tmr?o|tmw|tomoz|tomm?orr?ow)\b": "tomorrow",
    r"\b(?:2day|toni(?:te|ght)|now|this (?:[ap]m|arvo|morn(?:ing)?|afternoon|evening|lunchtime))\b": "today",
    r"^(?:just|earlier|(?:about )?(?:an?|half an|a few|a couple of|\d) (?:hour|hr)s? ago)$": "today",
    r"^\w+ min(?:ute)?s? ago$": "today",
    r"\b(?:wknd|w/e)\b": "weekend",
    r"\bwks?\b|(?<=\d )w\b": "week",
    r"\b(?:mths?|mos?)\b": "month",
    r"\byrs?\b|(?<=\d )y\b": "year",
    r"(?<=\d )d\b": "day",
    r"\b(?:a )?few\b": "3",
    **{rf"\b(?:{name[:3]}|{name[:4]})s?\b": name for name in WEEKDAYS},
    r"(?<=day|row|mas) (?:in the |at )?(?:morning|afternoon|evening|night|lunchtime|lunch|arvo|[ap]m)\b": "",
    r"\bnights?\b": "day",
    r"^this time last (week|month|year)$": r"a \1 ago",
    r"\bfirst week(?:end)? (?:of|in)\b|\b(?:start|beginning) of\b": "early",
    r"\blast week(?:end)? (?:of|in)\b|\bend of\b": "late",
    r"\bmiddle of\b": "mid",
    r"^(?:earlier|later|back|as of|starting|over|during|from|until|till|by)\b": "",
    r"\b(?:the|of|on|at|about|around|roughly|approx|nearly|almost|exactly|just|only|sometime|or so)\b": "",
    r" (?:straight|running|in a row)$": "",
    r"\b(?:this )?past\b": "last",
    r"\b(?:this )?(?:up)?coming\b": "next",
    rf"\b({_WEEKDAY}|weekend) +(?:gone|last)$": r"last \1",
    rf"\b({_WEEKDAY}) +next$": r"next \1",
}
"""Applied in order. What is left has one spelling for each word, and no words that don't bear on the day."""
_HOLIDAYS: dict[str, Callable[[int], date]] = {
    "(?:christmas|xmas) eve": lambda year: date(year, 12, 24),
    "christmas|xmas": lambda year: date(year, 12, 25),
    "boxing": lambda year: date(year, 12, 26),
    "new years? eve|nye": lambda year: date(year, 12, 31),
    "new years?": lambda year: date(year, 1, 1),
    "valentines?": lambda year: date(year, 2, 14),
    "st patricks?": lambda year: date(year, 3, 17),
    "anzac": lambda year: date(year, 4, 25),
    "memorial": lambda year: date(year, 5, 31) + relativedelta(weekday=MO(-1)),
    "labor": lambda year: date(year, 9, 1) + relativedelta(weekday=MO(1)),
    "halloween": lambda year: date(year, 10, 31),
    "veterans": lambda year: date(year, 11, 11),
    "black friday": lambda year: date(year, 11, 1) + relativedelta(weekday=TH(4)) + timedelta(1),
    "thanksgiving": lambda year: date(year, 11, 1) + relativedelta(weekday=TH(4)),
    "good friday": lambda year: easter(year) - timedelta(2),
    "easter monday": lambda year: easter(year) + timedelta(1),
    "easter(?: sunday)?": easter,
}
_COUNTED = re.compile(
    r"(?:(?:for|in) (?=last|next)|for )?(?:over )?(?:(?P<lead>in|before|last|next) (?=\S+ ))?"
    r"(?P<length>(?:.+ )?(?:day|week|fortnight|month|year|decade)s?(?: and a half)?)(?:'? time)?"
    r"(?: (?P<relation>ago|back|before|prior to|after|from|away))?(?: (?P<start>.+))?"
)
_DIRECTIONS = dict.fromkeys(("ago", "back", "before", "prior to", "last"), -1)
_DIRECTIONS |= dict.fromkeys(("after", "from", "away", "next"), 1)
_NAMED_DAY = re.compile(
    rf"(?:(?P<shift>last|next|this) )?(?:{_WEEKDAY} (?=\d|{_MONTH} \d))?(?P<day>.+?)(?: (?P<year>\d{{4}}))?"
)
_NUMERIC = re.compile(r"(\d\d?)([/.-])(\d\d?)(?:\2(\d{4}|\d\d))?")
_THIRDS = {"early": 0, "mid": 1, "late": 2}
_SHIFTS = {"last": -1, "this": 0, "next": 1}
_WRONG_WAY = 45
"""How many days a date may lie on the wrong side of the note for its tense."""
_LONGEST = 100
_RECENT = timedelta(days=31)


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
        if self.unit == "season":
            year, season = divmod((12 * self.day.year + self.day.month - 3) // 3, 4)
            return f"the {('spring', 'summer', 'autumn', 'winter')[season]} of {year}"
        return self.day.isoformat()[: {"year": 4, "month": 7}.get(self.unit, 10)]

    def may_coincide(self, other: "EventTime") -> bool:
        """Whether the words leave their order open, as "in March" and "3 March" do."""
        fine, coarse = sorted((self, other), key=lambda each: (DAYS_IN[each.unit], not each.is_counted))
        gap, length = abs((self.day - other.day).days), DAYS_IN[coarse.unit]
        if coarse.is_counted or coarse.unit == "day":
            return gap <= length / 7
        if coarse.unit == "weekend":
            return gap < length
        is_within = str(replace(coarse, day=fine.day)) == str(coarse)
        return is_within and (fine.unit != coarse.unit or gap <= length / 2)


def event_time(words: str, said: date, *, future: bool) -> EventTime | None:
    """No words mean the day when it was said. None if the words can't be dated, like "when I was ten"."""
    if not words:
        return EventTime(said)
    text = " ".join(words.lower().replace("’", "'").split())
    if len(text) > _LONGEST or "in the new year" in text:  # which is not New Year's Day
        return None
    for pattern, spelling in _RESPELLED.items():
        text = " ".join(re.sub(pattern, spelling, text).split())
    text = _ORDINAL.sub(lambda found: f"{_TENS[found[1]] + _ORDINAL_OF[found[2]]}th", text)
    with suppress(ValueError, OverflowError):  # no such day
        return _read(text, said, future)
    return None


def names_a_day(words: str) -> bool:
    """As "3rd of March" does, with no need to know when it was said."""
    return bool(re.search(rf"\b{_MONTH}\b", words.lower()) and re.search(r"(?<!\d)\d\d?(?!\d)", words))


def _read(text: str, said: date, future: bool) -> EventTime | None:
    if text.startswith("since "):
        text, future = text.removeprefix("since "), False
    if found := _counted(text, said, future):
        return found
    text = re.sub(r"^(?:in|for) |(?<=early )in |(?<=late )in ", "", text)
    if found_year := re.fullmatch(r"(.+) (last|this|next) year|(last|this|next) year (?:in )?(.+)", text):
        year = said.year + _SHIFTS[found_year[2] or found_year[3]]
        text = f"{found_year[1] or found_year[4]} {year}"
    readers = (_named_day, _day_within, _around_a_day, _on_the_calendar)
    return next(filter(None, (read(text, said, future) for read in readers)), None)


def _counted(text: str, said: date, future: bool) -> EventTime | None:
    """two nights back, for six months, a week on Friday, the day after Thanksgiving"""
    if not (found := _COUNTED.fullmatch(text)):
        return None
    lead, words, relation, rest = found.group("lead", "length", "relation", "start")
    if re.search(r"\d(?:st|nd|rd|th)\b", words) or text == "one day":  # "the third week" is no length
        return None
    is_counted = " " in words
    if not is_counted and (relation in ("before", "after") or words == "fortnight"):
        words = f"a {words}"
    opening = words.split()[0]
    if not (length := amount(words)) or length.per or length.value <= 0 or not amount(f"{opening} day"):
        return None
    days = float(length.value) / 86400 if length.measure == "time" else 0
    months = float(length.value) if length.measure == "calendar" else 0
    direction = _DIRECTIONS.get(relation or lead, 1 if future else -1)
    if rest in ("last", "next"):  # the week before last
        days, months, rest = 2 * days, 2 * months, None
    elif (relation in ("before", "prior to", "after", "from") and not rest) or (lead == "in" and not future):
        return None  # of some other event; or "I read it in two days"
    if relation in ("ago", "back") and re.fullmatch(_WEEKDAY, rest or ""):
        rest = None  # "two weeks ago on Friday" may be either of two Fridays
    if not (days or months) or not (start := _read(rest, said, future) if rest else EventTime(said)):
        return None
    shift = relativedelta(months=int(months), days=round(days + 30 * (months % 1)))
    unit: Unit = "week" if length.size > 86400 else "day"
    if months:
        unit = "month" if length.size < 12 or months % 12 else "year"
    unit = max(unit, start.unit, key=DAYS_IN.__getitem__)
    return EventTime(
        start.day + shift * direction, unit, (is_counted or unit == "day") and start.unit == "day"
    )


def _named_day(text: str, said: date, future: bool) -> EventTime | None:
    """Friday 9 March, the 9th, 14/3, last Christmas"""
    if iso := re.fullmatch(r"(\d{4})([/.-])(\d\d?)\2(\d\d?)", text):
        return EventTime(date(int(iso[1]), int(iso[3]), int(iso[4])))
    if not (found := _NAMED_DAY.fullmatch(text)):
        return None
    name, shift = found["day"], _SHIFTS.get(found["shift"], 0)
    years = [int(found["year"])] if found["year"] else list(range(said.year - 4, said.year + 5))
    if numeric := _NUMERIC.fullmatch(name):
        return _numeric(numeric, years, said, future)
    if holiday := next(
        (day for each, day in _HOLIDAYS.items() if re.fullmatch(f"(?:{each})(?: day)?", name)), None
    ):
        days = [holiday(year) for year in years]
    elif both := re.fullmatch(
        rf"(\d\d?)(?:st|nd|rd|th)? ({_MONTH})|({_MONTH}) (\d\d?)(?:st|nd|rd|th)?", name
    ):
        month = [each[:3] for each in MONTHS].index((both[2] or both[3])[:3]) + 1
        days = [day for year in years for day in _real(year, month, int(both[1] or both[4]))]
    elif (ordinal := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)", name)) and not found["year"]:
        months = [said + relativedelta(months=each) for each in range(-2, 3)]
        days = [day for each in months for day in _real(each.year, each.month, int(ordinal[1]))]
    else:
        return None
    return EventTime(
        _nearest([day for day in days if not shift or (day - said).days * shift > 0], said, future)
    )


def _numeric(found: re.Match[str], years: list[int], said: date, future: bool) -> EventTime | None:
    """Of the two ways to read 3/1, the one that is close to the note. With dots, the day comes first."""
    one, mark, other, year = int(found[1]), found[2], int(found[3]), found[4]
    if year:
        latest = said.year + 20
        years = [int(year) if len(year) == 4 else latest - (latest - int(year)) % 100]
    elif mark == "-":
        return None  # "3-5" is as likely a range
    orders = {(other, one)} if mark == "." else {(other, one), (one, other)}
    readings = [days for order in orders if (days := [day for each in years for day in _real(each, *order)])]
    day = _nearest([day for days in readings for day in days], said, future)
    return EventTime(day) if len(readings) == 1 or abs(day - said) <= _RECENT else None


def _day_within(text: str, said: date, future: bool) -> EventTime | None:
    """Friday last week, next month on the 3rd"""
    if not (period := re.search(r"\b(last|this|next) (week|month)\b", text)):
        return None
    shift, day = _SHIFTS[period[1]], text.replace(period[0], "").strip()
    if period[2] == "week" and day in WEEKDAYS:
        return EventTime(said + timedelta(7 * shift + WEEKDAYS.index(day) - said.weekday()))
    if period[2] == "month" and re.fullmatch(r"\d\d?(?:st|nd|rd|th)", day):
        return EventTime((said + relativedelta(months=shift)).replace(day=int(day[:-2])))
    return None


def _around_a_day(text: str, said: date, future: bool) -> EventTime | None:
    """Easter weekend, the week of 3 March"""
    found = re.fullmatch(r"(week(?:end)?) (.+)|(?!\d+\w\w week)(.+) (week(?:end)?)", text)
    if not found or not (named := _named_day(found[2] or found[3], said, future)):
        return None
    if (found[1] or found[4]) == "week":
        return EventTime(named.day, "week")
    return EventTime(named.day + timedelta(3 - (named.day.weekday() - 2) % 7), "weekend")  # nearest Saturday


def _on_the_calendar(text: str, said: date, future: bool) -> EventTime | None:
    """yesterday, last Friday, this week, late April, summer 2019"""
    first, _, rest = text.partition(" ")
    third = _THIRDS.get(first)
    text = text if third is None else rest
    if text == "weekend" or (text == "this weekend" and said.weekday() < 3):
        text = "this weekend" if future else "last weekend"
    elif third is not None and text in ("month", "year"):
        return _nearest_third(first, text, said, future)
    elif season := re.fullmatch(r"(spring|summer|autumn|fall) (\d{4})", text):
        text, said, future = season[1], date(int(season[2]), 1, 1), True
    elif text.removesuffix("s") in DAYS_IN:
        return None
    if not (found := _whole_date(text, said, future)):
        return None
    start, length = found.start.date(), found.period.end - found.start
    if found.unit in ("day", "weekend"):
        return EventTime(start, found.unit)
    if third is not None:
        return EventTime(start + length * (2 * third + 1) / 6, found.unit)
    if found.unit == "week":
        return EventTime(start + timedelta(said.weekday()), "week")
    if text.endswith(" month"):
        return EventTime(start + relativedelta(day=said.day), "month")
    day = start + length / 2
    if start <= said < start + length:  # only part of it is left, or gone
        day = max(day, said) if future else min(day, said)
    return EventTime(day, found.unit)


def _nearest_third(third: str, unit: str, said: date, future: bool) -> EventTime | None:
    """The "end of the month" is this month's, unless the tense rules that out."""
    now = min((said.day - 1) // 10, 2) if unit == "month" else (said.month - 1) // 4
    if future:
        return _on_the_calendar(f"{third} {'next' if _THIRDS[third] < now else 'this'} {unit}", said, future)
    return _on_the_calendar(f"{third} {'last' if _THIRDS[third] > now else 'this'} {unit}", said, future)


def _whole_date(text: str, said: date, future: bool) -> dates.Date | None:
    """`dates` takes "March" only after a preposition, and "summer" only after "this"."""
    for opening in ("in ", "this "):
        for found in dates.find(opening + text, datetime.combine(said, time(), UTC), future=future):
            if found.span[0] <= len(opening) and found.span[1] == len(opening + text):
                return found
    return None


def _real(year: int, month: int, day: int) -> Iterator[date]:
    with suppress(ValueError):
        yield date(year, month, day)


def _nearest(days: list[date], said: date, future: bool) -> date:
    """The nearest in the direction of the tense. If that is nearly a year off, the tense was misjudged."""
    ahead = {day: (day - said).days * (1 if future else -1) for day in days}
    fitting = [day for day, gap in ahead.items() if gap >= 0]
    if all(ahead[day] >= 365 - _WRONG_WAY for day in fitting):
        fitting += [day for day, gap in ahead.items() if gap >= -_WRONG_WAY]
    return min(fitting or days, key=lambda day: abs(ahead[day]))
