"""Questions that ask yes or no. Each is read as a thing, and a candidate that may be that thing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from hitherto.language.lexicon.frames import HOLDER, OWNER, PATIENT
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.clauses import Clause
from hitherto.language.parser.grammar.nouns import Noun
from hitherto.language.parser.syntax import Word
from hitherto.language.questions.logical_form import ME, Condition, Era, Party, Query, Thing, Wants
from hitherto.language.questions.noun_phrases import Reader


def yes_or_no(found: Clause, reader: Reader) -> Iterator[Query]:
    first = reader.sentence.words[0]
    if not (reader.asking or first.is_verb or first.tag == "MD"):
        return
    others = reader.noun_phrases(found)
    if found.verb.lemma == "be" and not found.passive and found.complement and others:
        other = others[-1] if len(others) > 1 else found.complement
        is_a_quality = other.lower in words("lasting_adjectives") and not other.child("prep")
        if other.is_noun or other.tag == "CD" or is_a_quality:
            yield from _being(others[0], other, found, reader)
            return
    yield from _doing(found, reader)


def _being(subject: Word, other: Word, found: Clause, reader: Reader) -> Iterator[Query]:
    """Is Evan Dana's manager? Is Rohan a pharmacist?"""
    era = reader.era(found)
    one, two = reader.thing(subject), reader.thing(other, era=era, around=tuple(found.prepositions))
    post, holder = (one, two) if two.proper else (two, one)
    if not post.proper and (
        post.owner or not Noun(other).indefinite or post.roles[0].parties != (Party(OWNER, ME),)
    ):
        yield Query(Wants.YES_OR_NO, post, holder)
    for noun in ("job", "kind"):
        is_a = Condition(noun, HOLDER, (Party(OWNER, one),), era=era)
        yield Query(Wants.YES_OR_NO, Thing(conditions=(is_a,)), replace(two, roles=()))


def _doing(found: Clause, reader: Reader) -> Iterator[Query]:
    """Does Atlas use Redis? Does Ida have a dog? Does Dad drive?"""
    head, parts = reader.parts(found)
    if len(parts) == 1 and not reader.asking:
        role, subject = parts[0]
        doing = Condition(head[0], PATIENT, (Party(role, reader.thing(subject)),), tuple(head[1:]))
        yield Query(Wants.YES_OR_NO, Thing(conditions=(doing,)))
    for role, word in parts[1:]:
        if word is not reader.asking and (condition := reader.condition(found, word, role)):
            condition = replace(
                condition, negated=False, era=Era.PAST if "ever" in found.adverbs else condition.era
            )
            yield Query(Wants.YES_OR_NO, Thing(conditions=(condition,)), reader.thing(word))
            if found.verb.lemma == "have" and role == PATIENT and not reader.is_name(word):
                owned = Condition(word.lemma, HOLDER, (Party(OWNER, condition.parties[0].thing),))
                yield Query(Wants.YES_OR_NO, Thing(conditions=(owned,)))
            return
