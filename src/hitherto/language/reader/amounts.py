"""Read quoted amounts, such as "£1,800", "two dozen" or "4h 22min", and add or compare them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {word: Decimal(value) for value, word in enumerate(_SMALL.split())}
_NUMBER_WORDS |= {word: Decimal(10 * value) for value, word in enumerate(_TENS.split(), 2)}
_NUMBER_WORDS |= {"once": Decimal(1), "twice": Decimal(2), "both": Decimal(2), "couple": Decimal(2)}
_NUMBER_WORDS |= {"fiver": Decimal(5), "tenner": Decimal(10), "half": Decimal("0.5")}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000, "grand": 1000, "k": 1000}
_MULTIPLES |= {"lakh": 10**5, "million": 10**6, "crore": 10**7, "billion": 10**9, "bn": 10**9}

_CURRENCIES = {
    "£": "pound quid gbp",
    "$": "dollar buck usd",
    "€": "euro eur",
    "₹": "rupee rs inr",
    "¥": "yen",
}
_CURRENCY_OF = {word: sign for sign, words in _CURRENCIES.items() for word in (sign, *words.split())}
_MEASURES = {
    "time": {"second sec s": 1, "minute min": 60, "hour hr h": 3600, "day": 86400, "week wk": 604800},
    "calendar": {"month mo mth": 1, "year yr": 12},
    "metric length": {"mm": 1, "cm": 10, "metre meter m": 1000, "kilometre kilometer km": 10**6},
    "imperial length": {"inch inche": 1, "foot feet ft": 12, "yard yd": 36, "mile mi": 63360},
    "metric weight": {"mg": 1, "gram g": 1000, "kilogram kilo kg": 10**6, "tonne t": 10**9},
    "imperial weight": {"ounce oz": 1, "lb": 16, "stone st": 224},
    "volume": {"ml": 1, "litre liter l": 1000},
    "data": {"mb": 1, "gb": 1000, "tb": 10**6},
    "£": {"p pence": Decimal("0.01")},
    "$": {"cent": Decimal("0.01")},
}
_UNITS = {
    word: (measure, Decimal(size))
    for measure, units in _MEASURES.items()
    for words, size in units.items()  # type: ignore[attr-defined]
    for word in words.split()
}

_DIGITS = r"\d{1,3}(?:[ ,.'’]\d{3})+(?:[.,]\d{1,2})?(?!\d)|\d{1,2}(?:,\d\d)+,\d{3}|\d{1,15}(?:[.,]\d{1,6})?"
_TOKEN = re.compile(rf"{_DIGITS}|m[23]\b|[^\W\d_]+|[$€£¥₹₦₩₱₺₽%]")
_CLOCK = re.compile(r"(?<![\d:])(?:(\d{1,2}):)?(\d{1,3}):(\d\d)(?![\d:])")
_RATE = re.compile(r"(?<=\d)(?: an? (?!half)| per (?!cent)| ?/).*")
_RANGE = re.compile(r"\d\s?(?:[-–/]|to |or )\s?\W?\d")


@dataclass(frozen=True, slots=True)
class Amount:
    value: Decimal
    """In the least unit of its measure."""
    measure: str = ""
    """Only amounts of one measure, or of none, can be added: a currency's sign, "time" and so on."""
    size: Decimal = Decimal(1)
    """Of the unit in which it was written."""
    before: str = ""
    after: str = ""


def amount(text: str) -> Amount | None:
    """None for words that hold no number, or a range."""
    if clock := _CLOCK.search(text):
        hours, minutes, seconds = (int(part or 0) for part in clock.groups())
        return Amount(Decimal(3600 * hours + 60 * minutes + seconds), "clock")
    if _RANGE.search(text):
        return None
    tokens = _TOKEN.findall(_RATE.sub("", text))
    sign = next((each for each in tokens if not each[0].isalnum() and each != "%"), "")
    parts = [_with_unit(value, word, sign) for value, word in _numbers(tokens, is_money=bool(sign))]
    if len(parts) > 1 and parts[0].measure == parts[1].measure != "" and parts[0].size > parts[1].size:
        return Amount(parts[0].value + parts[1].value, parts[1].measure, parts[1].size, after=parts[1].after)
    return parts[0] if parts else None


def are_comparable(amounts: Sequence[Amount]) -> bool:
    """A bare number goes with any one measure, unless that is written in units of several sizes."""
    measured = [each for each in amounts if each.measure]
    sizes = {each.size for each in measured} if len(measured) < len(amounts) else set()
    return len({each.measure for each in measured}) <= 1 and len(sizes) <= 1


