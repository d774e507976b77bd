"""Find the facts that a text ends without naming their relation: someone left, or took over."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from hitherto.language.lexicon.paraphrase import paraphrases
from hitherto.language.lexicon.phrases import PREPOSITIONS
from hitherto.language.lexicon.relations import Lexicon
from hitherto.language.lexicon.roots import shares_a_root
from hitherto.language.text import names
from hitherto.learn.resolution.entities import Resolver
from hitherto.model.claims import Claim, Mention, Parting, Succession
from hitherto.model.graph import OF_KIND, SELF, Entity, Fact, Literal, Sole
from hitherto.store.unit_of_work import Tables

_SAME_MEANING = 0.83
_JOB = ("WORKS_AT", "MEMBER_OF", "MANAGED_BY", "WORKS_ON")


@dataclass(frozen=True, slots=True)
class Tie:
    """A fact, seen from one of its ends."""

    fact: Fact
    far_end: Sole
    far: Entity | Literal

    @property
    def near_end(self) -> Sole:
        return Sole.SUBJECT if self.far_end is Sole.OBJECT else Sole.OBJECT


@dataclass(frozen=True, slots=True)
class Ties:
    graph: Tables
    lexicon: Lexicon
    resolver: Resolver
    at: datetime

    def of(self, mention: Mention | None, *, events: bool = False) -> list[Tie]:
        """An entity's lasting states: those that hold, and those that this same text has just ended."""
        entity = self.resolver.find(mention) if mention else None
        if entity is None:
            return []
        ids = self.resolver.lookup.with_duplicates([entity.id])
        ends = [(fact, Sole.OBJECT, fact.triple.object) for fact in self.graph.facts.leaving(ids)]
        ends += [(fact, Sole.SUBJECT, fact.triple.subject) for fact in self.graph.facts.reaching(ids)]
        ends = [each for each in ends if self._is_live(each[0]) and (events or not self._is_event(each[0]))]
        entities = self.resolver.lookup.get({far for _, _, far in ends if isinstance(far, str)})
        return [
            Tie(fact, end, far if isinstance(far, Literal) else entities[far])
            for fact, end, far in ends
            if isinstance(far, Literal) or far in entities
        ]

    def between(self, near: Mention | None, far: Mention | None) -> list[Tie]:
        entity = self.resolver.find(far) if far else None
        return [tie for tie in self.of(near) if tie.far == entity]

    def is_duty(self, tie: Tie, end: Sole) -> bool:
        """Whether that end of the fact holds an office: leads, maintains, or is someone's plumber."""
        name = tie.fact.triple.relation
        if name in self.lexicon.relations:
            return self.lexicon.relations[name].duty is end
        if name.startswith("HAS_"):
            return end is Sole.OBJECT and "kin" not in self.lexicon.kinds(name.rpartition("_")[2])
        return end is Sole.SUBJECT and name.partition("_")[0].endswith("S") and not name.startswith("IS_")

    def _is_live(self, fact: Fact) -> bool:
        just_ended = fact.recorded_at == self.graph.transaction.at
        return not fact.negated and (fact.valid_until is None or just_ended)

    def _is_event(self, fact: Fact) -> bool:
        """Who wrote or founded something stays so, whoever has it now."""
        if relation := self.lexicon.relations.get(fact.triple.relation):
            return relation.lasting and not relation.one
        verb, *rest = fact.triple.relation.lower().split("_")
        return not verb.endswith("s") and (
            not rest or rest[-1] not in PREPOSITIONS or "when" in fact.properties
        )


def reworded(claim: Claim, ties: Ties) -> list[Fact]:
    """What a denial or an ending is about, if that was told in other words."""
    far = claim.object if isinstance(claim.object, Literal) else ties.resolver.find(claim.object)
    return [
        tie.fact
        for tie in (ties.of(claim.subject) if far else [])
        if tie.far == far
        and tie.fact.valid_until is None
        and tie.fact.properties.get("what") == claim.properties.get("what")
        and _means_the_same(claim.relation, tie, ties.lexicon)
    ]


