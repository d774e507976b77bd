"""The claims that follow from a description: by "is", by apposition or by a title."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hitherto.language.extraction.rules.sentence_context import End, SentenceContext
from hitherto.language.lexicon.phrases import Phrase
from hitherto.language.lexicon.words import says, words
from hitherto.language.parser.grammar.clauses import clause
from hitherto.language.parser.grammar.nouns import Noun, equated, is_name, is_owner_like, is_vague, listed
from hitherto.language.parser.syntax import Word
from hitherto.model.claims import Claim, Mention
from hitherto.model.graph import Literal, Sole, Stance

_OWNING = ("of", "for", "at", "on", "in", "with", "to", "behind")


@dataclass(frozen=True, slots=True)
class Description:
    """`noun` says what `thing` is."""

    thing: End
    noun: Noun
    stated: bool
    """It is the point of its clause, rather than mentioned in passing."""
    around: tuple[tuple[str, Word], ...] = ()
    """Prepositions that the parser hung on the verb, but that may complete the noun."""

    @property
    def prepositions(self) -> list[tuple[str, Word]]:
        own = [each for each in self.noun.prepositions if each[1] is not self.noun.field]
        deeper = Noun(self.noun.field).prepositions if self.noun.field else []
        return [*own, *deeper, *self.around]


def in_passing(scene: SentenceContext, *, owned_only: bool) -> Iterator[Claim]:
    """My sister Maya; Ravi, the CTO of Zenith; a dog named Biscuit; CFO Devon Park."""
    for word in scene.sentence.words:
        pairs = [(word, other) for other in equated(word)]
        pairs += [(word, title) for title in filter(None, [Noun(word).title])]
        pairs += [(word, role) for role in filter(None, [_serving_as(word, scene)])]
        for one, other in pairs:
            name, noun = (one, other) if scene.is_name(one) and not Noun(one).indefinite else (other, one)
            if scene.is_name(name) and (Noun(noun).owner or not owned_only):
                for thing in scene.meaning(name):
                    yield from described(Description(thing, Noun(noun), stated=False), scene)
        if not owned_only:
            yield from _affiliation(word, scene)


def _serving_as(name: Word, scene: SentenceContext) -> Word | None:
    """I'm doing a diploma, with Ada Pugh as my tutor."""
    following = scene.sentence.words[name.index + 1 : name.index + 2]
    is_had = (
        name.head and name.head.lemma in ("with", "have", "get", "give", "assign") and scene.is_name(name)
    )
    return following[0].child("pobj") if is_had and following and following[0].lower == "as" else None


def described(description: Description, scene: SentenceContext) -> Iterator[Claim]:
    head = description.noun.head
    if head.lower == "one" and (group := dict(description.prepositions).get("of")):
        description = replace(description, noun=Noun(group))  # one of my accounts
    noun = description.noun
    if not noun.head.is_noun or noun.head.lemma == "name" or noun.determiner == "no":
        return
    roles = [claim for owner in _owners(description, scene) if (claim := _role(owner, description, scene))]
    claims = roles or list(_kind(description, scene))
    if isinstance(description.thing, Mention):
        claims += _workplace(description.thing, description, scene, claims)
        claims += _makers(description.thing, noun, scene)
    for claim in claims:
        past = not noun.adjectives.isdisjoint(words("former") - {"first", "last"})
        yield replace(claim, stance=Stance.ENDED, past=True) if past else claim


