"""Cut a text into passages that the encoder can read to the end."""

import re
from collections.abc import Iterator

from hitherto.language.text.segments import Span, sentences

# Text is cut before any model is at hand, so word pieces are estimated, on the high side.
_PIECE = re.compile(r"[A-Za-z]{1,5}|\d{1,2}|\S")
_MOST_PIECES = 220
_WORD = re.compile(r"\S{1,100}")


def passages(text: str) -> list[Span]:
    """Runs of whole sentences, each as long as fits. A sentence that doesn't fit is cut between words."""
    spans: list[Span] = []
    room = 0
    for start, end in _units(text):
        size = token_count(text[start:end])
        if size > room:
            spans.append((start, end))
            room = _MOST_PIECES
        spans[-1] = (spans[-1][0], end)
        room -= size
    return spans


def token_count(text: str) -> int:
    """A generous estimate of the tokens that a model makes of a text."""
    return len(_PIECE.findall(text))


def _units(text: str) -> Iterator[Span]:
    for start, end in sentences(text):
        if token_count(text[start:end]) <= _MOST_PIECES:
            yield start, end
        else:
            yield from (word.span() for word in _WORD.finditer(text, start, end))
