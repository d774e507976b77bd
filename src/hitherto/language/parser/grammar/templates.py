"""Match the formulaic sentences of reference works, which state one fact between two names.

The parser can't tell where "The Call of the Wild" ends, but in such a sentence the words around it do. Each
rule says the sentence more plainly, or marks its names.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from hitherto.language.lexicon.relations import Lexicon
from hitherto.language.lexicon.words import words
from hitherto.language.text.dates import MONTHS, WEEKDAYS
from hitherto.language.text.lemmas import is_english
from hitherto.language.text.segments import Span
from hitherto.language.text.terms import content_terms

_LONGEST_NAME = 9
_CAPITAL = re.compile(r"(?:[a-z]{1,2}['’-])?(?P<first>\w)[^()\"“”!?;:]*")
_CALENDAR = re.compile(rf"\b(?:{'|'.join((*WEEKDAYS, *MONTHS))})s?\b|^\d\S*$", re.IGNORECASE)
_OFFICE = r"((?:\w+ ){1,3}?(?:of [a-z]+ )?)(?:of|in)"
_DAYS = frozenset({"yesterday", "today", "tonight", "tomorrow"})
_BROKEN = re.compile(r" [a-z]|[,.]| [IVX]+$")
"""A small word, a mark or a numeral, at which the parser would end a name."""
_ADJECTIVE = re.compile(r"\w{3,}(?:ian|man|ese|ish|ic)")
_ABBREVIATED = re.compile(r"(?:\b\w\.\w|\b(?:Inc|Ltd|Co|Corp|Jr|Sr))\.$")


class Record(NamedTuple):
    """A sentence cut at its two names: `before`, `subject`, `between` and `value` make it up."""

    subject: str
    between: str
    value: str
    before: str = ""


def restated(text: str, lexicon: Lexicon) -> tuple[str, list[Span]]:
    """The sentence as the parser should see it, and the names in it that the parser would get wrong."""
    bare = text if _ABBREVIATED.search(text) else text.removesuffix(".")
    record = next(filter(None, (rule(bare, lexicon) for rule in _RULES)), None)
    if record is None:
        return text, []
    subject, between, value, before = record
    spans = []
    for name, end in ((subject, len(before + subject)), (value, len(before + subject + between + value))):
        if _is_awkward(own := name.removeprefix("The ")):
            spans.append((end - len(own), end))
    return f"{before}{subject}{between}{value}.", spans


def _classified(text: str, lexicon: Lexicon) -> Record | None:
    """Ada was born in the city of Leeds. Kuba plays the position of goalkeeper."""
    match = re.fullmatch(rf"(.+?) the ({'|'.join(words('classifiers'))}) of (.+)", text)
    if not match or match[1].split()[-1] in ("is", "was", "are", "were"):
        return None
    if not (_is_name(match[3], lexicon) or _is_term(match[3])):
        return None
    clause = re.fullmatch(r"(?:The (?:headquarters|head office) of )?(.+?)( (?:is|was) [a-z ]+)", match[1])
    subject, verb = clause.groups() if clause else _at_the_verb(match[1])
    if _opens_with_a_name(subject, lexicon) or (clause and _is_term(subject)):
        return Record(subject, f"{verb} ", match[3])
    return Record("", f"{match[1]} ", match[3]) if "location" in lexicon.kinds(match[2]) else None


def _cleft(text: str, lexicon: Lexicon) -> Record | None:
    """The school where Ada was educated is Eton. The kind of music that Ada plays is jazz."""
    match = re.fullmatch(r"The [a-z ]+? (where|that|which) (.+?) is (.+)", text)
    if not match or not (_is_name(match[3], lexicon) or _is_term(match[3])):
        return None
    subject, verb = _at_the_verb(match[2])
    if _is_name(subject, lexicon, title=True) and re.fullmatch(r"( [a-z]+){1,3}", verb):
        return Record(subject, f"{verb} at " if match[1] == "where" else f"{verb} ", match[3])
    verb, _, thing = match[2].partition(" ")
    if verb.endswith("ed") and _is_name(thing, lexicon, title=True) and _is_name(match[3], lexicon):
        return Record(thing, f" was {verb} by ", match[3])
    return None


def _office(text: str, lexicon: Lexicon) -> Record | None:
    """The author of The Call of the Wild is Jack London. The name of the head of state in Peru is Dina."""
    match = re.fullmatch(rf"The (?:name of the )?(?:current )?{_OFFICE} (.+?)( is | was )(.+)", text)
    if not match or not (_is_name(match[2], lexicon, title=True) and _is_name(match[4], lexicon)):
        return None
    office = " ".join(word if word.isupper() else word.lower() for word in match[1].split())
    if text[match.end(1) :].startswith("in") and " of " not in office:
        return None  # "the plumber in Leeds" is not Leeds's
    return Record(match[2], match[3], match[4], f"The {office} of ")


def _two_names(text: str, lexicon: Lexicon) -> Record | None:
    """Blood on the Tracks was recorded by Bob Dylan. Ada is a citizen of United States of America."""
    subject, rest = _at_the_verb(text)
    owner = re.sub(r"['’]s$", "", subject)
    match = re.fullmatch(r"( (?:is|was)(?: [a-z]+){1,3} | [a-z]+ (?:is|was) )(.+)", rest)
    if not (match and _opens_with_a_name(owner, lexicon) and _is_name(match[2], lexicon)):
        return None
    if not (_BROKEN.search(owner) or _BROKEN.search(match[2])) or (owner == subject) != rest.startswith(
        (" is ", " was ")
    ):
        return None
    return Record(owner, subject[len(owner) :] + match[1], match[2])


def _at_the_verb(text: str) -> tuple[str, str]:
    """Cut before the first word that can't be in a name."""
    inside = words("in_names") | words("in_titles")
    ends = (each.start() for each in re.finditer(r" ([a-z]+)(?= |$)", text) if each[1] not in inside)
    end = next(ends, len(text))
    return text[:end], text[end:]


