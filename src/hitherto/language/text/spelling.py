"""What a name's key leaves out, yet tells one thing from another: signs, units, vowel marks and accents.

A key is made of letters and digits, and stores are indexed by it. So it finds candidates, and these decide.
"""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

Span = tuple[int, int]
Placed = tuple[tuple[int, str], ...]
"""Characters, each with the number of letters and digits before it."""

_CURRENCY = "$¢-¥֏؋৲৳૱௹฿៛\u20a0-\u20c0﷼﹩＄￠￡￥￦"
_MINUS = r"−–－\-"
_LEADING = re.compile(
    rf"""
    (?: (?:(?<![-=~<>])(?:[<>]=?|[~^]=?|!=|[≤≥≠≈±]) | (?<!\w)\+/-) \s? )?
    (?: (?<![\w{_MINUS}]) [+{_MINUS}] )?
    (?: (?<!\d) [{_CURRENCY}] (?:[+{_MINUS}]|\s)? )?
    (?: (?<![\w.]) \. )?
    \Z
    """,
    re.VERBOSE,
)
_TRAILING = re.compile(rf"\s?[%‰°℃℉]|[{_CURRENCY}]|\s[{_CURRENCY}](?!\s?\d)|[′″]")
_FEET_OR_INCHES = re.compile(r"""(?<![\w'"‘“])[\d.,'’]+['"’”](?!\w)""")
# A blood group, a grade or a test's result. In "pre- and post-war" the dash is no sign.
_GRADED = re.compile(rf"(?<![\w*])(?:(?:[A-Z\d]+|[A-Za-z]{{1,2}})[{_MINUS}]|[A-Z]\*)(?![\w*>{_MINUS}])")
_TAG = re.compile(r"</?[a-z]\w*>\Z")
_CORE = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)

_SIGN = re.compile(
    rf"""
      [{_CURRENCY}<>≤≥≠≈±~^%‰°℃℉′″*] | (?<=[<>~!])= | \+(?=[{_CURRENCY}.\d])
    | (?:(?<!\w)|(?<=\d[eE])) [{_MINUS}] (?=[{_CURRENCY}.\d]) | [{_MINUS}'"’”]\Z
    | (?<!\w) \. (?=\d) | (?<=\d) [⁰¹²³⁴-⁹]
    """,
    re.VERBOSE,
)
# In a date or a telephone number, which have more groups, one separator is as good as another.
_FRACTION = re.compile(r"(?<!\d)(?<!\d[-.,/])\d+([.,/])\d+(?![-.,/]?\d)")
# The units that mean something else in another case: milli and mega, bits and bytes.
_CASED_UNIT = re.compile(r"\d\s?(m(?:Wh?|Hz|Pa|[VJMΩ])|M[gm]|(?<=\s)M|[kKMGT](?:b|Bps))\b")
_ONE_FORM = str.maketrans("−–－'’\"”＄﹩￠￡￥￦", "---′′″″$$¢£¥₩")

