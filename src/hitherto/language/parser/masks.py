"""Hide names and identifiers behind stand-ins, so that "The Who" or `user_db.py` parses as one plain name."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from hitherto.language.text.segments import Span, words

Mask = Literal["", "name", "identifier"]

# Each is one word piece. The names could be a person's, a place's or a firm's, so context decides.
STAND_INS: dict[Mask, tuple[str, ...]] = {
    "name": ("Jordan", "Morgan", "Lincoln"),
    "identifier": ("Linux", "Apache", "Oracle"),
}

_CODE = re.compile(
    r"""
      ^[@\#.~/][./]*[^\W\d] | ^--?[a-z]           # @ana  #ops  .env  ~/src  --force
    | [^\W_]_|_[^\W_] | \w@\w | ://|::\w|\w:?\\\w   # user_db  ana@example.com  https://  C:\Users
    | \w\w\.[A-Za-z]\w*$ | ^\w\.[a-z]{2,}$         # main.py  Node.js  a.txt
    | [A-Za-z](?:\+\+\d*|\#|\(\)|\w/|:\d{2,})$     # C++  C#  run()  docs/  localhost:8080
    """,
    re.VERBOSE,
)
_PATH = re.compile(r"[A-Za-z][\w.-]*/(?:[\w.]*[-/]\w|\w*\d)|(?:src|docs|tests?|lib|bin|feature|fix|origin)/")
_NUMBERED = re.compile(r"[A-Za-z]\w*(?:-\w+)*?-[A-Za-z]?\d[\w.-]*")
_ENGLISH_START = re.compile(
    r"(?:co|re|ex|in|on|of|off|out|non|pre|post|mid|sub|anti|semi|self|full|hard|multi|cross|top|under|over"
    r"|day|part|one|two|per|free|well|high|low|long|short|social|civil|room|lip|nine)-",
    re.IGNORECASE,
)
_ENGLISH_END = re.compile(r"-(?:\w+ed|\w+ing|side|level|wide|only|free|like|specific|first|friendly|old)$")
_LONGEST_WORD = 60


class Token(NamedTuple):
    start: int
    end: int
    mask: Mask = ""


def tokens(text: str, names: Sequence[Span] = ()) -> list[Token]:
    """The text's words, with each of `names` as one. Of names that overlap, the first and longest wins."""
    found: list[Token] = []
    done = 0
    for start, end in sorted(names, key=lambda span: (span[0], -span[1])):
        if start >= done and (name := text[start:end].strip()):
            start = text.index(name, start)
            found += _plain(text, done, start)
            done = start + len(name)
            found.append(Token(start, done, "name"))
    return found + _plain(text, done, len(text))


def disguise(text: str, found: Sequence[Token]) -> tuple[str, list[Span]]:
    """The text as the network reads it, and where each token lies in that."""
    shown, spans = "", []
    done = masked = 0
    for start, end, mask in found:
        gap, word = text[done:start], text[start:end]
        if mask:
            word = STAND_INS[mask][masked % len(STAND_INS[mask])]
            masked += 1
        shown += " " if gap else ""
        spans.append((len(shown), len(shown) + len(word)))
        shown += word
        done = end
    return shown, spans


def mask_for(word: str) -> Mask:
    if word.isalpha():
        return ""
    if len(word) > _LONGEST_WORD or _CODE.search(word) or _PATH.match(word) or _names_software(word):
        return "name" if word[0] == "@" else "identifier"
    return ""


def _names_software(word: str) -> bool:
    """True of auth-service and us-east-1, but not of self-service, server-side or mid-2020."""
    if "-" not in word or not word[0].isalpha() or _ENGLISH_START.match(word):
        return False
    parts = word.lower().split("-")
    if parts[-1] in _software_words():
        return True
    if _ENGLISH_END.search(word):
        return False
    return bool(_NUMBERED.fullmatch(word)) or not _software_words().isdisjoint(parts)


@cache
def _software_words() -> frozenset[str]:
    return frozenset((Path(__file__).parents[1] / "data" / "software-words.txt").read_text("utf-8").split())


def _plain(text: str, start: int, end: int) -> list[Token]:
    # A letter in the place of the name before lets the tokenizer see the 's of "Ana's" as a clitic.
    lead = "x" if start and text[start : start + 1] in ("'", "’") else ""
    piece, shift = lead + text[start:end], start - len(lead)
    return [
        Token(max(left + shift, start), right + shift, mask_for(piece[left:right]))
        for left, right in words(piece)
        if right > len(lead)
    ]
