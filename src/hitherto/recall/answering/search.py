"""Find the things that fit a description. Each nested phrase is one more step, so depth needs no guess."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hitherto.language import names
from hitherto.language.frames import Frame
from hitherto.language.likeness import mentions
from hitherto.language.paraphrase import SURE
from hitherto.language.questions.query import ME, Condition, Party, Thing
from hitherto.model.graph import Entity
from hitherto.recall.answering import anchors, eras, sorts
from hitherto.recall.answering.ground import Found, Ground

_PLAUSIBLE = 0.55
_TIE = 0.005
_MOST_CHECKED = 200


class Search:
    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self._found: dict[Thing, list[Found]] = {}

    def things(self, thing: Thing) -> list[Found]:
        if thing not in self._found:
            self._found[thing] = _distinct(next(filter(None, self._readings(thing)), []))
        return self._found[thing]

    def _readings(self, thing: Thing) -> Iterator[list[Found]]:
        if thing.proper:
            yield anchors.named(thing, self.ground)
            return
        if thing.conditions:
            found = self._all_of([self.meeting(each, thing) for each in thing.conditions])
            if thing.owner or len(found) > 1:  # "my brother who lives in Derby"
                found = self._all_of([found, self._in_role(thing)]) or found
            yield sorts.narrowed(found, thing, self.ground)
            return
        in_role = self._in_role(thing)
        yield [each for each in in_role if each.score >= SURE]
        owners = self.things(thing.owner) if thing.owner else []
        if thing.name and not any(
            party.thing != ME and party.thing != thing.owner and party.thing.name not in thing.name
            for role in thing.roles[:1]
            for party in role.parties
        ):
            yield anchors.described(thing, owners, self.ground)
        yield in_role
        yield self._of_its_kind(thing)

    def _in_role(self, thing: Thing) -> list[Found]:
        return next(filter(None, (self.meeting(role, thing) for role in thing.roles)), [])

    def _of_its_kind(self, thing: Thing) -> list[Found]:
        """Kuba's academy is the one academy that Kuba has anything to do with."""
        for role in thing.roles[:1]:
            for party in role.parties[:1]:
                nearby = eras.in_era(
                    self.ground.step(self.things(party.thing), None, outgoing=True)[:_MOST_CHECKED],
                    role,
                    self.ground,
                )
                fitting = [
                    each
                    for each in nearby
                    if "person" not in thing.kinds or each.fact.triple.relation.startswith("HAS")
                ]
                called = [
                    each
                    for each in fitting
                    if sorts.is_called(each, thing.noun, self.ground)
                    and each.fact.triple.relation not in ("WORKS_AS", "IS_A")
                ]
                return self._accounted_for(called, role, party, role.rest)
        return []

    def _all_of(self, lists: list[list[Found]]) -> list[Found]:
        first, *rest = lists
        for others in rest:
            proofs = {each.end: each.proof for each in others}
            first = [
                replace(each, proof=(*proofs[each.end], *each.proof)) for each in first if each.end in proofs
            ]
        return first

    def meeting(self, condition: Condition, thing: Thing) -> list[Found]:
        """The things of this sort that meet the condition, by the relation that fits it best."""
        best: list[Found] = []
        for tiers in self.candidates(condition):
            for found in self._by_tier(tiers, condition, thing):
                if not best or found[0].score > best[0].score:
                    best = found
                break
        return best

    def _by_tier(self, tiers: list[list[Found]], condition: Condition, thing: Thing) -> Iterator[list[Found]]:
        if thing.plural or condition.before or condition.after:
            sure = [each for tier in tiers for each in tier if each.score >= SURE]
            tiers = [sure, *(tier for tier in tiers if tier[0].score < SURE)]
        for tier in tiers:
            found = self._as_asked(self._in_time(tier, condition), thing)
            if found:
                yield found
            elif any(
                each.score >= SURE and sorts.may_be(each, thing, self.ground) for each in tier
            ) and not any(later[0].score >= SURE for later in tiers[tiers.index(tier) + 1 :]):
                return  # it is known, but over or denied, so a looser relation would mislead

    def _in_time(self, found: list[Found], condition: Condition) -> list[Found]:
        if landmark := condition.before or condition.after:
            return eras.around(
                found, lambda each: self.is_same(each, landmark), before=bool(condition.before)
            )
        return eras.in_era(found, condition, self.ground)

    def _as_asked(self, found: list[Found], thing: Thing) -> list[Found]:
        """Those of the right sort. Asked for a city and given a firm, go on to where the firm is."""
        if "location" in thing.kinds and "street" not in thing.kinds:
            wide = thing.noun in ("country", "state", "region", "continent")
            found = [place for each in found for place in self._located(each, wide)]
        return [each for each in found if sorts.may_be(each, thing, self.ground)]

    def _located(self, found: Found, wide: bool) -> list[Found]:
        is_firm = isinstance(found.end, Entity) and found.fact.triple.relation in (
            "WORKS_AT",
            "MEMBER_OF",
            "ATTENDS",
        )
        if not (is_firm or wide) or (wide and self._is_region(found)):
            return [found]
        places = [
            each
            for each in self.ground.step([found], ["LOCATED_IN"], outgoing=True)
            if self.ground.holds(each.fact)
        ]
        return places or ([] if is_firm else [found])

    def _is_region(self, found: Found) -> bool:
        return "country" in self.ground.lexicon.kinds(found.name)

    def candidates(self, condition: Condition) -> Iterator[list[list[Found]]]:
        """From each party in turn, what it is tied to in this way, at any time: in tiers, best fit first."""
        for party in condition.parties:
            if known := self.things(party.thing):
                tiers = self._tiers(known, condition.frame(party), condition, party)
                if tiers:
                    yield tiers

    def _tiers(
        self, known: list[Found], asked: Frame, condition: Condition, party: Party
    ) -> list[list[Found]]:
        ground = self.ground
        fits = [
            (ground.paraphrases.fit(asked, relation, outgoing), relation, outgoing)
            for outgoing in (True, False)
            for relation in sorted(ground.graph.facts.relations(ground.ids(known), outgoing=outgoing))
        ]
        origins = {each.end for each in known if not each.proof}
        tiers: list[list[Found]] = []
        for fit, relation, outgoing in sorted(fits, key=lambda each: -each[0].score):
            if fit.score < _PLAUSIBLE:
                break
            reached = [
                replace(each, score=fit.score)
                for each in ground.step(known, [relation], outgoing=outgoing)
                # Going back along the fact that led here tells nothing new.
                if each.fact not in each.proof[:-1] and each.end not in origins
            ]
            if reached := self._accounted_for(reached, condition, party, fit.unsaid):
                if tiers and tiers[-1][0].score - fit.score < _TIE:
                    tiers[-1] += reached
                else:
                    tiers.append(reached)
        return tiers

    def _accounted_for(
        self, found: list[Found], condition: Condition, party: Party, unsaid: Sequence[str]
    ) -> list[Found]:
        """Those whose sentence also has the rest of the question: the "payroll" of "use for payroll"."""
        others = [each.thing for each in condition.parties if each is not party and each.thing != ME]
        if not (others or unsaid) or not found:
            return found
        found = found[-_MOST_CHECKED:]
        for whole in (False, True):
            said = self.ground.said([each.fact for each in found], whole=whole)
            kept = []
            for each in found:
                text = f"{said[each.fact.id]} {each.fact.properties.get('what', '')} {each.name}"
                if all(mentions(text, word) for word in unsaid) and all(
                    self._is_in(other, text) for other in others
                ):
                    kept.append(each)
            if kept:
                return kept
        return []

    def _is_in(self, thing: Thing, text: str) -> bool:
        if any(
            names.occurrences(word, text)
            for each in self.things(thing)
            for word in (each.name, each.name.split()[0])
            if len(word) > 2
        ):
            return True
        return (
            bool(names.occurrences(thing.name, text))
            if thing.proper
            else any(mentions(text, word) for word in thing.words)
        )

    def is_same(self, found: Found, thing: Thing) -> bool:
        if names.singular(names.key(found.name)) == names.singular(names.key(thing.name)):
            return True
        return any(each.end == found.end for each in self.things(thing))


def _distinct(found: Sequence[Found]) -> list[Found]:
    return list({each.end: each for each in reversed(found)}.values())[::-1]