def _is_name(text: str, lexicon: Lexicon, *, title: bool = False) -> bool:
    """A `title` may hold prepositions, which after a last name would more likely add to the fact."""
    parts = text.split()
    if not 0 < len(parts) <= _LONGEST_NAME or _CALENDAR.search(text) or text == "I":
        return False
    is_title = title and (parts[0] in ("The", "A", "An") or is_english(parts[0].lower()))
    inside = words("in_names") | (words("in_titles") if is_title else frozenset())
    _, *after_commas = text.split(", ")
    return (
        all(
            _has_a_capital(part) or (0 < place < len(parts) - 1 and part in inside)
            for place, part in enumerate(parts)
        )
        and len(after_commas) < 2
        # "Ravi, CTO of Zenith" is a name and a job.
        and not any("person" in lexicon.kinds(each.split()[0]) for each in after_commas if each.strip())
    )


def _opens_with_a_name(text: str, lexicon: Lexicon) -> bool:
    """The first word has its capital whatever it is, as in "Yesterday Ada" and "CFO Devon Park"."""
    if not _is_name(text, lexicon, title=True) or re.search(r"['’]s\b|^\w+,", text):
        return False
    first, *rest = text.lower().split()
    if first == "the":
        return bool(rest)
    is_plain = first in words("openers") | _DAYS or not content_terms(first)
    return not (is_plain or lexicon.kinds(first) & {"person", "time"})


def _is_term(text: str) -> bool:
    """A few words with no article, such as "point guard"."""
    parts = text.split()
    return 0 < len(parts) <= 4 and all(
        re.fullmatch(r"[^\W\d]+(-\w+)*", part) and content_terms(part) for part in parts
    )


def _has_a_capital(word: str) -> bool:
    match = _CAPITAL.fullmatch(word)
    return bool(match and not match["first"].islower())


def _is_awkward(name: str) -> bool:
    """The parser does well on a plain run of capitalised words, and then also tells a person from a place."""
    parts = name.split()
    is_odd = any(not (part.isalpha() and part.istitle()) or len(part) == 1 for part in parts)
    reads_as_words = any(not content_terms(part) for part in parts) or all(
        map(is_english, name.lower().split())
    )
    return bool(parts) and (is_odd or reads_as_words or bool(_ADJECTIVE.fullmatch(name)))


_RULES: tuple[Callable[[str, Lexicon], Record | None], ...] = (_classified, _cleft, _office, _two_names)
