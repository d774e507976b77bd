"""Work out the answer that a reading stands for. The network only quotes; all arithmetic is here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from hitherto.language.reader.amounts import Amount, amount, are_comparable, plain, values_of, written
from hitherto.language.reader.decoding import Quote, Reading
from hitherto.language.reader.inputs import Excerpt
from hitherto.language.reader.labels import Intent, Role
from hitherto.language.reader.times import DAYS_IN, EventTime, event_time, names_a_day

_ASKED_UNIT = re.compile(r"\b(?:how many (?:\w+ )?|number of |in )(day|night|week|month|year)s\b", re.I)
_MYSELF = ("i", "me", "my", "myself")
_BARE_NUMBER = re.compile(r"\d{1,2}|\w+ times", re.I)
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
    total = Decimal(0)
    for quote in quotes:
        is_number = quote.role in (Role.PLUS, Role.MINUS)
        counted = amount(quote.words)
        # A price is no number of things, and "5 times" is not one thing.
        if counted and (counted.before if is_number else _BARE_NUMBER.fullmatch(quote.words)):
            return None
        total += _sign(quote) * (counted.value / counted.size if counted and is_number else 1)
    return Worked([plain(total)], f"{_terms(quotes)} = {plain(total)}") if total >= 0 else None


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
        signed = (_sign(quote) * value for quote, value in zip(quotes, values, strict=True))
        result, terms = sum(signed, Decimal(0)), _terms(quotes)
    answer = written(result, amounts, question)
    return Worked([answer], f"{terms} = {answer}") if result >= 0 else None


def _amounts(quotes: Sequence[Quote]) -> list[Amount] | None:
    amounts = [found for each in quotes if (found := amount(each.words))]
    return amounts if len(amounts) == len(quotes) > 1 and are_comparable(amounts) else None


def _sign(quote: Quote) -> int:
    return -1 if quote.role is Role.MINUS else 1


def _terms(quotes: Sequence[Quote]) -> str:
    return " ".join(f"{'−' if _sign(each) < 0 else '+'} “{each.words}”" for each in quotes).removeprefix("+ ")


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
    if len(known) != 2 or not (days := (known[1].day - known[0].day).days):
        return None
    coarsest = max((each.unit for each in known), key=DAYS_IN.__getitem__)
    if asked := _ASKED_UNIT.search(question):
        unit = asked[1].lower().replace("night", "day")
        # "In March" can't be counted from in days, but "a month ago" can in weeks.
        if any(DAYS_IN[each.unit] > DAYS_IN[unit] * (7 if each.is_counted else 2) for each in known):
            return None
    else:
        unit = {"weekend": "day", "season": "month"}.get(coarsest, coarsest)
        unit = next((larger for larger, least in _LEAST_DAYS.items() if days >= least), unit)
    if not (count := _in_units(known[0].day, known[1].day, unit, is_vague=coarsest == unit)):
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
    if len(timed) < max(len(quotes), 2) or timed[0][0].time.day == timed[1][0].time.day:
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
