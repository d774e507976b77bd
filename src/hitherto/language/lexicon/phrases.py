"""How a relation is said, and how to get from that to its name and back."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from hitherto.language.text.lemmas import lemma

_PREPOSITIONS = """about above across after against alongside around as at before behind below beside between
    by during for from in inside into near of on onto outside over since through to toward towards under until
    upon via with within without"""
PREPOSITIONS = frozenset(_PREPOSITIONS.split())
_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+")


@dataclass(frozen=True, slots=True)
class Phrase:
    """What stands between a subject and an object, in its plain form.

    A verb phrase is "lead", "work at", "be allergic to" or "be written in". A noun is "manager", and reads
    "the subject's manager is the object".
    """

    text: str
    noun: bool = False

    @property
    def words(self) -> list[str]:
        return self.text.split()

    @property
    def preposition(self) -> str | None:
        words = self.words
        return words[-1] if not self.noun and len(words) > 1 and words[-1] in PREPOSITIONS else None

    def relation_name(self, past_form: str | None = None) -> str:
        """HAS_DENTIST, TALKS_TO, INSURED_WITH or IS_ON; with the verb's past form, APPROVED."""
        first, *rest = self.words
        if self.noun:
            words = ["has", first, *rest]
        elif first == "be":
            # With no preposition after it, PRESCRIBED would say who did the prescribing.
            words = rest if len(rest) > 1 and rest[0] not in PREPOSITIONS else ["is", *rest]
        else:
            words = [past_form or _third_person(first), *rest]
        return upper_name(" ".join(words))


def upper_name(text: str) -> str:
    return "_".join(word.upper() for word in _NAME_WORD.findall(text))


def spaced(name: str) -> str:
    """A relation's name as plain words, of which there is at least one: a store may hold a blank name."""
    return " ".join(word.lower() for word in _NAME_WORD.findall(name)) or name.strip() or "?"


def _third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")


@lru_cache(maxsize=4096)
def phrases_in(name: str) -> tuple[tuple[Phrase, bool], ...]:
    """The phrases that a relation's name may stand for, likeliest first, and whether each is turned around.

    The name may be anyone's: WORKS_AT, "reports to", directed_by, hasGenre or release_year.
    """
    words = spaced(name).split()
    if len(words) > 1 and words[0] in ("is", "are", "was", "were", "be"):
        return _after_be(words[1:])
    if len(words) > 1 and words[0] in ("has", "have") and words[1] not in PREPOSITIONS:
        return ((_noun(words[1:]), False),)
    first, *rest = words
    verb = lemma(first, "VBZ" if first.endswith("s") else "VBD")
    as_verb = (Phrase(" ".join([verb, *rest])), False)
    if words[-1] not in PREPOSITIONS or not rest:
        nouns = [word for word in words if word not in PREPOSITIONS] or words
        return (as_verb, (_noun(nouns), False))
    return (as_verb,) if first.endswith("s") and verb != first else (*_after_be(words), as_verb)


def _after_be(words: list[str]) -> tuple[tuple[Phrase, bool], ...]:
    """What follows "is": "directed by", "a member of" or "allergic to"."""
    words = words[1:] if words[0] in ("a", "an", "the") and len(words) > 1 else words
    plain = (Phrase(" ".join(["be", *words])), False)
    if len(words) > 1 and words[-1] == "by":
        return (plain, (Phrase(" ".join([lemma(words[0], "VBN"), *words[1:-1]])), True))
    if len(words) > 1 and words[-1] == "of":
        return (plain, (_noun(words[:-1]), True))
    return (plain,)


def _noun(words: list[str]) -> Phrase:
    return Phrase(" ".join([*words[:-1], lemma(words[-1], "NNS")]), noun=True)
