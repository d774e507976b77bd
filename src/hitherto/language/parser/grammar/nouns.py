"""Noun phrases: their own words, their owner, and the others that they are listed with or equated to."""

from __future__ import annotations

import re
from dataclasses import dataclass

from hitherto.language.lexicon.relations import Lexicon
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.merge_spans import AMOUNTS, NAME_TYPES, TIMES
from hitherto.language.parser.syntax import Word
from hitherto.language.text.dates import MONTHS, WEEKDAYS
from hitherto.language.text.names import singular

FIRST_PERSON = frozenset({"i", "me", "my", "mine", "myself", "we", "us", "our", "ours", "ourselves"})
_MODIFIERS = ("compound", "amod", "nmod")
_CALENDAR = re.compile(
    rf"\b(?:{'|'.join((*WEEKDAYS, *MONTHS, 'weekend', 'weekday'))})s?\b|\d(?::\d\d| ?[ap]m)\b"
)


@dataclass(frozen=True, slots=True)
class Noun:
    head: Word

    @property
    def modifiers(self) -> list[Word]:
        """The words before the head that are part of what the thing is called, so not "new" or "lovely"."""
        found = []
        for child in self.head.below(*_MODIFIERS):
            if child.index < self.head.index and not self._is_passing(child):
                found += [*Noun(child).modifiers, child]
        return found

    @property
    def adjectives(self) -> set[str]:
        return {child.lower for child in self.head.below(*_MODIFIERS)}

    @property
    def text(self) -> str:
        if is_name(self.head):
            return self.head.text
        return " ".join(word.text for word in (*self.modifiers, self.head))

    @property
    def role(self) -> str:
        """The phrase as a role, in the singular and without names: "solutions engineer", "head of growth"."""
        plain = [word.lower for word in self.modifiers if not is_owner_like(word)]
        head = self.head.lemma if self.head.tag == "NNS" else self.head.lower
        return " ".join([*plain, head, *(["of", field.lower] if (field := self.field) else [])])

    @property
    def field(self) -> Word | None:
        """The bare noun after "of" that completes a role: the "growth" of "head of growth"."""
        of = next((noun for preposition, noun in self.prepositions if preposition == "of"), None)
        bare = of and of.tag == "NN" and not is_name(of) and not of.child("det", "poss", "compound", "relcl")
        return of if bare else None

    @property
    def topic(self) -> tuple[str, Word] | None:
        """What a thing is of, for or about: "an audition for a writing gig"."""
        for preposition, word in self.prepositions[:1]:
            noun = Noun(word)
            is_plain = word.is_noun and not (noun.owner or is_time(word) or is_vague(noun) or is_name(word))
            if preposition in ("of", "for", "about") and is_plain and noun.determiner in ("", "a", "an"):
                return preposition, word
        return None

    @property
    def determiner(self) -> str:
        return next((word.lower for word in reversed(self.head.below("det"))), "")

    @property
    def owner(self) -> Word | None:
        """The "Kuba" of "Kuba's teacher", or the "mine" of "a friend of mine"."""
        mine = (
            noun
            for preposition, noun in self.prepositions
            if preposition == "of" and noun.lower in FIRST_PERSON
        )
        return self.head.child("poss") or next(mine, None)

    @property
    def plural(self) -> bool:
        return self.head.tag in ("NNS", "NNPS")

    @property
    def indefinite(self) -> bool:
        counted = self.head.child("nummod") and not is_name(self.head)
        return self.determiner in ("a", "an", "another", "some", "any") or bool(counted and not self.owner)

    @property
    def prepositions(self) -> list[tuple[str, Word]]:
        return prepositions(self.head)

    @property
    def title(self) -> Word | None:
        """The common noun just before a name: the "manager" of "product manager Bao Tran"."""
        before = [child for child in self.head.below("compound", "nmod") if child.tag in ("NN", "NNP")]
        return (
            before[-1]
            if before
            and is_name(self.head)
            and not is_name(before[-1])
            and before[-1].lower not in ("family", "company", "team")
            else None
        )

    def kinds(self, lexicon: Lexicon) -> frozenset[str]:
        head = self.head
        if is_time(head):
            return frozenset({"time"})
        named = lexicon.kinds(head.lower.split()[-1].rstrip("."))
        if not is_name(head):
            return named
        tagged = lexicon.kinds_of_type(NAME_TYPES.get(head.entity))
        # A name's last word says more than the tagger can ("Fernhill Primary"), unless it is a surname.
        if " " in head.text and named and "person" not in named:
            return named
        return (named if "kin" in named else None) or tagged or lexicon.kinds(head.lower.split()[0]) & _PLACES

    def _is_passing(self, word: Word) -> bool:
        in_a_name = word.text[0].isupper() and word.index > 0
        if word.lower == "first" and self.head.lemma in words("firsts"):
            return False
        return (word.lower in words("passing_adjectives") and not in_a_name) or word.entity == "ORDINAL"


