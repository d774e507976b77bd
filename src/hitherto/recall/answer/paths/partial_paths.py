"""A path under construction, and the check of a question's nouns against the entities on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hitherto.graph.ontology import ontology_of
from hitherto.language.extraction import given
from hitherto.language.lexicon.frames import HOLDER, OWNER
from hitherto.language.lexicon.ontology import type_nouns
from hitherto.language.lexicon.paraphrase import SURE
from hitherto.language.lexicon.phrases import spaced
from hitherto.language.lexicon.similarity import mentions
from hitherto.language.lexicon.words import words
from hitherto.language.questions.chains.links import Link
from hitherto.language.questions.chains.senses import fit
from hitherto.language.questions.logical_form import Condition, Query, Thing, Wants
from hitherto.model.graph import Entity
from hitherto.recall.answer.paths import answer_type
from hitherto.recall.answer.paths.graph_view import Candidate, End, GraphView

_UNPROVEN = 0.9
_SAMPLE = 5
_ASKED = {"who": "person", "whom": "person", "where": "somewhere", "when": "time"}


@dataclass(frozen=True, slots=True)
class Step:
    relation: str
    outgoing: bool
    link: Link


@dataclass(frozen=True, slots=True)
class Trail:
    found: list[Candidate]
    steps: tuple[Step, ...] = ()
    score: float = 1.0
    unproven: frozenset[str] = frozenset()
    """The kinds that the last things are said to be, with nothing to show it or to rule it out."""
    vague: bool = False
    """The last step counts only once a noun is shown to be true of its things."""

    @property
    def ends(self) -> set[End]:
        return {each.end for each in self.found}

    @property
    def query(self) -> Query:
        """What the last step asked."""
        link = self.steps[-1].link
        return Query(Wants.THINGS, Thing(conditions=(Condition(link.words[-1], link.far, ()),)))


@dataclass(frozen=True, slots=True)
class Types:
    ground: GraphView

    def described(self, trail: Trail, said: Sequence[str]) -> Trail | None:
        """The trail, if these words can describe its last things."""
        for word in said:
            if word != "of" and self._is_shown(trail, word):
                trail = replace(trail, vague=False)
                continue
            if word == "of" or word in words("chain_light"):
                continue
            kinds = self.ground.lexicon.kinds(word)
            thing = Thing(noun=word, kinds=kinds)
            if not kinds or kinds & {"job", "kin"} or not self._may_be(trail, thing):
                return None
            trail = replace(trail, score=trail.score * _UNPROVEN, unproven=trail.unproven | kinds)
        return trail

    def left_over(self, step: Step, spare: Sequence[str]) -> list[str]:
        """The words that came with a step, less those that belong to its relation or to its near end."""
        own = " ".join([spaced(step.relation), *self._phrases(step.relation), *self._nouns(step, far=False)])
        return [word for word in spare if word not in words("chain_titles") and not mentions(own, word)]

    def answers(self, trail: Trail, asks: str) -> bool:
        """Whether the last things are what the question asks for."""
        last = trail.steps[-1]
        if trail.vague:
            return False
        if trail.unproven and not (last.link.is_noun and self._defines(last.link)):
            # A sentence had the chance to say what the thing is, and a city is easily taken for a country.
            is_given = all(map(_is_given, trail.found))
            if not is_given or trail.unproven & {"location", "any"}:
                return False
        thing = Thing(kinds=frozenset([_ASKED[asks]] if asks in _ASKED else []))
        return any(answer_type.may_be(each, thing, self.ground) for each in trail.found[:_SAMPLE]) or (
            asks == "when" and all(each.name.isdigit() for each in trail.found)  # "2010" is a film too
        )

    def _may_be(self, trail: Trail, thing: Thing) -> bool:
        """The last word of a given name says nothing of its type: "Elephant Boy" is a film."""
        return any(
            (isinstance(each.end, Entity) and not each.end.type and _is_given(each))
            or answer_type.may_be(each, thing, self.ground)
            for each in trail.found[:_SAMPLE]
        )

    def _defines(self, link: Link) -> bool:
        """Whatever is a capital is a city, but a town's "country" may have been read as wherever it is."""
        return link.words[-1] not in words("classifiers") or len(link.words) > 1

    def _is_shown(self, trail: Trail, noun: str) -> bool:
        sample = trail.found[:_SAMPLE]
        if not trail.steps:
            return self._has_the_role(trail, noun) or all(
                answer_type.is_called(each, noun, self.ground) for each in sample
            )
        step = trail.steps[-1]
        role = Link((noun,), True, OWNER, HOLDER)
        if (
            noun in self._nouns(step, far=True)
            or fit(role, step.relation, step.outgoing, self.ground.lexicon).score >= SURE
        ):
            return True
        if step.outgoing and mentions(spaced(step.relation).split()[-1], noun):
            return True
        said = self.ground.said([each.fact for each in sample])
        return all(
            _has_the_word(said[each.fact.id], noun) or self._is_of_the_kind(each, noun) for each in sample
        )

    def _has_the_role(self, trail: Trail, noun: str) -> bool:
        role, ids = Link((noun,), True, HOLDER, OWNER), self.ground.ids(trail.found)
        return any(
            fit(role, relation, outgoing, self.ground.lexicon).score >= SURE
            or noun in self._nouns(Step(relation, outgoing, role), far=False)
            for outgoing in (True, False)
            for relation in self.ground.graph.facts.relations(ids, outgoing=outgoing)
        )

    def _is_of_the_kind(self, found: Candidate, noun: str) -> bool:
        return isinstance(found.end, Entity) and noun in answer_type.own_kinds(
            found.end, self.ground
        ) | self.ground.lexicon.kinds(found.name)

    def _nouns(self, step: Step, *, far: bool) -> list[str]:
        """The ontology's nouns for one end of a step."""
        ontology = ontology_of(self.ground.graph)
        declared = ontology.relations.get(step.relation)
        types = [ends[step.outgoing == far] for ends in declared.between] if declared else []
        return [
            word
            for type in types
            for wider in ontology.lineage(type)
            for noun in type_nouns(ontology, wider)
            for word in noun.split()
        ]

    def _phrases(self, relation: str) -> list[str]:
        return [
            phrase.text for phrase, sense in self.ground.lexicon.entries() if sense.relation.name == relation
        ]


def _is_given(found: Candidate) -> bool:
    return bool(found.proof) and found.fact.origin == given.ORIGIN


def _has_the_word(text: str, word: str) -> bool:
    """Or the noun that it is made from, as "religious" is."""
    return mentions(text, word) or (word.endswith("ous") and mentions(text, f"{word[:-2]}n"))
