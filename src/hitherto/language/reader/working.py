"""Work out the answer that a reading stands for. The network only quotes; all arithmetic is here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from hitherto.language.reader.amounts import (
    Amount,
    amount,
    are_comparable,
    plain,
    speaks_of_several,
    values_of,
    written,
)
from hitherto.language.reader.decoding import Quote, Reading
from hitherto.language.reader.inputs import Excerpt
from hitherto.language.reader.labels import Intent, Role
from hitherto.language.reader.times import DAYS_IN, EventTime, event_time, names_a_day

_ASKED_UNIT = re.compile(r"\b(?:how many (?:\w+ )?|number of |in )(day|night|week|month|year)s\b", re.I)
_MYSELF = ("i", "me", "my", "myself")
_BARE_NUMBER = re.compile(r"\d{1,2}|\w+ times|twice", re.I)
_SOME_DAYS_ONLY = re.compile(r"\b(?:working|work|business|school|week) ?days\b", re.I)
_LEAST_DAYS = {"year": 730, "month": 120}
"""An exact span that is this long reads better in the larger unit."""


@dataclass(frozen=True, slots=True)
class Worked:
    values: list[str]
    working: str = ""
    """How the values follow from the quotes, if they are not the quotes themselves."""


@dataclass(frozen=True, slots=True)
class Dated:
    time: EventTime
    how: str

    def __str__(self) -> str:
        return f"{self.time} ({self.how})"


def work_out(reading: Reading, question: Excerpt, excerpts: Sequence[Excerpt]) -> Worked | None:
    """None if the quotes don't bear the reading out: words that are no number, or two currencies."""
    quotes = reading.quotes
    match reading.intent:
        case Intent.YES | Intent.NO:
            return Worked([reading.intent.name.lower()])
        case Intent.COUNT:
            return _count(quotes)
        case Intent.SUM | Intent.DIFFERENCE | Intent.MEAN:
            return _arithmetic(reading.intent, quotes, question.text)
        case Intent.DATE:
            return _date(quotes[0], excerpts)
        case Intent.BETWEEN:
            return _span([_time(each, excerpts) for each in quotes], question.text)
        case Intent.SINCE:
            return _span(
                [_time(quotes[0], excerpts), Dated(EventTime(question.at.date()), "the day of the question")],
                question.text,
            )
        case Intent.FIRST | Intent.LAST:
            return _in_time(reading.intent, quotes, excerpts)
        case Intent.MOST | Intent.LEAST:
            return _by_amount(reading.intent, quotes)
    return Worked(list(dict.fromkeys(_value(each, excerpts) for each in quotes)))


def _value(quote: Quote, excerpts: Sequence[Excerpt]) -> str:
    """In an answer, "I" would be nobody. The graph calls whoever has no name "user"."""
    return (excerpts[quote.owner].speaker or "user") if quote.words.lower() in _MYSELF else quote.words


def _count(quotes: Sequence[Quote]) -> Worked | None:
    numbers = [_how_many(each) for each in quotes]
    known = [each for each in numbers if each]
    # Two weeks and three days are not five of anything.
    if len(known) < len(quotes) or len({(each.measure, each.size) for each in known if each.measure}) > 1:
        return None
    total = _total(quotes, [each.value / each.size for each in known])
    return Worked([plain(total)], f"{_terms(quotes)} = {plain(total)}") if total >= 0 else None


def _how_many(quote: Quote) -> Amount | None:
    """A price is no number of things, and neither "5 times" nor "a few" is one thing."""
    one = Amount(Decimal(1))
    if quote.role not in (Role.PLUS, Role.MINUS):
        return None if _BARE_NUMBER.fullmatch(quote.words) else one
    if counted := amount(quote.words):
        return None if counted.before or counted.per or counted.measure.startswith("clock") else counted
    return None if speaks_of_several(quote.words) else one


def _arithmetic(intent: Intent, quotes: Sequence[Quote], question: str) -> Worked | None:
    if (amounts := _amounts(quotes)) is None:
        return None
    values = values_of(amounts)
    if intent is Intent.DIFFERENCE:
        larger, smaller = quotes if values[0] >= values[1] else reversed(quotes)
        result, terms = abs(values[0] - values[1]), f"“{larger.words}” − “{smaller.words}”"
    elif intent is Intent.MEAN:
        result, terms = sum(values, Decimal(0)) / len(values), f"({_terms(quotes)}) / {len(values)}"
    else:
        result, terms = _total(quotes, values), _terms(quotes)
        # More taken away than there was means that a quote is missing.
        if result < 0 and any(each.role is Role.MINUS for each in quotes):
            return None
    answer = written(result, amounts, question)
    return Worked([answer], f"{terms} = {answer}")


