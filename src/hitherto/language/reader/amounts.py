"""Read quoted amounts, such as "£1,800", "two dozen" or "4h 22min", and add or compare them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL.split())}
_NUMBER_WORDS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_NUMBER_WORDS |= {"once": 1, "twice": 2, "thrice": 3, "both": 2, "couple": 2, "fiver": 5, "tenner": 10}
_FRACTIONS = {"half": Decimal("0.5"), "quarter": Decimal("0.25"), "quarters": Decimal("0.25")}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000, "grand": 1000, "k": 1000, "lakh": 10**5}
_MULTIPLES |= {"lakhs": 10**5, "million": 10**6, "mn": 10**6, "crore": 10**7, "crores": 10**7}
_MULTIPLES |= {"billion": 10**9, "bn": 10**9, "trillion": 10**12}
_MULTIPLES_OF_MONEY = {"m": 10**6, "mm": 10**6, "mil": 10**6, "b": 10**9, "l": 10**5, "cr": 10**7}
_FILLERS = ("and", "a", "an", "of", "more", "extra", "further", "other", "full", "whole")
_LARGEST = 10**18

_SIGNS = "$€£¥₹₦₩₱₺₽₪₫฿₴"
_CURRENCIES = {"£": "pound quid gbp", "$": "dollar buck usd", "€": "euro eur", "₹": "rupee rs inr"}
_CURRENCIES |= {"¥": "yen jpy", "₦": "naira ngn", "₩": "won krw", "₪": "shekel ils", "zł": "zł zloty pln"}
_CURRENCIES |= {"kr": "kr krona krone kronor kroner"}
_CURRENCIES |= {word: word for word in ("peso", "franc", "rand", "yuan", "lira", "dirham", "shilling")}
_MEASURES: dict[str, dict[str, int | str]] = {
    "time": {
        "millisecond ms": "0.001", "second sec s": 1, "minute min": 60, "hour hr h": 3600, "day": 86400,
        "week wk": 604800, "fortnight": 1209600,
    },
    "calendar": {"month mo mth": 1, "year yr": 12, "decade": 120},
    "metric length": {"mm": 1, "cm": 10, "metre meter m": 1000, "kilometre kilometer km": 10**6},
    "imperial length": {"inch inche": 1, "foot feet ft": 12, "yard yd": 36, "mile mi": 63360},
    "metric weight": {"mg": 1, "gram g": 1000, "kilogram kilo kg": 10**6, "tonne t": 10**9},
    "imperial weight": {"ounce oz": 1, "lb": 16, "stone st": 224},
    "metric volume": {"ml": 1, "cl": 10, "litre liter l": 1000},
    "imperial volume": {"pint": 1, "quart": 2, "gallon gal": 8},
    "data": {"kb": "0.001", "mb": 1, "gb gig": 1000, "tb": 10**6},
    "power": {"watt w": 1, "kw": 1000},
    "£": {"p pence": "0.01"},
    "$": {"cent": "0.01"},
    "%": {"% percent": 1},
    **{word: {word: 1} for word in ("m²", "m³", "sqft", "acre", "hectare", "ton", "cup", "°c", "°f")},
}  # fmt: skip
_UNITS = {word: (sign, Decimal(1)) for sign, words in _CURRENCIES.items() for word in words.split()} | {
    word: (measure, Decimal(size))
    for measure, units in _MEASURES.items()
    for words, size in units.items()
    for word in words.split()
}
_NEXT_SMALLER = {_UNITS["hour"]: "min", _UNITS["minute"]: "sec", _UNITS["foot"]: "inches"}
_NEXT_SMALLER |= {_UNITS["stone"]: "lb", _UNITS["lb"]: "oz"}
"""The unit that goes without saying in "1h30" and "12 stone 4"."""

_RESPELLED = {
    r"\bper cent\b": "percent",
    r"^(?:(CAD|AUD|NZD|SGD|HKD|MXN) ?\$(.+)|\$(.+?) ?(CAD|AUD|NZD|SGD|HKD|MXN))$": r"\1\4 \2\3",
    r"^pair$": "2",  # "a pair of boots" is one thing
    r"(?<![a-z])(?:(?:square|sq\.?) ?m(?:et(?:re|er)s?)?|m2)\b": "m²",
    r"(?<![a-z])(?:cubic met(?:re|er)s?|m3)\b": "m³",
    r"(?<![a-z])(?:square|sq\.?) ?(?:feet|foot|ft)\b": "sqft",
    r"(?:° ?|degrees )([cf])(?:elsius|ahrenheit)?\b": r"°\1",
    r"\b(\d)['’′] ?(\d\d?)(?!\d)": r"\1 ft \2",
    r"(?<=\d)( ?(?:h|hrs?|hours?) ?\d\d?) ?m\b": r"\1 min",
    r"(?<=\d) ?m(?= ?\d\d? ?s(?:ec)?s?\b)": " min",
    r"\b(?:pounds?)(?=,? (?:and )?\w+ ?(?:oz|ounces?)\b)": "lb",
    r"(\b(?:st|stone)|\dst)( \w+) pounds?\b": r"\1\2 lb",
    r"(?<=\d)(?:nd|rd|th)\b|(?<=1)(?<!11)st$": "",
    r"(?<![\w.])(?=\.\d)": "0",
    rf"(?<=[{_SIGNS}])( ?[1-9]\d?\d?)\.(\d\d0)(?![\w.,]| [mb])": r"\1\2",
    rf"(?<![\d.,])([1-9]\d?\d?)\.(\d\d0)(?= ?(?:[{_SIGNS}]|eur))": r"\1\2",
}
_GROUPED = (
    r"[1-9]\d?\d?(?P<by>[ ,.'’])\d{3}(?:(?P=by)\d{3})*(?:(?!(?P=by))[.,]\d+)?|\d\d?(?:,\d\d)+,\d{3}(?:\.\d+)?"
)
_DIGITS = rf"[1-7]/[2348](?![\d/])|[¼½¾⅓⅔]|(?:{_GROUPED})(?!\d)|\d+(?:[.,]\d+)?"
_TOKEN = re.compile(rf"{_DIGITS}|°?[^\W\d_¼½¾⅓⅔]+|%")
_CLOCK = re.compile(r"\D*(?:(\d{1,3}):(?=[0-5]\d:))?(\d{1,3}):([0-5]\d(?:\.\d{1,3})?)\D*")
_TIME_OF_DAY = re.compile(r"\D*(\d\d?)(?:[:.]([0-5]\d))? ?([ap])\.?m\b\D*", re.I)
_CURRENCY = re.compile(
    rf"(?:\b[A-Z]{{1,3}})?[{_SIGNS}]|\b(?:[A-Z]{{3}} ?|KSh ?|(?i:rs\.? ?|eur ?|usd ?|gbp ?)|[RP])(?=\d)"
)
_RATE = re.compile(r"(?: an? (?=(?:hour|day|night|week|fortnight|month|year)\b)| per | ?/ ?(?=[a-z]))(\w+)")
_NEGATIVE = re.compile(rf"(?:^|\w |[{_SIGNS}])[-−][{_SIGNS}]?\d|\b(?:minus|negative) |below zero", re.I)
_INEXACT = re.compile(
    r"\b(?:few|several|many|dozens|hundreds|thousands|millions|thirds?|point(?= \w)|or (?!so\b)|between)\b"
    r"|\d ?[-–] ?\W?\d|\d[⁰¹²³⁴-⁹]|\d.*:\d",
    re.I,
)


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
    noun: str = ""
    """The word after a number of no known measure: "laps"."""
    per: str = ""
    """The unit that a rate is for."""


def amount(text: str) -> Amount | None:
    """None for words that hold no number, a vague one, or more than one, as a range or a product does."""
    text = " ".join(text.split())
    if clock := _clock(text):
        return clock
    for pattern, spelling in _RESPELLED.items():
        text = re.sub(pattern, spelling, text, flags=re.I)
    if _INEXACT.search(text):
        return None
    per = ""
    if (rate := _RATE.search(text)) and _is_rate(text[: rate.start()]):
        text, per = text[: rate.start()], rate[1].lower()
    tokens = [each[0] for each in _TOKEN.finditer(text)]
    sign = currency[0] if (currency := _CURRENCY.search(text)) else ""
    numbers = _numbers(tokens, is_money=bool(sign))
    found = _joined([_with_unit(value, word, sign) for value, word in numbers])
    if found is None or found.value >= _LARGEST:
        return None
    return replace(found, value=-found.value if _NEGATIVE.search(text) else found.value, per=per)


def speaks_of_several(text: str) -> bool:
    """Whether words that `amount` can't read, such as "a few" or "2 or 3", still stand for some number."""
    return bool(_INEXACT.search(text) or any(amount(word) for word in re.findall(r"\d|\w+", text)))