# These scripts write vowels as marks. Hebrew and Arabic may leave theirs out, as Latin may its accents.
_VOWEL_SCRIPTS = re.compile("[\u0780-\u07ff\u0900-\u1cff\ua800-\uabff]")
_UNSPACED_SCRIPTS = re.compile("[\u0e00-\u109f\u1780-\u17ff]")
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u06ed]")
_OWN_LETTERS = ("и\u0306", "у\u0306", "і\u0308")  # й, ў and ї
_VARIANTS = [
    (re.compile("(?<=i)\u0307"), ""),  # what İ folds to
    (re.compile("\u0326"), "\u0327"),  # Romanian ș is often typed ş
    (re.compile("((?<=o)[ae]|(?<=u)y)([\u0300\u0301\u0303\u0309\u0323])"), r"\2\1"),  # Hoà is Hòa
]
_SPELLED_OUT = str.maketrans(
    {"ł": "l\u0337", "ø": "o\u0338", "đ": "d\u0335", "æ": "ae", "œ": "oe", "&": "and"}
)
_ARTICLE = re.compile(r"the(?:\s+|[-_](?=[^\W\d]))", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Spelling:
    signs: Placed = ()
    """Signs, currencies, units and vowels, which can't be left out."""
    accents: Placed = ()

    def fits(self, other: Spelling) -> bool:
        """Whoever writes one accent could write them all, so only a name with none stands for another."""
        both_accented = self.accents and other.accents
        return self.signs == other.signs and (self.accents == other.accents or not both_accented)


@lru_cache(maxsize=8192)
def spelling(name: str) -> Spelling:
    core = _CORE.search(name)
    if core is None or (name.isascii() and name.isalpha()):
        return Spelling()
    start, end = widened(name, core.span())
    article = _ARTICLE.match(name, start)
    name = name[article.end() if article else start : end]
    vowels, accents = ((), ()) if name.isascii() else _marks(name)
    return Spelling(_signs(name) + vowels, accents)


def widened(text: str, span: Span) -> Span:
    """A span of words, with the signs before it and the signs and marks after it."""
    start, end = span
    near = max(start - 12, 0)
    if text[start].isdigit() and not _TAG.search(text, near, start):
        leading = _LEADING.search(text, near, start)
        start = leading.start() if leading else start
    while end < len(text) and (_is_vowel(text[end]) or _is_accent(text[end])):
        end += 1
    if text[end - 1].isdigit() and (
        after := _TRAILING.match(text, end) or _FEET_OR_INCHES.match(text, span[0])
    ):
        return start, max(end, after.end())
    if text[end : end + 1] in ("*", "-", "−", "–", "－"):
        graded = (match.end() for match in _GRADED.finditer(text, span[0], end + 2))
        end += end + 1 in graded
    return start, end


def is_whole(text: str, span: Span) -> bool:
    """False of "5 mg" in "1.5 mg", and of the letters between two vowel marks of one word."""
    start, end = widened(text, span)
    before, after = text[max(span[0] - 2, 0) : span[0] + 1], text[span[1] - 1 : span[1] + 2]
    if any(re.fullmatch(r"\d[.,]\d", edge) for edge in (before, after)):
        return False
    return not any(
        0 < at < len(text)
        and _is_vowel(text[at - 1])
        and text[at].isalpha()
        and not _UNSPACED_SCRIPTS.match(text[at])
        for at in (start, end)
    )


def _signs(name: str) -> Placed:
    found = [(match.start(), match[0]) for match in _SIGN.finditer(name)]
    if not any(map(str.isdigit, name)):
        found = [(at, sign) for at, sign in found if at == len(name) - 1]
    for pattern in (_FRACTION, _CASED_UNIT):
        found += [(match.start(1), match[1]) for match in pattern.finditer(name)]
    # A currency may stand on either side of its number.
    placed = (
        (0 if unicodedata.category(sign[0]) == "Sc" else sum(map(str.isalnum, name[:at])), sign)
        for at, sign in found
    )
    return tuple(sorted((place, sign.translate(_ONE_FORM)) for place, sign in placed))


def _marks(name: str) -> tuple[Placed, Placed]:
    """Its vowel marks, and its accents."""
    name = unicodedata.normalize("NFKD", name).casefold().translate(_SPELLED_OUT)
    for pattern, replacement in _VARIANTS:
        name = pattern.sub(replacement, name)
    vowels, accents, place = [], [], 0
    for at, character in enumerate(name):
        if _is_vowel(character) or name.endswith(_OWN_LETTERS, 0, at + 1):
            vowels.append((place, character))
        elif _is_accent(character):
            accents.append((place, character))
        place += character.isalnum()
    return tuple(vowels), tuple(accents)


def _is_vowel(character: str) -> bool:
    return bool(_VOWEL_SCRIPTS.match(character)) and unicodedata.category(character).startswith("M")


def _is_accent(character: str) -> bool:
    return bool(_ACCENT.match(character)) and unicodedata.category(character) == "Mn"
