"""Entities that may be one, for a person to review. Learning merges only when it is sure."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product, starmap

from rapidfuzz.distance import OSA

from hitherto.graph.profiles import every_profile
from hitherto.language.text import names
from hitherto.language.text.spelling import spelling
from hitherto.model.results.knowledge import Duplicate, Profile
from hitherto.store.unit_of_work import Tables

_LARGEST_BLOCK = 200
_ALIKE = 0.8
_OTHER_TYPE = 0.7
"""Namesakes of two types are seldom one, though an extractor does mistake a type."""


def duplicates(graph: Tables) -> list[Duplicate]:
    """The likeliest first. Two entities with an edge between them are two."""
    linked = {frozenset(fact.triple.nodes) for fact in graph.scans.believed()}
    found = []
    for pair in _pairs(every_profile(graph)):
        short, full = sorted(pair, key=lambda each: (len(each.name), -each.created_at.timestamp()))
        if frozenset((short.id, full.id)) not in linked and (likeness := _likeness(short, full)):
            found.append(Duplicate(short, full, round(likeness[0], 2), likeness[1]))
    return sorted(found, key=lambda each: (-each.score, each.into.name, each.duplicate.name))


def _pairs(everyone: Sequence[Profile]) -> Iterator[tuple[Profile, Profile]]:
    """Only those that share a word, a beginning, an end or initials, so that not all pairs are compared."""
    blocks: defaultdict[str, set[int]] = defaultdict(set)
    for place, profile in enumerate(everyone):
        for name in (profile.name, *profile.aliases):
            key, words = names.key(name), names.words(name)
            for block in (key, *words, f"{key[:3]}…", f"…{key[-3:]}", _initials(words)):
                blocks[block].add(place)
    small = (sorted(block) for block in blocks.values() if len(block) <= _LARGEST_BLOCK)
    for first, second in {pair for block in small for pair in combinations(block, 2)}:
        yield everyone[first], everyone[second]


def _likeness(short: Profile, full: Profile) -> tuple[float, str] | None:
    same_type = None in (short.type, full.type) or short.type == full.type
    if any(starmap(names.same, product(*((each.name, *each.aliases) for each in (short, full))))):
        return (1.0, "the same name") if same_type else (_OTHER_TYPE, "the same name, but another type")
    # Permit 2031-14 and Permit 2031-15 differ in just the part that matters.
    if not same_type or re.findall(r"\d+", short.name) != re.findall(r"\d+", full.name):
        return None
    if names.key(short.name) == names.key(full.name):
        alike = spelling(short.name).signs == spelling(full.name).signs
        return (_ALIKE, "a like spelling") if alike else None
    few, many = names.words(short.name), names.words(full.name)
    if (ratio := OSA.normalized_similarity(names.key(short.name), names.key(full.name))) >= _ALIKE:
        return ratio, "a like spelling"
    if len(few) == len(many) > 1 and few[-1] == many[-1] and all(map(str.startswith, many, few)):
        return 0.85, "an initial or a short first name"
    if len(many) > 1 and short.name.isupper() and names.key(short.name) == _initials(many):
        return 0.8, "its initials"
    if "'s " not in full.name and names.is_short_for(short.name, full.name, person=full.type == "Person"):
        return 0.75, "a short form"
    return None


def _initials(words: Sequence[str]) -> str:
    return "".join(word[0] for word in words if word not in ("of", "and", "the", "for"))