def _amounts(quotes: Sequence[Quote]) -> list[Amount] | None:
    amounts = [found for each in quotes if (found := amount(each.words))]
    return amounts if len(amounts) == len(quotes) > 1 and are_comparable(amounts) else None


def _total(quotes: Sequence[Quote], values: Sequence[Decimal]) -> Decimal:
    """A refund that is written "-£50" is taken away once."""
    pairs = zip(quotes, values, strict=True)
    return sum((-abs(value) if quote.role is Role.MINUS else value for quote, value in pairs), Decimal(0))


def _terms(quotes: Sequence[Quote]) -> str:
    terms = (f"{'−' if each.role is Role.MINUS else '+'} “{each.words}”" for each in quotes)
    return " ".join(terms).removeprefix("+ ")


def _time(quote: Quote, excerpts: Sequence[Excerpt]) -> Dated | None:
    said = excerpts[quote.owner].at.date()
    time = event_time(quote.words, said, future=quote.role is Role.FUTURE)
    if time is None:
        return None
    return Dated(time, f"“{quote.words}”, said on {said}" if quote.words else "the day it was said")


def _date(quote: Quote, excerpts: Sequence[Excerpt]) -> Worked:
    """A past day that the words name outright is quoted. Its year is a guess, which the working shows."""
    if (dated := _time(quote, excerpts)) is None:
        return Worked([quote.words])
    is_named = quote.role is Role.PAST and names_a_day(quote.words)
    return Worked([quote.words if is_named else str(dated.time)], str(dated))


def _span(ends: Sequence[Dated | None], question: str) -> Worked | None:
    dated = sorted(filter(None, ends), key=lambda each: each.time.day)
    known = [each.time for each in dated]
    if len(known) != 2 or known[0].may_coincide(known[1]) or _SOME_DAYS_ONLY.search(question):
        return None
    days = (known[1].day - known[0].day).days
    coarsest = max((each.unit for each in known), key=DAYS_IN.__getitem__)
    if asked := _ASKED_UNIT.search(question):
        unit = asked[1].lower().replace("night", "day")
        # "In March" can't be counted from in days, but "a month ago" can in weeks.
        if any(DAYS_IN[each.unit] > DAYS_IN[unit] * (7 if each.is_counted else 2) for each in known):
            return None
    else:
        unit = {"weekend": "day", "season": "month"}.get(coarsest, coarsest)
        unit = next((larger for larger, least in _LEAST_DAYS.items() if days >= least), unit)
    is_vague = any(each.unit == unit and not each.is_counted for each in known)
    if not (count := _in_units(known[0].day, known[1].day, unit, is_vague=is_vague)):
        return None
    answer = f"{count} {unit}{'s' * (count != 1)}"
    return Worked([answer], f"from {dated[0]} to {dated[1]} = {answer}")


def _in_units(start: date, end: date, unit: str, *, is_vague: bool) -> int:
    if unit == "year" and is_vague:
        return end.year - start.year
    return round((end - start).days / DAYS_IN[unit])


def _in_time(intent: Intent, quotes: Sequence[Quote], excerpts: Sequence[Excerpt]) -> Worked | None:
    timed = [(time, each) for each in quotes if each.key and (time := _time(each.key, excerpts))]
    timed.sort(key=lambda pair: pair[0].time.day, reverse=intent is Intent.LAST)
    if len(timed) < max(len(quotes), 2):
        return None
    if any(timed[0][0].time.may_coincide(other.time) for other, _ in timed[1:]):
        return None
    return Worked([timed[0][1].words], "; ".join(f"{quote.words}: {time}" for time, quote in timed))


def _by_amount(intent: Intent, quotes: Sequence[Quote]) -> Worked | None:
    keys = [each.key for each in quotes if each.key]
    if len(keys) < len(quotes) or (amounts := _amounts(keys)) is None:
        return None
    named = ((quote.words, key.words) for quote, key in zip(quotes, keys, strict=True))
    ranked = sorted(zip(values_of(amounts), named, strict=True), reverse=intent is Intent.MOST)
    if ranked[0][0] == ranked[1][0]:
        return None
    return Worked([ranked[0][1][0]], "; ".join(f"{name}: “{key}”" for _, (name, key) in ranked))
