"""Find the fact that an update replaces, when the update names no known relation.

A slot is an entity with one of its relations: the tour's towns, or who takes the milk. Each clue that the
message gives counts towards a slot, and nothing is inferred unless one slot and one value stand out.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from hitherto.language.lexicon.phrases import PREPOSITIONS, phrases_in
from hitherto.language.lexicon.roots import shares_a_root
from hitherto.language.lexicon.words import words
from hitherto.language.text import names
from hitherto.learn.revision.implicit_endings import Tie, Ties
from hitherto.model.claims import Mention, Update
from hitherto.model.graph import SELF, Entity, Fact, Literal

Value = Mention | Literal
_ENOUGH = 2
_MOST_VALUES = 12
_NEVER_INFERRED = frozenset({"IS_A", "LIKES", "DISLIKES", "HAS_AGE"})
_DATE = re.compile(r"[a-z]{3}|\d/\d", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Slot:
    near: Entity
    ties: list[Tie]


@dataclass(frozen=True, slots=True)
class Filling:
    """`value` stands where the far end of `tie` does: beside it, or in its place."""

    tie: Tie
    value: Value


class Slots:
    def __init__(self, update: Update, ties: Ties, stated: Collection[Fact]) -> None:
        """`stated` are the facts that the same message has asserted in so many words."""
        self._update, self._ties = update, ties
        self._stated = [fact for fact in stated if not fact.negated and fact.valid_until is None]
        self._values = list(update.values)[:_MOST_VALUES]
        self._entities = {
            each: ties.resolver.find(each) for each in self._values if isinstance(each, Mention)
        }

    def added(self) -> list[Filling]:
        """ "Kendal has been added to the tour", where the tour goes to Buxton and Ludlow."""
        scored = []
        for slot in self._slots():
            relation = self._ties.lexicon.relation(slot.ties[0].fact.triple.relation)
            topical, is_list = self._is_topical(slot), len(slot.ties) > 1
            score = 2 * topical + self._is_named(slot.near) + (is_list and relation.name != "HAS")
            values = [each for each in self._newcomers(slot) if self._is_free(each, slot, topical=topical)]
            if len(values) > 1:  # the new one, rather than those it is told beside
                values = [each for each in values if not self._is_old(each)]
            if score >= _ENOUGH and (is_list or topical) and relation.one is not slot.ties[0].far_end:
                scored += [(score, Filling(slot.ties[0], each)) for each in _the_one(values)]
        return _best(scored)

    def replaced(self) -> list[Filling]:
        """ "Annapurna is cancelled, catering is now by Swad Sagar"."""
        scored = []
        for slot in self._slots():
            leaving = [tie for tie in slot.ties if self._is_leaving(tie)]
            if len(leaving or slot.ties) > 1:
                continue
            tie = (leaving or slot.ties)[0]
            if not self._can_change(tie):
                continue
            is_named, topical = self._is_named(slot.near), self._is_topical(slot)
            moves = is_named and (isinstance(tie.far, Literal) or (self._update.moves and slot.near.common))
            score = 2 * bool(leaving) + is_named + topical + moves
            if score >= _ENOUGH and (leaving or not self._is_named(tie.far)):
                values = [
                    each
                    for each in self._newcomers(slot)
                    if self._is_free(each, slot, topical=True) and (topical or not self._is_tied(each, slot))
                ]
                scored += [
                    (score + self._beside(each, slot), Filling(tie, each)) for each in _the_one(values)
                ]
        return _best(scored)

    def _slots(self) -> Iterator[Slot]:
        fresh = {fact.id for fact in self._stated if fact.recorded_at == self._ties.graph.transaction.at}
        nears = {entity: mention for mention, entity in self._entities.items() if entity}
        if speaker := self._ties.resolver.find(self._update.speaker):
            nears[speaker] = self._update.speaker
        for entity, mention in nears.items():
            slots: defaultdict[object, list[Tie]] = defaultdict(list)
            for tie in self._ties.of(mention, events=self._update.adds or self._update.corrects):
                fact = tie.fact
                if fact.id not in fresh and fact.triple.relation not in _NEVER_INFERRED:
                    slots[fact.triple.relation, tie.far_end, fact.properties.get("what")].append(tie)
            yield from (Slot(entity, ties) for ties in slots.values())

    def _is_named(self, end: Entity | Literal) -> bool:
        return end in self._entities.values() or end in self._values

    def _beside(self, value: Value, slot: Slot) -> bool:
        """Whether the slot's entity is named in the same sentence as the value."""
        spans = self._update.values
        return any(
            entity == slot.near and spans[mention] == spans[value]
            for mention, entity in self._entities.items()
        )

    def _can_change(self, tie: Tie) -> bool:
        """Nothing but a correction gives someone another father, and nobody takes the user's place."""
        is_own = isinstance(tie.far, Entity) and tie.far.id == SELF
        relation = self._ties.lexicon.relation(tie.fact.triple.relation)
        is_kin = relation.lasting and relation.object_type == "Person"
        return not is_own and (self._update.corrects or not is_kin)

    def _is_tied(self, value: Value, slot: Slot) -> bool:
        """Whether the message says how else the two stand: "Dana reports to Evan, not Tom" is no divorce."""
        entity = self._entities.get(value) if isinstance(value, Mention) else None
        vague = words("catch_all_verbs") | words("gaining") | words("switching")
        return entity is not None and any(
            {entity.id, slot.near.id} == set(fact.triple.nodes)
            and (
                fact.triple.relation in self._ties.lexicon.relations
                or phrases_in(fact.triple.relation)[0][0].words[0] not in vague
            )
            for fact in self._stated
        )

    def _is_old(self, value: Value) -> bool:
        return value in self._old

    @cached_property
    def _old(self) -> set[Value]:
        """The values of which something was known before this message."""
        fresh = {fact.id for fact in self._stated}
        return {
            value
            for value in self._entities
            if any(tie.fact.id not in fresh for tie in self._ties.of(value, events=True))
        }

    def _is_topical(self, slot: Slot) -> bool:
        fact = slot.ties[0].fact
        told = names.words(f"{fact.triple.relation} {fact.properties.get('what', '')}")
        plain = [word for word in told if word not in PREPOSITIONS and word not in ("has", "is")]
        plain += [phrase.words[0] for phrase, _ in phrases_in(fact.triple.relation)]
        plain += self._ties.lexicon.nouns(fact.triple.relation)
        return any(shares_a_root(word, each) for word in plain for each in self._update.words)

    def _is_leaving(self, tie: Tie) -> bool:
        """The old value is named, and nothing is said to hold between it and any other name."""
        if not self._is_named(tie.far) or (isinstance(tie.far, Entity) and tie.far.common):
            return False
        return isinstance(tie.far, Literal) or not any(
            tie.far.id in fact.triple.nodes and self._is_between_names(fact) for fact in self._stated
        )

    def _is_between_names(self, fact: Fact) -> bool:
        named = {each.id for each in self._entities.values() if each and not each.common}
        verb = phrases_in(fact.triple.relation)[0][0].words[0]
        return len(named.intersection(fact.triple.nodes)) == 2 and verb not in words("succeeding") | {"take"}

    def _newcomers(self, slot: Slot) -> list[Value]:
        """The values in the message that are of the slot's sort, and not in it yet."""
        there = [slot.near, *(tie.far for tie in slot.ties)]
        # A role and the name of whoever has it are one value.
        distinct = {
            (isinstance(each, Mention) and self._entities[each]) or each: each for each in self._values
        }
        return [
            value
            for meant, value in distinct.items()
            if meant not in there and any(self._is_alike(value, tie.far) for tie in slot.ties)
        ]

    def _is_alike(self, value: Value, old: Entity | Literal) -> bool:
        if isinstance(value, Literal) or isinstance(old, Literal):
            return isinstance(value, Literal) and isinstance(old, Literal) and _sort(value) == _sort(old)
        known = self._entities.get(value)
        if (known or value).common != old.common or value == self._update.speaker:
            return False
        if known and known.type == "Person" and old.type != "Person" and old.name.islower():
            return False
        # Of two that were both known before, the types can be trusted to tell a person from a place.
        if (
            known
            and known.type
            and old.type
            and (known.type == "Person") != (old.type == "Person")
            and self._is_old(value)
        ):
            return False
        return not (old.common and value.role and value.kinds)

    def _is_free(self, value: Value, slot: Slot, *, topical: bool) -> bool:
        """Whether the message leaves open how the value stands: in "Dad also likes Chopin", it doesn't."""
        if isinstance(value, Literal):
            return True
        entity = self._entities.get(value)
        if entity is None:
            return topical
        own = [fact for fact in self._stated if entity.id in fact.triple.nodes]
        if not own:  # a known name may be only in the background here
            return topical and not (
                entity.common or self._update.adds or self._ties.between(Mention("", id=slot.near.id), value)
            )
        verbs = {phrases_in(fact.triple.relation)[0][0].words[0] for fact in own}
        return topical or verbs <= words("gaining")


def _sort(value: Literal) -> str:
    return "date" if _DATE.search(value.text) and value.text[0] not in "$£€" else "amount"


def _the_one(values: list[Value]) -> list[Value]:
    return values if len(values) == 1 else []


def _best(scored: list[tuple[int, Filling]]) -> list[Filling]:
    """Those with the most clues, if they agree on who comes and who was there."""
    most = max((score for score, _ in scored), default=0)
    best = [filling for score, filling in scored if score == most]
    return best if len({(each.value, each.tie.far) for each in best}) == 1 else []