def are_comparable(amounts: Sequence[Amount]) -> bool:
    """Whether they are of one measure, and rates for one period. A bare number may borrow its unit."""
    measured = [each for each in amounts if each.measure]
    if len({each.measure for each in measured}) > 1:
        return False
    if len({_unit(each.per) or each.per for each in amounts if each.per}) > 1:
        return False
    return not measured or all(_can_borrow(each, measured) for each in amounts if not each.measure)


def values_of(amounts: Sequence[Amount]) -> list[Decimal]:
    """All in the same unit, which a bare number takes from the others."""
    size = next((each.size for each in amounts if each.measure), Decimal(1))
    return [each.value if each.measure else each.value * size for each in amounts]


def written(value: Decimal, like: Sequence[Amount], question: str = "") -> str:
    """In the unit that the question asks for, or else in the one that those amounts were written in."""
    measured = [each for each in like if each.measure]
    if not measured:
        return plain(value)
    if value < 0:
        return f"-{written(-value, like, question)}"
    unit = min(measured, key=lambda each: (not each.before, each.size))
    if unit.measure.startswith("clock"):
        minutes, seconds = divmod(round(value, 2), 60)
        larger = f"{minutes // 60}:{minutes % 60:02}" if minutes > 59 else minutes
        return f"{larger}:{'0' * (seconds < 10)}{plain(seconds)}"
    for words in re.findall(r"how many (\w+) ?(\w*)", question.lower()):
        for word in words:
            if (asked := _unit(word)) and asked[0] == unit.measure:
                unit = Amount(value, *asked, after=f" {word}")
    number = plain(value / unit.size, is_money=bool(unit.before))
    return f"{unit.before}{number}{_agreeing(unit.after, number)}"


