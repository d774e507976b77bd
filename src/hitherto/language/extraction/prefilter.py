"""Recognise small talk by its words alone, so that it need not be parsed.

Parsing is most of the cost of a write, and most of chat is greetings, praise and questions. These tests
foresee what `statements.mood` and `statements.worth` would find in the tree. In doubt, a stretch is parsed.
"""

import re
from collections.abc import Collection, Sequence

from hitherto.language.lexicon.relations import Lexicon
from hitherto.language.lexicon.words import words
from hitherto.language.parser.masks import tokens
from hitherto.language.text.lemmas import is_base_verb, is_english, lemma
from hitherto.language.text.terms import content_terms

_EMPTY = (
    "plain",
    "vague_nouns",
    "light_verbs",
    "idle_verbs",
    "fleeting_adjectives",
    "glad",
    "chatty",
    "hedges",
)
_WORD = re.compile(r"[^\W_]+")
_CLITICS = ("s", "m", "d", "re", "ve", "ll")
_CLITIC = re.compile(rf"n['’]t\b|['’](?:{'|'.join(_CLITICS)})\b")
_GENERAL = re.compile(r"ing (?:(?!that|which|wh)\w+ ){0,5}(?:is|can|must) ")
_ADDRESS = re.compile(
    r"(?:(?i:^(?:hey|hi|hello|thanks|thank you|wow|congrats|bye),? )|, )[A-Z][a-z]+(?=[,.!?]|$)"
)


def only_asks(stretch: str) -> bool:
    """With no comma or label, there is no statement before the question."""
    return stretch.endswith("?") and not re.search("[,:=]", stretch)


def is_small_talk(stretch: str, known: Collection[str], lexicon: Lexicon) -> bool:
    """Whether it names nothing, and is about nobody ("That sounds fun, Mel!") or nothing ("I hope so!").

    `known` are the names of known entities, as they are written.
    """
    rest = _CLITIC.sub("", _ADDRESS.sub(",", stretch))
    found = _WORD.findall(rest)
    if not all(word.islower() or word == "I" for word in found[1:]):
        return False
    lowered = [word.lower() for word in found]
    has_a_subject = (
        any(_may_be_someone(word, lexicon) for word in lowered)
        or _may_open_with_a_name(found)
        or any(map(_may_lack_its_subject, rest.lower().split(",")))
    )
    return not (
        (has_a_subject and not all(map(_is_empty, lowered)))
        or any(" " in name and name in rest for name in known)
        or any(token.mask for token in tokens(rest))
    )


def may_have_a_verb(text: str) -> bool:
    """False of "Hey John" and "In the meantime". A word that the dictionary lacks may be a verb."""
    found = _WORD.findall(text[:1].lower() + text[1:])
    return any(
        is_base_verb(word) or _is_inflected_verb(word) or not is_english(word) or word in _CLITICS
        for word in found
        if word.islower() and word not in words("plain")
    )


def _may_be_someone(word: str, lexicon: Lexicon) -> bool:
    if word in words("plain"):
        return False
    return word in words("personal") or not is_english(word) or bool(lexicon.kinds(word) & {"person", "pet"})


def _is_empty(word: str) -> bool:
    """Whether it can be neither end of a fact, unless as the speaker."""
    if word in ("he", "him", "she", "her", "they", "them"):
        return False
    forms = {word, lemma(word, "VBD"), lemma(word, "NNS")} if is_english(word) else {word}
    return not content_terms(word) or any(forms & words(name) for name in _EMPTY)


def _may_open_with_a_name(found: Sequence[str]) -> bool:
    """The capital of "Mark joined a choir" proves nothing, but the verb after it does."""
    if not found or found[0].lower() in words("plain") or found[0].endswith("ing"):
        return False
    return any(_is_inflected_verb(word) or word in ("can", "will", "do") for word in found[1:])


def _may_lack_its_subject(clause: str) -> bool:
    """As in "just got back from a road trip", which is about the speaker."""
    for word in _WORD.findall(clause):
        if word in words("plain"):
            return False
        if word.endswith("ing") and _GENERAL.search(clause):
            return False  # "making music is fun"
        if _is_inflected_verb(word):
            return lemma(word, "VBD") not in ("sound", "look", "seem")
        if word in ("do", "have"):
            return True
    return False


def _is_inflected_verb(word: str) -> bool:
    verb = lemma(word, "VBD") if is_english(word) else word
    return verb != word and is_base_verb(verb)