def values_of(amounts: Sequence[Amount]) -> list[Decimal]:
    """All in the same unit, which a bare number takes from the others."""
    size = next((each.size for each in amounts if each.measure), Decimal(1))
    return [each.value if each.measure else each.value * size for each in amounts]


def written(value: Decimal, like: Sequence[Amount], question: str = "") -> str:
    """In the unit that the question asks for, or else in the one that those amounts were written in."""
    measured = [each for each in like if each.measure]
    if not measured:
        return plain(value)
    unit = min(measured, key=lambda each: (not each.before, each.size))
    if unit.measure == "clock":
        minutes, seconds = divmod(int(value), 60)
        return (
            f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes > 59 else f"{minutes}:{seconds:02}"
        )
    for word in re.findall(r"how many (?:\w+ )??(\w+s)\b", question.lower()):
        if (asked := _UNITS.get(word[:-1])) and asked[0] == unit.measure:
            unit = Amount(value, *asked, after=f" {word}")
    number = plain(value / unit.size, is_money=bool(unit.before))
    return f"{unit.before}{number}{_agreeing(unit.after, number)}"


def plain(value: Decimal, *, is_money: bool = False) -> str:
    rounded = round(value, 2)
    grouping = "," if is_money or abs(rounded) >= 10_000 else ""
    if rounded == rounded.to_integral():
        return f"{int(rounded):{grouping}}"
    return f"{rounded if is_money else rounded.normalize():{grouping}f}"


def _agreeing(unit: str, number: str) -> str:
    stem = unit.removesuffix("s")
    if stem.strip() not in ("second", "minute", "hour", "day", "week", "month", "year", "mile"):
        return unit
    return stem if number == "1" else f"{stem}s"


def _numbers(tokens: Sequence[str], *, is_money: bool) -> list[tuple[Decimal, str]]:
    """Each number with the word after it."""
    found: list[tuple[Decimal, str]] = []
    total, group = Decimal(0), None
    words = [each.lower() for each in tokens]
    for place, word in enumerate([*words, ""]):
        multiple = 10**6 if is_money and word == "m" else _MULTIPLES.get(word)
        if word == "half" and group is None and found and words[place - 2 : place] == ["and", "a"]:
            found[-1] = (found[-1][0] + _NUMBER_WORDS[word], found[-1][1])  # an hour and a half
        elif word[:1].isdecimal() or word in _NUMBER_WORDS:
            if word[0].isdecimal() and group is not None:
                return [*found, (total + group, "")]
            group = (group or 0) + (_decimal(word) if word[0].isdecimal() else _NUMBER_WORDS[word])
        elif multiple:
            group = (group or Decimal(1)) * multiple
            if multiple >= 1000:
                total, group = total + group, Decimal(0)
        elif group is not None and word not in ("and", "a", "an", "of"):
            found.append((total + group, tokens[place] if word else ""))
            total, group = Decimal(0), None
        elif group is None and place and words[place - 1] in ("a", "an") and _unit(word):
            found.append((Decimal(1), word))
    return found


def _decimal(digits: str) -> Decimal:
    """1,200.50 and 1.200,50 are the same. A lone full stop is a decimal point."""
    fraction = re.fullmatch(r"(\d+)\.(\d+)|(.*)[.,](\d{1,2}|\d{4,})", digits)
    whole, part = (fraction[1] or fraction[3], fraction[2] or fraction[4]) if fraction else (digits, "0")
    return Decimal(f"{''.join(filter(str.isdecimal, whole))}.{part}")


def _unit(word: str) -> tuple[str, Decimal] | None:
    for form in (word, word.removesuffix("s")):
        if form in _CURRENCY_OF:
            return _CURRENCY_OF[form], Decimal(1)
        if form in _UNITS:
            return _UNITS[form]
    return ("%", Decimal(1)) if word in ("%", "percent") else None


def _with_unit(value: Decimal, word: str, sign: str) -> Amount:
    if sign:
        return Amount(value, sign, before=sign)
    if unit := _unit(word.lower()):
        return Amount(value * unit[1], *unit, after=word if word in ("%", "p") else f" {word}")
    if re.fullmatch("[A-Z]{3}|m[23²³]", word):  # a currency's code, an area or a volume
        return Amount(value, word, after=f" {word}")
    return Amount(value)