def _owners(description: Description, scene: SentenceContext) -> list[Mention]:
    """Whose role the noun is, or none if it only says what kind of thing something is."""
    noun, thing = description.noun, description.thing
    in_lexicon = bool(scene.lexicon.senses(Phrase(noun.role, noun=True)))
    after = [
        owner
        for preposition, word in description.prepositions
        if preposition in _OWNING
        and not (
            preposition == "in"
            and "person" in noun.kinds(scene.lexicon)
            and "location" in Noun(word).kinds(scene.lexicon)
        )
        for owner in scene.mentions(word)
    ][:1]
    if noun.owner:
        owners = [owner for each in listed(noun.owner) for owner in scene.mentions(each)][:2]
        # "Our champion at Halvorsen" is one of many champions, but the only one of Halvorsen's.
        after = after or scene.mentions(
            next((word for word in noun.head.subtree() if word.lower == "there"), None)
        )
        named = [each for word in noun.modifiers if is_owner_like(word) for each in scene.mentions(word)]
        if noun.head.lemma == "member" and (group := named or _teams(noun, scene)):
            return group[:1]  # "my Eco Club members"
        scoped = owners == [scene.speaker] and after and not after[0].common and not in_lexicon
        return [*owners, *after] if scoped else list(dict.fromkeys(owners))
    if noun.indefinite:
        if haver := _haver(noun.head, scene):
            return haver
        by_of = any(preposition == "of" for preposition, _ in description.prepositions)
        return after if by_of and (in_lexicon or not (after and after[0].common)) else []
    before = [owner for word in noun.modifiers if is_owner_like(word) for owner in scene.mentions(word)]
    if after or before:
        return after or before[:1]
    there = next((word for word in noun.head.subtree() if word.lower == "there"), None)
    if there and (places := scene.mentions(there)):
        return places
    if haver := _haver(noun.head, scene):
        return haver
    opens = description.stated and noun.head.dep != "attr" and not noun.head.child("relcl", "acl")
    is_new = description.stated and "new" in noun.adjectives
    if (opens or is_new) and not noun.indefinite and noun.head.lemma in words("of_something"):
        just_named = scene.discourse.just_named()  # "We rehearse at Trinity. The caretaker is Bo."
        if just_named or noun.head.lemma in ("owner", "founder", "author"):
            return list(just_named)
    # "Irina is the night nurse now" says who has a post that the speaker knows of.
    opens |= (
        description.stated
        and (noun.determiner == "the" or (not noun.determiner and says(scene.sentence.text, "replacing")))
        and not noun.plural
        and scene.terse
        and "job" in noun.kinds(scene.lexicon)
        and not description.prepositions
    )
    is_own = opens and thing != scene.speaker and (scene.terse or "person" in noun.kinds(scene.lexicon))
    return [scene.speaker] if is_own else []


def _teams(noun: Noun, scene: SentenceContext) -> list[Mention]:
    return [each for word in noun.modifiers for each in scene.mentions(word) if "team" in each.kinds]


def _haver(noun: Word, scene: SentenceContext) -> list[Mention]:
    """I have a dog named Biscuit."""
    while noun.dep == "conj" and noun.head:
        noun = noun.head
    verb = noun.head
    if verb is None or noun.dep != "dobj" or verb.lemma not in words("having"):
        return []
    return scene.subjects(clause(verb))


def _role(owner: Mention, description: Description, scene: SentenceContext) -> Claim | None:
    noun, holder = description.noun, description.thing
    if (
        is_vague(noun)
        and noun.head.lemma not in ("head", "job", "plan", "type", "goal")
        and not any(word.lower.startswith("favo") for word in noun.modifiers)
    ):
        return None
    is_member = noun.head.lemma == "member" and "team" in owner.kinds
    sense = scene.role("member" if is_member else noun.role, owner, holder)
    relation = sense.relation
    if sense.converse:
        if isinstance(holder, Literal):
            return None
        only = "only" in noun.adjectives or "sole" in noun.adjectives
        return Claim(holder, relation.name, owner, sole=Sole.SUBJECT if only else relation.one)
    sole = relation.one
    # A noun that is in the lexicon without `one`, like "friend", has many values, with any words before it.
    many = (
        noun.plural
        or noun.indefinite
        or (
            scene.lexicon.senses(Phrase(noun.role.split()[-1], noun=True))
            and not (
                noun.role.startswith("favo") or (" " in noun.role and "job" in noun.kinds(scene.lexicon))
            )
        )
    )
    scoped = owner == scene.speaker and any(is_name(word) for _, word in description.prepositions)
    if not (many or scoped) and (description.stated or "new" in noun.adjectives):
        sole = Sole.OBJECT
    if noun.plural or says(scene.sentence.text, "adding"):
        sole = None
    return Claim(owner, relation.name, holder, sole=sole)