def plain(value: Decimal, *, is_money: bool = False) -> str:
    places = 2 if is_money or abs(value) >= 1 else min(2 - value.adjusted(), 9)
    rounded = value.scaleb(places).to_integral(ROUND_HALF_UP).scaleb(-places)
    grouping = "," if is_money or abs(rounded) >= 10_000 else ""
    if rounded == rounded.to_integral():
        return f"{int(rounded):{grouping}}"
    return f"{rounded:,.2f}" if is_money else f"{rounded.normalize():{grouping}f}"


def _agreeing(unit: str, number: str) -> str:
    stem = unit.removesuffix("s")
    if not re.fullmatch(" (?:second|minute|hour|day|week|month|year|mile|dollar|euro|gallon|litre)", stem):
        return unit
    return stem if number == "1" else f"{stem}s"


def _can_borrow(bare: Amount, measured: Sequence[Amount]) -> bool:
    """Beside "10 km", "8" is in kilometres, but "8 laps" and "5k" are not."""
    if bare.noun or len({each.size for each in measured}) > 1 or measured[0].measure.startswith("clock"):
        return False
    value, most = abs(bare.value) * measured[0].size, 500 if measured[0].before else 100
    others = [abs(each.value) for each in measured]
    return not (value and all(others)) or min(others) / most < value < max(others) * most


def _clock(text: str) -> Amount | None:
    """Times of day compare only within half a day: from 11pm to 7am may be 8 hours or 16."""
    if found := _TIME_OF_DAY.fullmatch(text):
        return Amount(Decimal(int(found[1]) % 12 * 60 + int(found[2] or 0)), f"clock {found[3].lower()}m")
    if found := _CLOCK.fullmatch(text):
        hours, minutes, seconds = (Decimal(part or 0) for part in found.groups())
        return Amount(3600 * hours + 60 * minutes + seconds, "clock")
    return None


def _is_rate(opening: str) -> bool:
    """Whether "an hour" after these words means "per hour". After "half" or "about" it doesn't."""
    words = [each[0].lower() for each in _TOKEN.finditer(opening)]
    if not words or words[-1] in (*_FRACTIONS, "of", "and") or _is_fraction(words[-1]):
        return False
    return bool(_numbers(words, is_money=False))


