"""The word lists that grammar rules consult."""

import re
from functools import cache

from hitherto.language.lexicon.relations import data


@cache
def words(name: str) -> frozenset[str]:
    listed: str = data("words")[name]
    return frozenset(each.strip() for each in listed.split("," if "," in listed else None))


def says(text: str, name: str) -> bool:
    """Whether any word or phrase of the list is in the text."""
    return bool(_pattern(name).search(text))


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(words(name))))})\b", re.IGNORECASE)