def _means_the_same(relation: str, tie: Tie, lexicon: Lexicon) -> bool:
    told = tie.fact.triple.relation
    is_a_time = isinstance(tie.far, Literal) and relation.endswith(("_AT", "_ON"))
    if {relation, told} == set(OF_KIND) or (is_a_time and told == "SCHEDULED_FOR"):
        return True
    fits = paraphrases(lexicon)
    return any(
        fits.fit(each, told, tie.far_end is Sole.OBJECT).score >= _SAME_MEANING
        for each in fits.frames(relation, outgoing=True)[:1]
    )


def severed(parting: Parting, ties: Ties) -> list[Fact]:
    """Leaving a place ends every tie to it. Leaving a job also ends the team, the boss and the duties."""
    own = ties.of(parting.subject)
    if held := [tie.fact for tie in own if ties.is_duty(tie, tie.near_end) and _is_about(tie, parting.post)]:
        return held
    if parting.other is None:
        return [
            tie.fact
            for tie in own
            if (tie.far_end is Sole.OBJECT and tie.fact.triple.relation in _JOB)
            or (
                ties.is_duty(tie, tie.near_end)
                and tie.fact.triple.relation != "OWNS"
                and _is_office(tie, ties)
            )
        ]
    return [
        tie.fact
        for tie in ties.between(parting.subject, parting.other)
        if tie.fact.triple.relation != "LIKES"
    ]


def _is_office(tie: Tie, ties: Ties) -> bool:
    return tie.far_end is Sole.SUBJECT or tie.fact.triple.relation in ties.lexicon.relations


def handed_over(succession: Succession, ties: Ties) -> list[tuple[Fact, Sole]]:
    """The facts in which the newcomer takes someone's place, and at which end."""
    if succession.pivot and succession.old and (found := ties.between(succession.pivot, succession.old)):
        places = [(tie, tie.far_end) for tie in found]
    elif succession.old:
        places = [(tie, tie.near_end) for tie in ties.of(succession.old) if _may_pass(tie, succession, ties)]
        # What the same text has just ended is the place that is being filled.
        places = [place for place in places if place[0].fact.valid_until] or places
    else:
        places = [
            (tie, tie.far_end) for tie in ties.of(succession.pivot) if _may_yield(tie, succession, ties)
        ]
    on_topic = [place for place in places if _is_about(place[0], succession.topic)]
    places = on_topic or places
    if succession.old is None and len(places) > 1:
        return []  # a guess between several could close a fact that is still true
    return [(tie.fact, end) for tie, end in places]


def _may_pass(tie: Tie, succession: Succession, ties: Ties) -> bool:
    if succession.pivot:
        return False
    if succession.duty:
        return ties.is_duty(tie, tie.near_end) and (_is_office(tie, ties) or _is_about(tie, succession.topic))
    is_someone_else = isinstance(tie.far, Entity) and tie.far.type == "Person" and tie.far.id != SELF
    return (
        tie.near_end is Sole.OBJECT
        and tie.fact.triple.relation not in ("LIKES", "DISLIKES")
        and not is_someone_else
    )


def _may_yield(tie: Tie, succession: Succession, ties: Ties) -> bool:
    """Whether the far end of the pivot's tie is the sort of thing that the newcomer is."""
    new, old = succession.new, tie.far
    if isinstance(new, Literal) or isinstance(old, Literal):
        return isinstance(new, Literal) and isinstance(old, Literal)
    if succession.duty:
        return ties.is_duty(tie, tie.far_end) and (old.type == "Person") == (new.type == "Person")
    if tie.far_end is not Sole.OBJECT:
        return False
    return _is_about(tie, succession.topic) or names.words(old.name)[-1:] == names.words(new.name)[-1:]


def _is_about(tie: Tie, topic: str) -> bool:
    told = f"{tie.fact.triple.relation.removeprefix('HAS_')} {tie.fact.properties.get('what', '')}"
    return any(shares_a_root(word, hint) for word in names.words(told) for hint in names.words(topic))


def kept(fact: Fact) -> Mapping[str, Any]:
    """The properties that still apply once a fact has changed hands."""
    return {name: value for name, value in fact.properties.items() if name != "when"}