def _numbers(tokens: Sequence[str], *, is_money: bool) -> list[tuple[Decimal, str]]:
    """Each number with the word after it."""
    found: list[tuple[Decimal, str]] = []
    terms: list[Decimal] = []  # "two thousand and five" is [2000, 5]
    words = [each.lower() for each in tokens]
    for place, word in enumerate([*words, ""]):
        previous = words[max(place - 3, 0) : place]
        multiple = _MULTIPLES.get(word)
        if terms and (is_money or _is_currency("".join(words[place + 1 : place + 2]))):
            multiple = multiple or _MULTIPLES_OF_MONEY.get(word)
        if word in _FRACTIONS:
            if previous[-2:] == ["and", "a"] and found and not terms:  # an hour and a half
                found[-1] = (found[-1][0] + _FRACTIONS[word], found[-1][1])
            elif terms and previous[-1] not in ("a", "and"):  # three quarters
                terms[-1] *= _FRACTIONS[word]
            else:  # two and a half; a dozen and a half
                terms.append(_FRACTIONS[word] * _MULTIPLES.get(next(iter(previous), ""), 1))
        elif (number := _number(word)) is not None:
            if terms and not _continues(terms[-1], number, word):
                found.append((sum(terms, Decimal(0)), ""))
                terms = []
            terms.append(number)
        elif multiple:
            larger = [each for each in terms[:-1] if each > multiple]
            count = sum(terms[len(larger) :], Decimal(0)) if terms else Decimal(1)
            terms = [*larger, min(count * multiple, Decimal(_LARGEST))]
        elif terms and word not in _FILLERS:
            found.append((sum(terms, Decimal(0)), tokens[place] if word else ""))
            terms = []
        elif not terms and previous[-1:] in (["a"], ["an"]) and _unit(word):
            found.append((Decimal(1), word))
    return found


def _continues(last: Decimal, number: Decimal, word: str) -> bool:
    """Whether it adds to the number before, as in "twenty five" and "1 1/2" but not in "twelve fifty"."""
    if _is_fraction(word):
        return True
    return word in _NUMBER_WORDS and last >= 20 and not last % (10 if number < 10 else 100)


def _is_fraction(word: str) -> bool:
    return bool(re.fullmatch(r"\d/\d|[¼½¾⅓⅔]", word))


def _is_currency(word: str) -> bool:
    return (_unit(word) or ("",))[0] in _CURRENCIES


def _number(word: str) -> Decimal | None:
    """1,200.50 and 1.200,50 are the same. A lone full stop is a decimal point."""
    if word in _NUMBER_WORDS:
        return Decimal(_NUMBER_WORDS[word])
    if _is_fraction(word):
        return Decimal(word[0]) / int(word[2]) if "/" in word else Decimal(unicodedata.numeric(word))
    if not word[:1].isdecimal():
        return None
    whole, part = word, "0"
    if point := re.fullmatch(r"([^.]+)\.(\d+)|([^,]+),(\d\d?|\d{4,})|(0|\d{4,}),(\d+)", word):
        whole, part = filter(None, point.groups())
    return min(Decimal(f"{''.join(filter(str.isdecimal, whole))}.{part}"), Decimal(_LARGEST))


def _unit(word: str) -> tuple[str, Decimal] | None:
    return _UNITS.get(word) or _UNITS.get(word.removesuffix("s"))


def _with_unit(value: Decimal, word: str, sign: str) -> Amount:
    if sign:
        name = sign.strip(". ").replace("US$", "$")
        return Amount(value, (_unit(name.lower()) or (name,))[0], before=sign)
    if unit := _unit(word.lower()):
        return Amount(value * unit[1], *unit, after=word if word[0] in "%°" or word == "p" else f" {word}")
    if re.fullmatch("[A-Z]{3}", word):  # a currency's code
        return Amount(value, word, after=f" {word}")
    return Amount(value, noun="" if word.lower() in ("each", "ish", "or", "for", "in", "on") else word)


def _joined(parts: Sequence[Amount]) -> Amount | None:
    """Several numbers are one amount only if each is in a smaller unit of the same measure."""
    if not parts:
        return None
    whole = parts[0]
    for part in parts[1:]:
        if not part.measure and not part.noun:
            part = _with_unit(part.value, _NEXT_SMALLER.get((whole.measure, whole.size), ""), "")
        if not part.measure or part.measure != whole.measure or part.size >= whole.size:
            return None
        whole = replace(part, value=whole.value + part.value)
    return whole
