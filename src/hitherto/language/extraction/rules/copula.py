"""Sentences with "is": what something is, what it is called, and how old it is."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from hitherto.language.extraction.rules.apposition import Description, described
from hitherto.language.extraction.rules.coreference import PRONOUNS
from hitherto.language.extraction.rules.sentence_context import End, SentenceContext
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.clauses import Clause, clause
from hitherto.language.parser.grammar.nouns import FIRST_PERSON, Noun, is_amount, is_time, listed
from hitherto.language.parser.syntax import Word
from hitherto.model.claims import Claim, Mention, Naming
from hitherto.model.graph import Literal, Sole

_AGE = re.compile(r"(\d{1,3})(?:[ -]years?[ -]old)?")


def equation(found: Clause) -> tuple[Word, Word] | None:
    """The two noun phrases that a clause calls the same. "My wife's name is Anika" equates wife and Anika."""
    is_naming = found.passive and found.verb.lemma in {*words("naming"), "elect", "appoint"}
    other = found.complement or (found.object if is_naming or found.verb.lemma == "become" else None)
    if not (found.subject and other and (is_naming or found.verb.lemma in ("be", "become", "remain"))):
        return None
    if other.lower in words("lasting_adjectives") and not other.child("det"):
        return None
    if not (
        other.is_noun or other.tag in ("CD", "PRP", "VBG") or is_time(other) or is_amount(other) or is_naming
    ):
        return None
    subject = found.subject
    if subject.lemma == "name" and not Noun(subject).modifiers:
        subject = Noun(subject).owner or dict(Noun(subject).prepositions).get("of") or subject
    return subject, other


def identify(scene: SentenceContext) -> None:
    """In "The bank I use is Monzo", the bank is Monzo wherever else the sentence speaks of it."""
    for verb in scene.sentence.words:
        if verb.is_verb and not (found := clause(verb)).negated and (pair := equation(found)):
            for one, other in (pair, pair[::-1]):
                if scene.is_name(other) and not scene.is_name(one) and (one.is_noun or _is_cleft(one, verb)):
                    scene.identities[one] = [each for each in listed(other) if scene.is_name(each)]
            if pair[0].is_noun and not scene.is_name(pair[0]) and (called := scene.names_for(pair[1])):
                scene.identities.setdefault(pair[0], called)  # "Its director is a man called Bo Thorne"


def _is_cleft(word: Word, verb: Word) -> bool:
    return word.lower == "one" and verb.head is None


def equated_claims(found: Clause, scene: SentenceContext) -> Iterator[Claim | Naming]:
    if not (pair := equation(found)):
        return
    subject, other = pair
    if other.child("case") and scene.is_name(other):  # "Truck 22 is Svetlana's"
        for owner in scene.mentions(other):
            yield from (Claim(owner, "OWNS", thing, sole=Sole.SUBJECT) for thing in scene.mentions(subject))
    elif naming := list(_naming(subject, other, found, scene)):
        yield from naming
    elif filled := list(_filling(subject, other, scene)):
        yield from filled
    elif age := list(_age(subject, other, scene)):
        yield from age
    else:
        for each in listed(other):
            yield from _equated(subject, each, found, scene)


def _equated(subject: Word, other: Word, found: Clause, scene: SentenceContext) -> Iterator[Claim]:
    """Evan is Dana's manager, and Dana's manager is Evan."""
    is_own = other.lower in FIRST_PERSON and "person" in Noun(subject).kinds(scene.lexicon)
    specific = scene.is_name(other) or is_time(other) or is_amount(other) or is_own
    is_role = subject.is_noun and not scene.is_name(subject)
    has_own_name = scene.names_for(subject) and subject not in scene.identities
    is_job = Noun(other).indefinite and "person" in Noun(subject).kinds(scene.lexicon)
    is_job &= subject not in scene.identities
    things: Sequence[End]
    if not scene.terse and subject.lower in ("it", "they", "that", "this") and not scene.is_name(other):
        return  # "It's a great place", said in chat, is about almost anything
    if not (scene.terse or specific or _is_choice(subject) or _is_a_post(other, scene)):
        return  # "My friends are my rock"
    if is_role and not has_own_name and not is_job and (specific or Noun(subject).owner or scene.terse):
        things, noun = scene.meaning(other) or _as_said(other, subject, scene), subject
    else:
        things, noun = list(scene.mentions(subject)), other
        if scene.is_name(other) and not Noun(other).indefinite:
            return
    for thing in things:
        yield from described(
            Description(thing, Noun(noun), stated=True, around=tuple(found.prepositions)), scene
        )


def _is_choice(role: Word) -> bool:
    return any(word.lower.startswith("favo") for word in (*Noun(role).modifiers, role))


def _is_a_post(word: Word, scene: SentenceContext) -> bool:
    kinds = Noun(word).kinds(scene.lexicon)
    return (
        _is_choice(word)
        or word.lemma in ("passion", "hobby")
        or bool(kinds & {"job", "pet"} or (kinds and Noun(word).owner))
    )


def _as_said(value: Word, role: Word, scene: SentenceContext) -> list[Literal]:
    """My favourite colour is green."""
    return [Literal(scene.whole(value))] if _is_choice(role) and value.lower not in PRONOUNS else []


def _naming(subject: Word, name: Word, found: Clause, scene: SentenceContext) -> Iterator[Claim | Naming]:
    """My name is Alex. I'm Alex. We adopted a cat; she's called Pierogi."""
    if not scene.is_name(name) or Noun(name).indefinite or found.negated:
        return
    by_name = (found.passive and found.verb.lemma in words("naming")) or (
        found.subject is not None and found.subject.lemma == "name"
    )
    if subject.lower in ("i", "my") or (
        scene.meaning(subject) == [scene.speaker] and subject.lower not in FIRST_PERSON
    ):
        is_a_post = name.text.isupper() or name.child("prep")  # "I'm TA for Ida"
        is_plain = name.entity == "PERSON" and found.verb.text.islower() and found.verb.head is None
        if by_name or (is_plain and not (is_a_post and " " not in name.text)):
            yield Naming(scene.speaker, name.text)
    elif by_name and (subject.lower in PRONOUNS or scene.is_name(subject)):
        for thing in scene.mentions(subject)[:1]:
            if not thing.common:
                yield Naming(thing, name.text, alias="now" not in found.adverbs)
                continue
            named = Mention(name.text, thing.type, thing.kinds)
            owner = thing.role.owner if thing.role else scene.speaker
            sense = scene.role(thing.name, owner, named)
            ends = (named, owner) if sense.converse else (owner, named)
            yield Claim(ends[0], sense.relation.name, ends[1])


def _filling(subject: Word, value: Word, scene: SentenceContext) -> Iterator[Claim]:
    """I got Ada's specialty wrong. It's cardiology."""
    meant = scene.discourse.resolve("it", subject.index) if subject.lower == "it" else ()
    role = meant[0].role if meant and scene.corrects and not Noun(value).indefinite else None
    if role and not role.converse and role.owner != scene.speaker:
        yield from (Claim(role.owner, role.relation, each, sole=Sole.OBJECT) for each in scene.meaning(value))


def _age(subject: Word, other: Word, scene: SentenceContext) -> Iterator[Claim]:
    """He's 86."""
    if match := _AGE.fullmatch(other.text):
        for someone in scene.mentions(subject):
            if someone.kinds & {"person", "pet"}:
                yield Claim(someone, "HAS_AGE", Literal(match[1], "integer"), sole=Sole.OBJECT)


def quality(found: Clause, scene: SentenceContext) -> Iterator[Claim]:
    """I'm vegetarian. My favourite colour is green."""
    if found.verb.lemma not in ("be", "go", "become") or not found.complement or not found.subject:
        return
    for adjective in listed(found.complement):
        if (adjective.is_noun and adjective.lower not in words("lasting_adjectives")) or adjective.child(
            "prep"
        ):
            continue
        if adjective.lower in words("lasting_adjectives") or adjective.entity == "NORP":
            for someone in scene.mentions(found.subject):
                yield Claim(someone, "IS_A", Mention(adjective.text, common=True))
        elif _AGE.fullmatch(adjective.text):
            yield from _age(found.subject, adjective, scene)
        else:
            for value in _as_said(adjective, found.subject, scene):
                yield from described(Description(value, Noun(found.subject), stated=True), scene)
