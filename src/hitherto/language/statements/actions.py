"""What a verb says of its subject and objects."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hitherto.language.grammar.clauses import Clause, Tense
from hitherto.language.grammar.nouns import Noun, is_calendar, is_name, is_time, listed, prepositions
from hitherto.language.lemmas import is_english
from hitherto.language.lexicon import Effect, Relation, Sense
from hitherto.language.phrases import Phrase
from hitherto.language.statements.scene import End, Scene
from hitherto.language.statements.worth import is_worth_keeping
from hitherto.language.syntax import Word
from hitherto.language.words import words
from hitherto.model.claims import Claim, Mention
from hitherto.model.graph import SO, Literal, Sole, Stance

_PLACES = ("in", "on", "at", "into", "under")


@dataclass(frozen=True, slots=True)
class Link:
    """A phrase between two words of the sentence. No subject word means the speaker."""

    subject: Word | None
    phrase: str
    object: Word
    what: Word | None = None
    """The direct object, when the link is to a further one: the "lumber" of "buy lumber from Selkirk"."""
    main: bool = True


def actions(found: Clause, scene: Scene) -> Iterator[Claim]:
    for link in links(found, scene):
        yield from claims(link, found, scene)
    yield from _habit(found, scene)


def _habit(found: Clause, scene: Scene) -> Iterator[Claim]:
    """Dad doesn't drive. I smoke. With no object, the fact's value is only that it is so."""
    verb = found.verb
    is_bare = not (
        found.prepositions
        or any(
            each.index > verb.index and each.dep != "punct" and each.lower not in ("anymore", "now", "more")
            for each in verb.children
        )
    )
    is_lasting = (
        found.tense is Tense.PRESENT and not (found.progressive or found.passive) and verb.dep == "ROOT"
    )
    if not (scene.terse and is_bare and found.subject and (is_lasting or "never" in found.adverbs)):
        return
    if verb.lemma not in words("light_verbs") | words("idle_verbs") | {
        "work",
        "love",
        "like",
        "suck",
    } and is_english(verb.lemma):
        for someone in scene.subjects(found):
            if not someone.common or someone.kinds & {"person", "pet"}:
                yield Claim(someone, Phrase(verb.lemma).relation_name(), SO)


def links(found: Clause, scene: Scene) -> Iterator[Link]:
    if found.verb.lemma == "be" and not found.passive:
        yield from _with_be(found)
    elif found.passive:
        yield from _passive(found)
    elif found.object:
        yield from _transitive(found, found.object, scene)
    else:
        days = [
            ("on", word)
            for word in found.verb.below("npadvmod", "dobj")
            if is_calendar(word) and word.text.endswith("s")
        ]
        yield from _by_preposition(found.subject, found.action, _with_here(found) + days)


def _with_be(found: Clause) -> Iterator[Link]:
    """Kuba is allergic to kiwi. Priya is on the Platform team. Wen is in charge of payroll."""
    if adjective := found.complement:
        if adjective.lower not in words("fleeting_adjectives"):
            after = prepositions(adjective) or found.prepositions
            yield from _by_preposition(found.subject, f"be {adjective.lower}", after[:1])
        return
    yield from _by_preposition(found.subject, "be", _with_here(found))


def _passive(found: Clause) -> Iterator[Link]:
    """Globex was acquired by Initech. Gatehouse is written in Rust."""
    agent = found.noun_after("by")
    if agent and found.subject and not is_time(agent):
        yield Link(agent, found.action, found.subject)
    rest = found.without("by").prepositions
    for link in _by_preposition(found.subject, found.participle, rest):
        yield replace(link, main=link.main and not agent)


def _transitive(found: Clause, thing: Word, scene: Scene) -> Iterator[Link]:
    """Atlas uses Redis. I teach geography at Holloway. We keep the fixtures in tests/data."""
    after = found.prepositions + [each for word in listed(thing) for each in Noun(word).prepositions]
    after = [each for each in after if each[0] not in words("asides")]
    inner = dict(Noun(thing).prepositions).get("of")
    if inner and not scene.meaning(thing) and thing.lemma in words("quantities"):
        thing = inner  # "a lot of tea"
    is_own = bool(
        (owner := Noun(thing).owner)
        and scene.mentions(owner) == scene.mentions(found.subject) != [scene.speaker]
    )
    placed = found.verb.lemma in words("placing") and any(
        each[0] in _PLACES and is_name(each[1]) for each in after
    )
    handled = any(not each.common and each.type != "Person" for each in scene.mentions(thing))
    if not ((placed or is_own) and any(is_name(word) for _, word in after)) or handled:
        yield Link(found.subject, found.action, thing)
    if found.recipient:
        yield Link(found.subject, f"{found.action} to", found.recipient, thing, main=False)
    for preposition, word in after:
        if preposition == "at" and _is_a_post(found, thing, word, scene):
            yield Link(found.subject, "work at", word)
        elif (
            preposition == "in"
            and found.verb.lemma == "have"
            and Noun(thing).role in scene.lexicon.nouns("LOCATED_IN")
        ):
            yield Link(found.subject, "be based in", word)
        elif (placed or handled) and not is_own and preposition in (*_PLACES, "to") and scene.meaning(thing):
            participle = " ".join([inflected(found.verb, "VBN"), *found.particles])
            yield Link(thing, f"be {participle} {preposition}", word, main=placed)
        else:
            yield Link(found.subject, f"{found.action} {preposition}", word, thing, main=False)


def _is_a_post(found: Clause, thing: Word, place: Word, scene: Scene) -> bool:
    """Paloma heads procurement at Bluestem. Ida got a job at Fenn."""
    holds = found.verb.lemma in words("duties") and not Noun(thing).determiner and not is_name(thing)
    is_job = thing.lemma in ("job", "position", "post", "role") and found.verb.lemma in (
        "have",
        "get",
        "start",
        "land",
        "accept",
        "take",
    )
    return (
        is_name(place) and (holds or is_job) and any(each.type == "Person" for each in scene.subjects(found))
    )


def _by_preposition(subject: Word | None, verb: str, after: list[tuple[str, Word]]) -> Iterator[Link]:
    first: Word | None = None
    for preposition, word in after:
        main = first is None
        if preposition in words("asides") - {"of", "after"} or (preposition == "after" and verb != "look"):
            continue
        inner = [each for each in Noun(word).prepositions if each[0] not in words("asides") - {"of"}]
        if word.lemma in ("charge", "love", "favour") and inner:
            yield Link(subject, f"{verb} {preposition} {word.lemma} {inner[0][0]}", inner[0][1], main=main)
            continue
        yield Link(subject, f"{verb} {preposition}", word, first, main=main)
        yield from (
            Link(subject, f"{verb} {each}", noun, word, main=False) for each, noun in inner if each != "of"
        )
        first = first or (None if is_time(word) else word)


def _with_here(found: Clause) -> list[tuple[str, Word]]:
    """My aunt lives there."""
    there = [word for word in found.verb.below("advmod") if word.lower == "there"]
    return [*(("at" if found.verb.lemma == "work" else "in", word) for word in there), *found.prepositions]


def claims(link: Link, found: Clause, scene: Scene) -> Iterator[Claim]:
    subjects = scene.mentions(link.subject) if link.subject else scene.subjects(found)
    for subject in subjects:
        for word in listed(link.object):
            for target in scene.meaning(word):
                if target != subject and (claim := _claim(subject, link, word, target, found, scene)):
                    yield claim


def _claim(
    subject: Mention, link: Link, word: Word, target: End, found: Clause, scene: Scene
) -> Claim | None:
    kinds = target.kinds if isinstance(target, Mention) else Noun(word).kinds(scene.lexicon)
    phrase = Phrase(link.phrase)
    if (
        link.phrase == "be in"
        and is_name(word)
        and subject.common
        and "person" not in subject.kinds
        and "team" not in kinds
    ):
        kinds |= {"location"}  # "The ship models are in the Annex"
    if link.phrase in ("be at", "be with") and subject.role and subject.name.split()[-1] == "job":
        subject, phrase = subject.role.owner, Phrase("work at")
    # "Moved the repo to Codeberg" is no move of one's own, so a link past an object has no listed sense.
    is_own = (
        not link.what
        or link.what is not found.object
        or found.verb.lemma not in words("switching")
        or link.what.lemma in words("seats")
    )
    between = [
        each
        for each in found.verb.below("xcomp", "oprd", "npadvmod")
        if found.verb.index < each.index < word.index
    ]
    is_own &= found.verb.lemma != "move" or all(map(is_time, between))
    sense = scene.lexicon.sense(phrase, subject.kinds, kinds) if is_own else None
    if sense and sense.relation.name == "MEMBER_OF" and subject.common and "person" not in subject.kinds:
        sense = None  # "The mortgage is with the Pennine Building Society"
    if sense and subject.role and subject.role.relation == sense.relation.name == "LOCATED_IN":
        subject = subject.role.owner  # "Norvik's head office is in Stavanger"
    over = found.tense is Tense.PAST or (found.tense is Tense.PERFECT and not _is_ongoing(found))
    if sense and over and sense.effect is Effect.SAYS and not _can_be_over(sense.relation):
        sense = sense if found.tense is Tense.PERFECT else None  # "I used Docker today" is only an event
    if is_time(word):
        # Dates of events are kept as their valid time. Only a timetable is a fact of its own.
        if not ((sense and sense.object_kind) or (sense and not sense.relation.object_type)) and (
            over or found.progressive or found.tense is Tense.FUTURE
        ):
            return None
        sense = None if sense and sense.relation.object_type else sense
    if not is_worth_keeping(subject, phrase, word, target, scene, known=sense is not None, main=link.main):
        return None
    sense = sense or _open_sense(phrase, subject, target, found, over)
    relation = sense.relation
    if sense.converse:
        if isinstance(target, Literal):
            return None
        subject, target = target, subject
    past = (
        over
        and sense.effect is Effect.SAYS
        and relation.name in scene.lexicon.relations
        and not relation.lasting
        and _can_be_over(relation)
    )
    ended = past or sense.effect is Effect.ENDS
    what = scene.mention(link.what) if link.what else None
    detail = what.name if what else Noun(link.what).text if link.what and link.what.is_noun else None
    return Claim(
        subject,
        relation.name,
        target,
        Stance.DENIED if Noun(word).determiner == "no" else Stance.ENDED if ended else Stance.HOLDS,
        sole=_sole(relation, word, target),
        past=past,
        dated=sense.effect is Effect.BEGINS,
        properties={"what": detail} if detail else {},
    )


def _is_ongoing(found: Clause) -> bool:
    lasting = (
        found.progressive or found.passive or found.noun_after("since", "for") or "always" in found.adverbs
    )
    return bool(lasting) and not (found.passive and found.noun_after("by") and not found.noun_after("since"))


def _can_be_over(relation: Relation) -> bool:
    return (
        relation.lasting or relation.one is Sole.OBJECT or relation.name in ("MEMBER_OF", "WORKS_AS", "OWNS")
    )


def _open_sense(phrase: Phrase, subject: Mention, target: End, found: Clause, over: bool) -> Sense:
    """A relation of the verb's own. A thing has one price, date or place at a time; a person has many."""
    past_form = inflected(found.verb, "VBD") if over and phrase.words[0] == found.verb.lemma != "be" else None
    is_state = not over and subject.type != "Person"
    one = is_state and (
        isinstance(target, Literal)
        or (phrase.words[0] == "be" and found.passive and phrase.preposition in _PLACES)
    )
    return Sense(Relation(phrase.relation_name(past_form), one=Sole.OBJECT if one else None))


def _sole(relation: Relation, word: Word, target: End) -> Sole | None:
    particular = isinstance(target, Literal) or not (target.common or Noun(word).indefinite)
    if relation.name == "OWNS" and particular:
        return Sole.SUBJECT  # many can own a Vespa, but one team owns Gatehouse
    # "I live in a flat" is no rival to a city.
    return relation.one if particular or relation.one is Sole.SUBJECT or not relation.object_type else None


def inflected(verb: Word, tag: str) -> str:
    if verb.tag == tag or (verb.lower.endswith("ed") and verb.lower != verb.lemma):
        return verb.lower
    from lemminflect import getInflection

    form: str = next(iter(getInflection(verb.lemma, tag)), verb.lower)
    return form
