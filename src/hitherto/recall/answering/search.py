"""Find the things that fit a description. Each nested phrase is one more step, so depth needs no guess."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hitherto.language import names
from hitherto.language.frames import HOLDER, PATIENT, WHERE, Frame
from hitherto.language.likeness import likeness, mentions
from hitherto.language.paraphrase import PLAUSIBLE, SURE
from hitherto.language.questions.query import ME, Condition, Party, Thing
from hitherto.language.roots import AGENT_ENDINGS
from hitherto.language.words import says, words
from hitherto.model.graph import Entity, Literal
from hitherto.recall.answering import anchors, eras, sorts
from hitherto.recall.answering.clues import Clues, Known
from hitherto.recall.answering.ground import Found, Ground

_EXACT = 0.95
_AKIN = 0.38
_TIE = 0.005
_MOST_CHECKED = 200


class Search:
    def __init__(self, ground: Ground, *, by_clues: bool = False) -> None:
        self.ground, self._by_clues = ground, by_clues
        self._strictly = Search(ground) if by_clues else self
        self._found: dict[Thing, list[Found]] = {}

    def party(self, thing: Thing) -> list[Found]:
        """As `things`. But in "Who prints the catalog?", the catalog is not whoever has to do with it."""
        is_a_role = thing.kinds & {"person", "organization", "location"} or thing.noun.endswith(AGENT_ENDINGS)
        return (
            self if thing.conditions or is_a_role or thing.noun in words("seats") else self._strictly
        ).things(thing)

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
            known = (
                anchors.instances(anchors.described(thing, [], self.ground), thing, self.ground)
                if thing.name
                else []
            )
            is_idle = all(
                each.head in words("catch_all_verbs") and [party.thing for party in each.parties] == [ME]
                for each in thing.conditions
            )
            # In "the coworking place I use", the noun says more than the clause does.
            yield (known if is_idle and len(thing.words) > 1 else []) or sorts.narrowed(
                found, thing, self.ground
            )
            return
        in_role = self._strictly._in_role(thing)
        yield [each for each in in_role if each.score >= SURE]
        if thing.name and _is_someones_role(thing):
            owners = [each for party in thing.roles[0].parties for each in self.party(party.thing)]
            yield anchors.owned(thing, owners, self.ground)
        elif thing.name:
            described = anchors.described(thing, self.things(thing.owner) if thing.owner else [], self.ground)
            yield anchors.instances(described, thing, self.ground) or [
                each for each in described if not _is_a_doer(thing, each)
            ]
        yield in_role
        if thing.name:
            yield self._of_its_kind(thing)
        if self._by_clues:
            yield self._in_role(thing)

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
        by_name = list(self.candidates(condition))
        found = [each for tiers in by_name if (each := self._first(tiers, condition, thing))]
        if not found and condition.role == HOLDER and condition.head in self.ground.lexicon.nouns("WORKS_AS"):
            found = list(filter(None, [self._posts(condition)]))
        if found or not self._by_clues or any(self._is_settled(tiers[0], thing) for tiers in by_name):
            return max(found, key=lambda each: each[0].score, default=[])
        parties = [Known(party, self.party(party.thing)) for party in condition.parties]
        tiers = Clues(condition, parties, thing, self.ground).tiers()
        return self._latest(self._first(tiers, condition, thing), thing)

    def _posts(self, condition: Condition) -> list[Found]:
        """Whoever is our bookkeeper is a bookkeeper."""
        lexicon = self.ground.lexicon
        held = self.ground.step(self.party(condition.parties[0].thing), None, outgoing=False)
        return [
            replace(each, end=Literal(noun))
            for each in eras.in_era(held, condition, self.ground)
            for noun in lexicon.nouns(each.fact.triple.relation)[:1]
            if " of " in noun
            or ("job" in lexicon.kinds(noun.split()[-1]) and each.fact.triple.relation.startswith("HAS_"))
        ]

    def _first(self, tiers: list[list[Found]], condition: Condition, thing: Thing) -> list[Found]:
        if thing.plural or condition.before or condition.after or any(len(tier) > 1 for tier in tiers[:2]):
            sure = [each for tier in tiers for each in tier if each.score >= SURE]
            # "Depends on Gatehouse for auth" has one dependency, and a remark on it.
            named = {each.name for each in sure}
            sure = [each for each in sure if each.fact.properties.get("what") not in named]
            loose = [tier for tier in tiers if tier[0].score < SURE]
            tiers = [sure, *loose]
        for place, tier in enumerate(tiers):
            if found := self._as_asked(self._in_time(tier, condition), thing, condition):
                return found
            if self._is_settled(tier, thing) and not any(
                later[0].score >= SURE for later in tiers[place + 1 :]
            ):
                break
        return []

    def _is_settled(self, tier: list[Found], thing: Thing) -> bool:
        """Whether it is known but over or denied, so that a looser relation would mislead."""
        ground = self.ground
        return any(
            each.score >= SURE and sorts.may_be(each, thing, ground) and not ground.holds(each.fact)
            for each in tier
        )

    def _latest(self, found: list[Found], thing: Thing) -> list[Found]:
        """Loose facts of different times are a list if the last says "also", and rivals if "now"."""
        said = self.ground.said([each.fact for each in found], whole=True)
        if len(set(said.values())) < 2 or len({each.end for each in found}) < 2:
            return found
        last = said[max(found, key=lambda each: eras.start(each.fact)).fact.id]
        if says(last, "adding"):
            return found
        if says(last, "replacing") or says(last, "changing"):
            return [each for each in found if said[each.fact.id] == last]
        return found if thing.plural else []

    def _in_time(self, found: list[Found], condition: Condition) -> list[Found]:
        if landmark := condition.before or condition.after:
            return eras.around(
                found, lambda each: self.is_same(each, landmark), before=bool(condition.before)
            )
        return eras.in_era(found, condition, self.ground)

    def _as_asked(self, found: list[Found], thing: Thing, condition: Condition) -> list[Found]:
        """Those of the right sort. Asked for a city and given a firm, go on to where the firm is."""
        if "street" in thing.kinds or thing.noun in words("regions") | words("settlements"):
            found = [place for each in found for place in self._located(each, thing)]
        found = [
            each
            for each in found
            if sorts.may_be(each, thing, self.ground) and not _echoes(each, thing, condition)
        ]
        is_loose = all(each.score < _EXACT for each in found) and condition.head in words(
            "catch_all_verbs"
        ) | {"own"}
        is_open = condition.head in ("have", "be", "get") or is_loose
        is_a_guess = (
            any(each.score < SURE for each in found)
            and thing.kinds <= {"thing"}
            and condition.role != HOLDER
            and self.ground.paraphrases.is_known(condition.frame(condition.parties[0]))
        )
        if thing.noun and (is_a_guess or (is_open and condition.role in (PATIENT, WHERE))):
            # "What insurance does Dad have?" is not answered by just anything that he has.
            said = self.ground.said([each.fact for each in found[:_MOST_CHECKED]], whole=True)
            shown = [
                each
                for each in found[:_MOST_CHECKED]
                if sorts.is_surely(each, thing, self.ground)
                or mentions(said[each.fact.id], thing.noun)
                or likeness(thing.noun, each.name) > _AKIN
            ]
            return found if shown and thing.plural else shown
        return found

    def _located(self, found: Found, thing: Thing) -> list[Found]:
        ground = self.ground
        if not isinstance(found.end, Entity):
            return [found]
        own = sorts.own_kinds(found.end, ground) | ground.lexicon.kinds(found.name)
        wanted = (
            "street" if "street" in thing.kinds else "country" if thing.noun in words("regions") else None
        )
        is_firm = found.fact.triple.relation in ("WORKS_AT", "MEMBER_OF", "ATTENDS") or "organization" in own
        if wanted in own or not (wanted or is_firm):
            return [found]
        places = [
            each for each in ground.step([found], ["LOCATED_IN"], outgoing=True) if ground.holds(each.fact)
        ]
        return places or ([] if is_firm and found.fact.triple.relation != "LOCATED_IN" else [found])

    def candidates(self, condition: Condition) -> Iterator[list[list[Found]]]:
        """From each party in turn, what it is tied to in this way, at any time: in tiers, best fit first."""
        for party in condition.parties:
            if known := self.party(party.thing):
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
            if fit.score < PLAUSIBLE:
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
        plain = (
            found.name.rpartition("'s ")[2]
            if isinstance(found.end, Entity) and found.end.common
            else found.name
        )
        if names.singular(names.key(plain)) == names.singular(names.key(thing.name)):
            return True
        return any(each.end == found.end for each in self.things(thing))


def _distinct(found: Sequence[Found]) -> list[Found]:
    return list({each.end: each for each in reversed(found)}.values())[::-1]


def _echoes(found: Found, thing: Thing, condition: Condition) -> bool:
    """ "Products" is no answer to "Which products?"."""
    if not isinstance(found.end, Entity) or not found.end.common:
        return False
    asked = " ".join(
        (condition.head, *thing.words, *(word for party in condition.parties for word in party.thing.words))
    )
    return all(mentions(asked, word) for word in names.words(found.name))


def _is_someones_role(thing: Thing) -> bool:
    """True of "the lead at Bugbear", which no entity called "lead" can be."""
    parties = [party.thing for role in thing.roles[:1] for party in role.parties]
    return any(each not in (ME, thing.owner) and each.name not in thing.name for each in parties)


def _is_a_doer(thing: Thing, found: Found) -> bool:
    """Our insurer is not our insurance, nor need it be the firm that has "Insurers" in its name."""
    return (
        thing.noun.endswith(AGENT_ENDINGS)
        and not found.name.endswith((thing.noun, f"{thing.noun}s"))
        and bool(thing.owner or found.name.islower() or "thing" not in thing.kinds)
    )
