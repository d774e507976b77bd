"""Cut a question into verbs, runs of nouns and the small words between them, by the parser's tags alone."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise, takewhile

from hitherto.language.lexicon.words import words
from hitherto.language.parser.parse import parse
from hitherto.language.parser.syntax import Word
from hitherto.language.text.lemmas import is_english, is_only_a_noun, lemma
from hitherto.language.text.segments import Span

ASKING = ("who", "whom", "what", "which", "where", "when")
ARTICLES = ("the", "a", "an", "some", "same")
THEIR = ("their", "its", "his", "her")
OWNING = ("of", "for", "in", "on", "at")

_REQUEST = re.compile(
    r"(?:(?:can|could|would) you )?(?:please )?(?:(?:tell me|give me|give|show me|name|list) )?", re.I
)
_SMALL = frozenset({"DT", "IN", "TO", "RP", "POS", "MD", "WP", "WP$", "WDT", "WRB", "CC", "PRP", "PRP$"})


class Part(Enum):
    NAME = "name"
    NOUN = "noun"
    VERB = "verb"
    SMALL = "small"


@dataclass(frozen=True, slots=True)
class Chunk:
    part: Part
    words: tuple[str, ...]
    """In their dictionary forms."""
    participle: bool = False

    @property
    def small(self) -> str:
        """The word, if it is a small one."""
        return self.words[0] if self.part is Part.SMALL else ""

    @property
    def is_full_verb(self) -> bool:
        return self.part is Part.VERB and self.words[0] not in words("chain_light")


@dataclass(frozen=True, slots=True)
class Cut:
    """A question's chunks. Beyond either end there is an empty small word."""

    chunks: list[Chunk]
    name: int
    """The place of the name that the question is about."""

    def __getitem__(self, place: int) -> Chunk:
        return self.chunks[place] if 0 <= place < len(self.chunks) else Chunk(Part.SMALL, ("",))

    def __len__(self) -> int:
        return len(self.chunks)

    def next(self, place: int, way: int = 1) -> int:
        """The place of the neighbour on one side, past articles and words like "also"."""
        place += way
        while self[place].small in (*ARTICLES, *THEIR, "also", "together"):
            place += way
        return place

    def before(self, place: int) -> Chunk:
        return self[self.next(place, -1)]

    def after(self, place: int) -> Chunk:
        return self[self.next(place)]

    def smalls(self, start: int = 0, end: int | None = None) -> list[str]:
        return [chunk.small for chunk in self.chunks[max(start, 0) : end] if chunk.small]


def cut(question: str, name: Span) -> Cut:
    request = _REQUEST.match(question, endpos=name[0])
    tokens = [
        word
        for word in parse(question, [name]).words
        if word.start >= (request.end() if request else 0)
        and (word.start == name[0] or any(map(str.isalnum, word.text)))
        and word.lower not in words("chain_adverbs")
    ]
    _mend(tokens)
    found: list[Chunk] = []
    for word in tokens:
        chunk = Chunk(Part.NAME, ("",)) if word.start == name[0] else _chunk(word)
        if chunk.part is Part.NOUN and found and found[-1].part is Part.NOUN:
            chunk = Chunk(Part.NOUN, found.pop().words + chunk.words)
        found.append(chunk)
    found = _with_bare_nouns(Cut(found, 0))
    return Cut(found, [chunk.part for chunk in found].index(Part.NAME))


def _chunk(word: Word) -> Chunk:
    if word.lemma in ("be", "do", "have") and word.is_verb:
        return Chunk(Part.SMALL, (word.lemma,))
    if word.tag in _SMALL or word.lower in words("chain_small"):
        return Chunk(Part.SMALL, ("'s" if word.tag == "POS" else word.lower,))
    if word.is_verb:
        return Chunk(Part.VERB, (word.lemma,), word.tag in ("VBN", "VBD"))
    if word.tag.startswith("NNP") and word.text.islower():
        return Chunk(Part.NOUN, (lemma(word.text, "NNS"),))
    return Chunk(Part.NOUN, (word.lemma.partition("/")[0] or word.lemma,))


def _mend(tokens: list[Word]) -> None:
    """The tagger takes the verbs of "who stars" and "when did it open" for nouns, and the reverse."""
    for before, word in pairwise(tokens):
        if word.is_verb and is_only_a_noun(word.lower):
            word.tag, word.lemma = "NN", lemma(word.text, "NNS")
            continue
        if word.masked or word.is_verb:
            continue
        is_inflected = lemma(word.text, "VBZ") != word.lower
        if (before.lower == "who" and word.is_noun) or (
            word.tag == "IN" and is_inflected and is_english(word.lower)
        ):
            _as_verb(word, "VBZ")
        elif word.lower.endswith("ed") and is_inflected and (before.masked or word.tag != "JJ"):
            _as_verb(word, "VBD")
    after = tokens[
        next((place + 1 for place, word in enumerate(tokens) if word.lemma == "do"), len(tokens)) :
    ]
    if not any(word.tag in ("VB", "VBP") for word in after):
        clause = [
            word for word in takewhile(lambda word: word.lower != "whose", after) if word.tag not in _SMALL
        ]
        if clause and not clause[-1].masked:
            _as_verb(clause[-1], "VB")


def _as_verb(word: Word, tag: str) -> None:
    word.tag, word.lemma = tag, lemma(word.text, tag)


def _with_bare_nouns(found: Cut) -> list[Chunk]:
    """Join "place of birth" into one noun, but not "dates of books written by Ada"."""
    joined: list[Chunk] = []
    for place, chunk in enumerate(found.chunks):
        follows_of = found[place - 1].small == "of" and found[place - 2].part is Part.NOUN
        is_described = found[place + 1].participle or found[place + 1].small in ("that", "whose")
        if found[place - 1].small == "or" and words("classifiers") >= {*chunk.words, *found[place - 2].words}:
            joined.pop()  # "which city or town" asks one thing
        elif chunk.part is Part.NOUN and follows_of and not is_described:
            joined[-2:] = [Chunk(Part.NOUN, (*joined[-2].words, "of", *chunk.words))]
        else:
            joined.append(chunk)
    return joined
