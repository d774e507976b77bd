"""Spell out what people leave short, and cut run-on sentences, before the parser sees them.

A fact's source is its whole sentence, so nothing here needs to keep offsets.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator

from hitherto.language.grammar.clauses import SUBJECTS
from hitherto.language.syntax import Sentence
from hitherto.language.words import words

_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"^(?:(?:btw|fyi|ok|okay|oh|so|well|right|and|also|guess what|heads up|ps)[,:!]? +)+(?=\w)", ""),
        (r"^(?:please )?(?:keep|bear) in mind,? (?:that )?", ""),
        (r",? +(?:btw|atm|lol|haha|tbh|personally|apparently|unfortunately|obviously)\b(?=\W*$|,)", ""),
        (r" *[:;]-?[()]+(?=\s|$) *", "; "),
        (r"(?<=\w)['’]s (?=(?:got|been|come|gone|had|taken|broken|left) )", " has "),
        (r"(?<=\w)['’]s (?=(?:an?|not|now|being|also|still|actually) )", " is "),
        (r"(\d\w* \w+|\w+ \d\w*) not (?=the \d|\d)", r"\1, not "),
        (r"(?<=[a-z]) n (?=[a-z])", " and "),
        (r"\bw/ ?(?=\w)", "with "),
    )
]
_BREAK = re.compile(r"\s*;\s+|\s+[-–—]+\s+|\s*—\s*|\.\.\.+\s*|!{2,}\s+")
_ALIAS = re.compile(
    r"(?P<name>[A-Z][\w'’-]+(?: [A-Z][\w'’-]+)*) "
    r"\((?:that['’]s|that is|aka|a\.k\.a\.|also known as|short for|goes by|known as) (?P<other>[A-Z][^()]{1,40})\)"
)
_BARE_S = re.compile(r"\b(\w{3,}?)s(?= (?!are |were |have |and |is |was |in |of |on |at |to )\w)")
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_MOST_COMMAS = 4


def tidied(text: str) -> str:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def with_apostrophes(text: str, owners: Collection[str]) -> str:
    """Turn "dads best friend" into "dad's best friend". `owners` are known names, in lower case."""

    def mended(match: re.Match[str]) -> str:
        before = text[: match.start()].lower().split()[-1:]
        is_owner = match[1].lower() in owners or match[1].lower() in words("one_of_a_kin")
        following = text[match.end() :].split()[0].lower()
        is_kin = match[1].lower() in words("kin") and following in words("kin")
        if not (is_owner or is_kin) or before in (["the"], ["two"], ["both"]):
            return match[0]
        return f"{match[1]} is" if following in words("predicative") else f"{match[1]}'s"

    return _BARE_S.sub(mended, text)


def aliases(sentence: str) -> tuple[str, list[tuple[str, str]]]:
    """The sentence without its "(that's Agnieszka)", and each pair of names for the same thing."""
    return _ALIAS.sub(r"\g<name>", sentence), _ALIAS.findall(sentence)


def stretches(sentence: str) -> list[str]:
    """Semicolons and dashes mislead the parser, so it gets what lies between them."""
    return [part for part in map(str.strip, _BREAK.split(sentence)) if part]


def spliced(text: str, parsed: Callable[[str], Sentence]) -> Iterator[Sentence]:
    """The parse of each clause that stands alone: "I'm the CEO, we make software" has two."""
    for comma in list(re.finditer(r", (?=\w)", text))[:_MOST_COMMAS]:
        left, right = text[: comma.start()], text[comma.end() :]
        if " " not in left or " " not in right or not _may_stand_alone(right):
            continue
        first, second = parsed(left), parsed(right)
        if _is_whole(first, opens=True) and _is_whole(second, opens=False):
            yield first
            yield from spliced(right, parsed) if "," in right else [second]
            return
    yield parsed(text)


def _may_stand_alone(text: str) -> bool:
    return text.split()[0].lower() not in words("dependent")


def _is_whole(part: Sentence, *, opens: bool) -> bool:
    root, first = part.root, part.words[0]
    if not root.is_verb or first.lower in words("dependent") - {"so", "but", "and"}:
        return False
    is_finite = root.tag in _FINITE or any(each.tag in _FINITE for each in root.below("aux", "auxpass"))
    if root.child(*SUBJECTS, "expl"):
        return is_finite or root.tag == "VB"
    # A note may leave out its "I". What follows a comma with no subject shares the one before it.
    return root.tag in ("VBD", "VBN") if opens else root.tag == "VBZ"
