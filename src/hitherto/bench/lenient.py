"""Grade an answer against one that was written as free text, with no list of accepted spellings."""

import re
from collections.abc import Sequence
from decimal import Decimal

from hitherto.language.text.terms import folded

_SPARE_WORDS = 2
_FILLERS = {"a", "an", "the", "and"}
# Apart from the reader's own table, so that a fault in that can't mark itself right.
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: value for value, word in enumerate(_SMALL.split())} | {"once": 1, "twice": 2}
_NUMBERS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}

_SPELLED = re.compile(rf"\b(?:({'|'.join(_TENS.split())})[- ])?({'|'.join(_NUMBERS)})\b")
_TOKEN = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?)(?:(?:st|nd|rd|th)\b)?|([^\W\d_]+)")
_POSSESSIVE = re.compile(r"['’]s\b")


def is_nearly(given: Sequence[str], expected: str) -> bool:
    """The same numbers, and the same words but for two, such as a unit, that one side adds to the other's."""
    (numbers, words), (right_numbers, right_words) = _parts(", ".join(given)), _parts(expected)
    fewer, more = sorted((words, right_words), key=len)
    is_close = fewer <= more and len(more - fewer) <= _SPARE_WORDS
    return numbers == right_numbers and is_close and bool(numbers or fewer)


def _parts(text: str) -> tuple[list[Decimal], set[str]]:
    plain = _POSSESSIVE.sub("", folded(text))
    tokens = _TOKEN.findall(
        _SPELLED.sub(lambda each: str(_NUMBERS.get(each[1], 0) + _NUMBERS[each[2]]), plain)
    )
    numbers = sorted(Decimal(number.replace(",", "")) for number, _ in tokens if number)
    words = {word for _, word in tokens if word}
    # A grade or a blood group may be "A".
    return numbers, {word.removesuffix("s") for word in (words - _FILLERS or words)}