def _kind(description: Description, scene: SentenceContext) -> Iterator[Claim]:
    """Rohan is a pharmacist. Lantern is a wiki."""
    noun, thing = description.noun, description.thing
    if isinstance(thing, Literal) or noun.owner or (thing.common and not thing.role):
        return
    kinds = noun.kinds(scene.lexicon) or scene.lexicon.kinds(noun.head.lower)
    judged = not noun.adjectives.isdisjoint(
        {"different", "separate", "same", "great", "good", "such", "real"}
    )
    if (
        (is_vague(noun) and not kinds & {"job"})
        or (judged and "job" not in kinds)
        or noun.head.lemma in ("person", "man", "woman")
    ):
        return
    is_wide = noun.head.lemma in words("too_wide") and not noun.modifiers
    if not scene.terse and (is_wide or (thing.type == "Person" and not kinds & {"person", "pet"})):
        return
    is_job = "job" in kinds or bool(noun.field and "person" in kinds)
    text = noun.text + (f" of {noun.field.text}" if noun.field else "")
    if noun.plural:
        text = text.removesuffix(noun.head.text) + noun.head.lemma
    kind = Mention(text[0].lower() + text[1:] if text[1:].islower() else text, common=True)
    if is_name(noun.head) and "person" not in kinds:
        kind = scene.mention(noun.head) or kind
    yield Claim(thing, "WORKS_AS" if is_job else "IS_A", kind)


def _workplace(
    person: Mention, description: Description, scene: SentenceContext, claims: list[Claim]
) -> list[Claim]:
    """I'm a nurse at St. Mary's. Daniel is an engineer on the Insights team."""
    kinds = description.noun.kinds(scene.lexicon) or scene.lexicon.kinds(description.noun.head.lower)
    found = []
    for preposition, word in description.prepositions:
        for place in scene.mentions(word):
            if (place.common and "team" not in place.kinds) or any(
                place in (each.subject, each.object) for each in claims
            ):
                continue
            if description.noun.owner and "job" in kinds and "location" in place.kinds:
                continue  # "our importer in the UK" says which importer
            if "location" in place.kinds and preposition in ("in", "from", "out of"):
                phrase = "be from" if preposition == "from" else "be based in"
            elif preposition == "from" and not (place.type or "person" in kinds or description.noun.owner):
                phrase = "be from"
            elif "person" in kinds and preposition in ("at", "with", "for", "on", "in"):
                phrase = "work on" if preposition == "on" else "work at" if "job" in kinds else "be at"
            else:
                continue
            if sense := scene.lexicon.sense(Phrase(phrase), person.kinds | kinds, place.kinds):
                found.append(Claim(person, sense.relation.name, place, sole=sense.relation.one))
    return found


def _makers(work: Mention, noun: Noun, scene: SentenceContext) -> list[Claim]:
    """The Ferry is a novel by Ada Lind."""
    relation = "WROTE" if noun.head.lemma in words("writings") else "MADE"
    makers = scene.mentions(dict(noun.prepositions).get("by"))
    return [Claim(maker, relation, work) for maker in makers if not (maker.common or work.common)]


def _affiliation(word: Word, scene: SentenceContext) -> Iterator[Claim]:
    """Dr Farouk at Millpond Vets."""
    if word.entity != "PERSON" or word.dep == "dobj":
        return
    for preposition, noun in Noun(word).prepositions:
        person, place = scene.mention(word), scene.mention(noun)
        if (
            preposition in ("at", "from", "of")
            and person
            and place
            and place.type == "Organization"
            and not place.common
        ):
            yield Claim(person, "WORKS_AT", place)