_PLACES = frozenset({"school", "organization"})


def is_name(word: Word) -> bool:
    if is_time(word) or word.tag in ("PRP", "PRP$"):
        return False
    capital = word.is_noun and word.index > 0 and word.text[0].isupper()
    return word.masked or word.tag.startswith("NNP") or capital or word.entity in NAME_TYPES


def is_owner_like(word: Word) -> bool:
    """A name before a role says whose it is: "the Pinecrest client". Initials like "HR" say what kind."""
    return is_name(word) and (word.masked or bool(word.entity) or not word.text.isupper())


def is_time(word: Word) -> bool:
    if word.masked:
        return False
    return word.entity in TIMES or (
        not word.entity and bool(_CALENDAR.fullmatch(word.lower)) and word.is_noun
    )


def is_calendar(word: Word) -> bool:
    """A day, month or hour, rather than a length of time or "last week"."""
    return is_time(word) and bool(
        _CALENDAR.search(word.lower) or re.search(r"\b\d{4}\b|\d(st|nd|rd|th)\b", word.lower)
    )


def is_amount(word: Word) -> bool:
    return not word.masked and (
        word.entity in AMOUNTS or (word.tag == "CD" and word.entity not in TIMES and word.lower != "one")
    )


def is_vague(noun: Noun) -> bool:
    """True of "a lot", "a good idea" and "your support"; not of "a charity race" or "dark mode"."""
    head = noun.head
    if not (head.is_noun or head.tag == "VBG") or not head.text[0].isalpha() or len(head.text) < 2:
        return True
    if noun.owner and noun.owner.lower == "your":
        return True
    if noun.field and head.lemma not in words("quantities") and not is_vague(Noun(noun.field)):
        return False  # "power of attorney"
    narrowed = any(
        word.is_noun and singular(word.lower) not in words("vague_nouns") for word in noun.modifiers
    )
    return not narrowed and not {head.lemma, head.lower}.isdisjoint(words("vague_nouns"))


def prepositions(word: Word) -> list[tuple[str, Word]]:
    """Each preposition below a word with its noun. Two in a row count as one: "out of"."""
    found = []
    for child in word.below("prep", "agent", "dative"):
        for each in [child, *child.below("conj")]:
            if noun := each.child("pobj") or _gerund(each):
                found.append((each.lower, noun))
            found += [(inner if noun else f"{each.lower} {inner}", end) for inner, end in prepositions(each)]
    return found


def _gerund(preposition: Word) -> Word | None:
    verb = preposition.child("pcomp")
    return verb if verb and verb.tag == "VBG" and len(verb.subtree()) == 1 else None


def listed(word: Word) -> list[Word]:
    """The word and those that it is listed with: "Kafka, Redis and Postgres"."""
    found = [word]
    for each in found:
        found += [child for child in each.below("conj") if not (child.is_verb and child.tag != "VBG")]
        for other in each.below("appos"):
            if not _equates(each, other):
                found.append(other)
            elif not Noun(each).plural:  # "my husband Tomasz and I"
                found += other.below("conj")
    if word.tag == "NNS" and word.child("nummod") and any(each.dep == "appos" for each in found[1:]):
        del found[0]  # "two clubs, chess and origami" are two, not three
    return sorted(found, key=lambda each: each.index)


def equated(word: Word) -> list[Word]:
    """The phrases set beside a noun that mean the same thing: a name for a description, or the reverse."""
    found = []
    for other in word.below("appos"):
        if _equates(word, other):
            found += listed(other) if Noun(word).plural else [other]
    for verb in word.below("acl", "relcl"):
        if (
            verb.lemma in words("naming")
            and verb.tag == "VBN"
            and (name := verb.child("oprd", "dobj", "attr"))
        ):
            found += listed(name) if Noun(word).plural else [name]
    return found


def _equates(one: Word, other: Word) -> bool:
    if other.lower == "one" and other.child("prep"):
        return is_name(one)  # "Ellie, one of my pupils"
    if is_time(other) or is_amount(other) or not other.is_noun:
        return False
    described = [
        not is_name(word) or bool(word.child("poss")) or Noun(word).indefinite for word in (one, other)
    ]
    is_a_post = other.text.split()[0] in words("initials")  # "Nadia Karam, VP Product"
    titled = is_name(one) and (is_a_post or (Noun(other).determiner == "the" and other.text.isupper()))
    return (
        described[0] != described[1] or titled or (described[0] and is_name(other) and Noun(other).indefinite)
    )
