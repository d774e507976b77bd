"""Clauses: a verb with its subject and objects, including those that the sentence leaves to be understood."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum

from hitherto.language.lexicon.phrases import PREPOSITIONS
from hitherto.language.parser.grammar.nouns import is_time, prepositions
from hitherto.language.parser.syntax import Word

SUBJECTS = ("nsubj", "nsubjpass", "csubj")
_RELATIVES = frozenset({"who", "whom", "which", "that"})
_PARTICLES = frozenset({"up", "over", "out", "off", "back", "down", "away", "forward"})
_OF_PLACE = frozenset({"live", "stay", "base", "drive", "fly", "be", "locate"})


class Tense(Enum):
    PRESENT = "present"
    PAST = "past"
    PERFECT = "perfect"
    FUTURE = "future"


@dataclass(frozen=True, slots=True)
class Clause:
    verb: Word
    subject: Word | None = None
    object: Word | None = None
    recipient: Word | None = None
    complement: Word | None = None
    """What the subject is said to be, or be called."""
    prepositions: list[tuple[str, Word]] = field(default_factory=list)
    passive: bool = False
    auxiliaries: list[Word] = field(default_factory=list)
    adverbs: frozenset[str] = frozenset()
    told: Tense | None = None
    """The tense, where it comes from another verb: "is going to fly"."""

    @property
    def action(self) -> str:
        """The verb in its plain form, with its particle: "take over"."""
        return " ".join([self.verb.lemma, *self.particles])

    @property
    def participle(self) -> str:
        return " ".join(["be", self.verb.lower, *self.particles])

    @property
    def particles(self) -> list[str]:
        return [
            child.lower
            for child in self.verb.children
            if child.index > self.verb.index
            and (child.dep == "prt" or (child.dep == "advmod" and child.lower in _PARTICLES))
            and not self._only_points(child)
        ]

    def _only_points(self, particle: Word) -> bool:
        """True in "lives over in Lampeter"; not in "took over from Hugo"."""
        is_bare = (
            particle.lower in _PARTICLES and self.verb.lemma in _OF_PLACE and not self.verb.child("dobj")
        )
        follows = any(self.verb.index < noun.index < particle.index for _, noun in self.prepositions)
        if self.verb.lemma == "have" and particle.dep == "advmod":
            return True  # "had a dog back in Michigan"
        return (
            (is_bare and bool(self.prepositions))
            or (follows and not self.object)
            or (particle.dep == "advmod" and particle.index > self.verb.index + 3)
        )

    @property
    def negated(self) -> bool:
        return not self.adverbs.isdisjoint({"not", "never", "neither", "nor", "no longer"})

    @property
    def modal(self) -> str | None:
        return next((word.lemma for word in self.auxiliaries if word.tag == "MD"), None)

    @property
    def progressive(self) -> bool:
        return self.verb.tag == "VBG" or any(word.lower == "being" for word in self.auxiliaries)

    @property
    def tense(self) -> Tense:
        if self.told:
            return self.told
        first = next((word for word in self.auxiliaries if word.tag != "TO"), self.verb)
        if self.modal in ("will", "shall"):
            return Tense.PRESENT if self.negated else Tense.FUTURE  # "won't eat fish" is a habit
        if first.tag == "VBD" or (first is self.verb and first.tag == "VBN" and not self.passive):
            return Tense.PAST
        return Tense.PERFECT if first is not self.verb and first.lemma == "have" else Tense.PRESENT

    def noun_after(self, *wanted: str) -> Word | None:
        return next((noun for preposition, noun in self.prepositions if preposition in wanted), None)

    def without(self, *unwanted: str) -> Clause:
        return replace(self, prepositions=[each for each in self.prepositions if each[0] not in unwanted])


def clause(verb: Word) -> Clause:
    found = _as_written(verb)
    if verb.head and verb.dep == "conj" and verb.head.is_verb:
        found = _after_and(found, clause(verb.head))
    elif verb.head and verb.dep in ("relcl", "acl"):
        found = _about(found, verb.head)
    elif verb.head and verb.dep == "csubj" and verb.head.tag == "VBD":
        found = replace(found, told=Tense.PAST)
    return _before_and(found)


def _as_written(verb: Word) -> Clause:
    auxiliaries = verb.below("aux", "auxpass")
    complement = verb.child("attr", "acomp", "oprd")
    found = prepositions(verb)
    for adverb in verb.below("advmod", "prt"):  # "is out in Gosport", "moved back to Graz"
        found += prepositions(adverb)
    recipient = verb.child("dative")
    return Clause(
        verb,
        subject=verb.child(*SUBJECTS),
        object=next((word for word in verb.below("dobj") if not is_time(word)), None),
        recipient=recipient if recipient and recipient.lower not in PREPOSITIONS else None,
        complement=complement,
        prepositions=sorted(found, key=lambda each: each[1].index),
        passive=verb.tag in ("VBN", "VBD")
        and bool(verb.child("auxpass", "nsubjpass", "agent"))
        and not (
            verb.child("dobj")
            and any(word.lemma == "have" for word in auxiliaries)
            and not verb.child("auxpass")
        ),
        auxiliaries=auxiliaries,
        adverbs=frozenset(
            _adverbs(verb)
            | (
                _adverbs(complement)
                if complement and verb.lemma == "be" and not complement.is_noun
                else set()
            )
        ),
    )


def _adverbs(word: Word) -> set[str]:
    found = set()
    for child in word.below("advmod", "neg", "preconj", "intj"):
        before = [each.lower for each in child.children if each.index == child.index - 1]
        if child.lower in ("longer", "more") and before in (["no"], ["any"]):
            found.add("no longer" if before == ["no"] else "anymore")
        else:
            found.add("not" if child.lemma == "not" else child.lower)
            found |= {"not"} if any(each.lemma == "not" for each in child.children) else set()
    return found - {"not"} if found & {"only", "just"} and word.child("conj") and "not" in found else found


def _after_and(second: Clause, first: Clause) -> Clause:
    """Lena lives in Berlin and works for Siemens."""
    if second.subject:
        return second
    second = replace(second, subject=first.subject)
    if second.auxiliaries or second.verb.tag in ("VBZ", "VBP"):
        return second
    joined_by_or = any(word.lower in ("or", "nor") for word in first.verb.below("cc"))
    shares = second.verb.tag == first.verb.tag or {second.verb.tag, first.verb.tag} == {"VBD", "VBN"}
    return replace(
        second,
        auxiliaries=first.auxiliaries if shares else [],
        passive=second.passive
        or (first.passive and shares and not second.object)
        or (first.verb.lemma == "be" and second.verb.tag == "VBN" and not second.object),
        adverbs=second.adverbs | (first.adverbs if joined_by_or else set()),
    )


def _before_and(first: Clause) -> Clause:
    """Anselm designs and sells furniture. Odile founded and still runs Maison Verte."""
    second = first.verb.child("conj")
    if second is None or not second.is_verb or first.object or first.prepositions or first.complement:
        return first
    if second.child(*SUBJECTS) or second.index > first.verb.index + 3:
        return first
    shared = _as_written(second)
    return replace(first, object=shared.object, prepositions=shared.prepositions)


def _about(relative: Clause, noun: Word) -> Clause:
    """The noun takes the place of "who" or "which", or else fills the gap: "the bank I use"."""

    def swapped(word: Word | None) -> Word | None:
        return noun if word and word.lower in _RELATIVES else word

    verb = relative.verb
    if relative.subject is None:
        passive = verb.tag in ("VBN", "VBD") and not relative.auxiliaries and not relative.object
        return replace(relative, subject=noun, passive=relative.passive or passive)
    filled = replace(
        relative,
        subject=swapped(relative.subject),
        object=swapped(relative.object),
        prepositions=[(preposition, swapped(each) or each) for preposition, each in relative.prepositions],
    )
    if filled != relative or any(word.lower == "whose" for word in relative.subject.children):
        return filled
    if stranded := stranded_preposition(relative):
        return replace(relative, prepositions=[(stranded, noun), *relative.prepositions])
    if "where" in relative.adverbs:
        return replace(relative, prepositions=[*relative.prepositions, ("in", noun)])
    return relative if relative.object or verb.lemma == "be" else replace(relative, object=noun)


def stranded_preposition(found: Clause) -> str | None:
    """The "for" of "the company that Ingrid works for"."""
    holders = filter(None, (found.verb, found.complement, found.object))
    bare = (word for holder in holders for word in holder.below("prep", "agent") if not word.children)
    return next((word.lower for word in bare), None)
