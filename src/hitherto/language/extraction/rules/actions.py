"""What a verb says of its subject and objects."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from hitherto.language.extraction.rules.arguments import Link, links
from hitherto.language.extraction.rules.relation_mapping import Use, can_be_over, listed_sense, open_sense
from hitherto.language.extraction.rules.salience import is_worth_keeping
from hitherto.language.extraction.rules.sentence_context import End, SentenceContext
from hitherto.language.lexicon.phrases import Phrase
from hitherto.language.lexicon.relations import Effect, Relation, Sense
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.clauses import Clause, Tense
from hitherto.language.parser.grammar.nouns import Noun, is_time, listed
from hitherto.language.parser.syntax import Word
from hitherto.language.text.lemmas import is_english
from hitherto.model.claims import Claim
from hitherto.model.graph import SO, Literal, Sole, Stance


def actions(found: Clause, scene: SentenceContext) -> Iterator[Claim]:
    for link in links(found, scene):
        yield from filter(None, (_claim(_of_the_owner(use), scene) for use in _uses(link, found, scene)))
    yield from _habit(found, scene)


def _uses(link: Link, found: Clause, scene: SentenceContext) -> Iterator[Use]:
    for subject in scene.mentions(link.subject) if link.subject else scene.subjects(found):
        for word in listed(link.object):
            yield from (
                Use(link, found, subject, word, each) for each in scene.meaning(word) if each != subject
            )


def _of_the_owner(use: Use) -> Use:
    """ "Teodor's day job is at Vexel" tells of Teodor, and "Norvik's HQ is in Stavanger" of Norvik."""
    role, phrase = use.subject.role, use.link.phrase
    if role and phrase in ("be at", "be with") and use.subject.name.split()[-1] == "job":
        return replace(use, subject=role.owner, link=replace(use.link, phrase="work at"))
    if role and role.relation == "LOCATED_IN" and phrase in ("be in", "be based in", "be located in"):
        return replace(use, subject=role.owner, link=replace(use.link, phrase="be headquartered in"))
    return use


def _claim(use: Use, scene: SentenceContext) -> Claim | None:
    subject, target, word = use.subject, use.target, use.word
    sense = listed_sense(use, scene)
    if is_time(word):
        if not _is_a_timetable(use, sense):
            return None
        sense = None if sense and sense.relation.object_type else sense
    if not is_worth_keeping(
        subject, Phrase(use.link.phrase), word, target, scene, known=sense is not None, main=use.link.main
    ):
        return None
    past = bool(sense and use.is_over and _has_ended(sense))
    sense = sense or open_sense(use)
    if sense.converse:
        if isinstance(target, Literal):
            return None
        subject, target = target, subject
    stance = Stance.ENDED if past or sense.effect is Effect.ENDS else Stance.HOLDS
    return Claim(
        subject,
        sense.relation.name,
        target,
        Stance.DENIED if Noun(word).determiner == "no" else stance,
        sole=_sole(sense.relation, word, target),
        past=past,
        dated=sense.effect is Effect.BEGINS,
        properties=_what(use.link, scene),
    )


def _is_a_timetable(use: Use, sense: Sense | None) -> bool:
    """An event's date is kept as its valid time. Only "We meet on Mondays" makes a fact of the day."""
    if sense and (sense.object_kind or not sense.relation.object_type):
        return True
    return not (use.is_over or use.clause.progressive or use.clause.tense is Tense.FUTURE)


def _has_ended(sense: Sense) -> bool:
    """Told in the past tense, "lived in" is over but "was born in" is not."""
    return sense.effect is Effect.SAYS and not sense.relation.lasting and can_be_over(sense.relation)


def _what(link: Link, scene: SentenceContext) -> dict[str, str]:
    if link.what is None:
        return {}
    if meant := scene.mention(link.what):
        return {"what": meant.name}
    return {"what": Noun(link.what).text} if link.what.is_noun else {}


def _sole(relation: Relation, word: Word, target: End) -> Sole | None:
    particular = isinstance(target, Literal) or not (target.common or Noun(word).indefinite)
    if relation.name == "OWNS" and particular:
        return Sole.SUBJECT  # many can own a Vespa, but one team owns Gatehouse
    # "I live in a flat" is no rival to a city.
    return relation.one if particular or relation.one is Sole.SUBJECT or not relation.object_type else None


def _habit(found: Clause, scene: SentenceContext) -> Iterator[Claim]:
    """Dad doesn't drive. I smoke. With no object, the fact's value is only that it is so."""
    verb = found.verb
    after = [each.lower for each in verb.children if each.index > verb.index and each.dep != "punct"]
    is_bare = found.subject and not found.prepositions and set(after) <= {"anymore", "now", "more"}
    is_lasting = found.tense is Tense.PRESENT and not (found.progressive or found.passive) and not verb.head
    is_telling = is_english(verb.lemma) and verb.lemma not in words("light_verbs") | words(
        "idle_verbs"
    ) | words("needing_an_object")
    if scene.terse and is_bare and is_telling and (is_lasting or "never" in found.adverbs):
        for someone in scene.subjects(found):
            if not someone.common or someone.kinds & {"person", "pet"}:
                yield Claim(someone, Phrase(verb.lemma).relation_name(), SO)
