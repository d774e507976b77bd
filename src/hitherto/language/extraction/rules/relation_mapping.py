"""Map a phrase to a relation, given its two arguments."""

from __future__ import annotations

from dataclasses import dataclass

from hitherto.language.extraction.rules.arguments import PLACES, Link, inflected
from hitherto.language.extraction.rules.sentence_context import End, SentenceContext
from hitherto.language.lexicon.phrases import Phrase
from hitherto.language.lexicon.relations import Effect, Relation, Sense
from hitherto.language.lexicon.words import words
from hitherto.language.parser.grammar.clauses import Clause, Tense
from hitherto.language.parser.grammar.nouns import Noun, is_name, is_time
from hitherto.language.parser.syntax import Word
from hitherto.language.text.lemmas import in_the_past, is_english
from hitherto.model.claims import Mention
from hitherto.model.graph import Literal, Sole


@dataclass(frozen=True, slots=True)
class Use:
    """A link with one subject and one target. `word` is where the sentence names the target."""

    link: Link
    clause: Clause
    subject: Mention
    word: Word
    target: End

    @property
    def is_over(self) -> bool:
        found = self.clause
        return found.tense is Tense.PAST or (found.tense is Tense.PERFECT and not _is_ongoing(found))


def listed_sense(use: Use, scene: SentenceContext) -> Sense | None:
    """The lexicon's sense, unless the sentence shows that the words are meant otherwise."""
    kinds = _kinds(use, scene)
    if _is_a_former_employer(use, kinds):
        return Sense(scene.lexicon.relation("WORKS_AT"), effect=Effect.ENDS)
    sense = scene.lexicon.sense(Phrase(use.link.phrase), use.subject.kinds, kinds)
    if sense is None or any(objection(use, sense, scene) for objection in _OBJECTIONS):
        return None
    return sense


def open_sense(use: Use) -> Sense:
    """A relation of the verb's own. A thing has one price, date or place at a time; a person has many."""
    phrase, verb = Phrase(use.link.phrase), use.clause.verb
    past_form = None
    if use.is_over and phrase.words[0] != "be":
        is_own = phrase.words[0] == verb.lemma
        past_form = inflected(verb, "VBD") if is_own else in_the_past(phrase.words[0], "VBD")
    is_placed = phrase.words[0] == "be" and use.clause.passive and phrase.preposition in PLACES
    is_state = not use.is_over and use.subject.type != "Person"
    one = is_state and (isinstance(use.target, Literal) or is_placed)
    return Sense(Relation(phrase.relation_name(past_form), one=Sole.OBJECT if one else None))


def can_be_over(relation: Relation) -> bool:
    return (
        relation.lasting or relation.one is Sole.OBJECT or relation.name in ("MEMBER_OF", "WORKS_AS", "OWNS")
    )


def _kinds(use: Use, scene: SentenceContext) -> frozenset[str]:
    """The ship models are in the Annex, so the Annex is a place."""
    target, subject = use.target, use.subject
    kinds = target.kinds if isinstance(target, Mention) else Noun(use.word).kinds(scene.lexicon)
    is_a_thing = subject.common and "person" not in subject.kinds
    is_a_place = use.link.phrase == "be in" and is_a_thing and is_name(use.word) and "team" not in kinds
    return kinds | {"location"} if is_a_place else kinds


def _is_a_former_employer(use: Use, kinds: frozenset[str]) -> bool:
    """Monique came over from Crossway Carriers."""
    has_arrived = use.link.phrase in words("arriving_from") and use.clause.tense is Tense.PAST
    return has_arrived and use.subject.type == "Person" and is_name(use.word) and "location" not in kinds


def _moves_something_else(use: Use, sense: Sense, scene: SentenceContext) -> bool:
    """ "Moved the repo to Codeberg" and "moved training to Hood Park" tell of no one's home or job."""
    verb, what = use.clause.verb, use.link.what
    if verb.lemma not in words("switching"):
        return False
    between = [
        each for each in verb.below("xcomp", "oprd", "npadvmod") if verb.index < each.index < use.word.index
    ]
    is_a_seat = what is not None and what.lemma in words("seats")
    if (
        is_a_seat
        and sense.relation.name == "LIVES_IN"
        and what
        and what.lemma not in ("home", "house", "family")
    ):
        return use.subject == scene.speaker
    return (what is not None and what is use.clause.object and not is_a_seat) or not all(
        map(is_time, between)
    )


def _is_no_employer(use: Use, sense: Sense, scene: SentenceContext) -> bool:
    """Neither "We moved to Linear" nor "joined ultimate frisbee" starts a job, whatever the tagger thinks."""
    if sense.relation.name != "WORKS_AT" or sense.effect is not Effect.BEGINS:
        return False
    name, subject = use.word.text.split(), use.clause.subject
    is_plain = use.word.text.islower() and is_english(name[0]) and not scene.lexicon.kinds(name[-1])
    return is_plain or bool(use.clause.verb.lemma == "move" and subject and subject.lower == "we")


def _is_no_member(use: Use, sense: Sense, scene: SentenceContext) -> bool:
    """The mortgage is with the Pennine Building Society."""
    return sense.relation.name == "MEMBER_OF" and use.subject.common and "person" not in use.subject.kinds


def _is_only_an_event(use: Use, sense: Sense, scene: SentenceContext) -> bool:
    """I used Docker today."""
    return use.clause.tense is Tense.PAST and sense.effect is Effect.SAYS and not can_be_over(sense.relation)


_OBJECTIONS = (_moves_something_else, _is_no_employer, _is_no_member, _is_only_an_event)


def _is_ongoing(found: Clause) -> bool:
    lasting = (
        found.progressive or found.passive or found.noun_after("since", "for") or "always" in found.adverbs
    )
    return bool(lasting) and not (found.passive and found.noun_after("by") and not found.noun_after("since"))
