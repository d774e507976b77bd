"""Evaluate a question's logical form on the graph, one step for each nested phrase."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hitherto.language.lexicon.frames import HOLDER
from hitherto.language.lexicon.paraphrase import SURE
from hitherto.language.lexicon.roots import AGENT_ENDINGS
from hitherto.language.lexicon.words import words
from hitherto.language.questions.logical_form import ME, Condition, Thing
from hitherto.language.text import names
from hitherto.model.graph import OF_KIND, Literal
from hitherto.recall.answer.paths import answer_type, entity_linking, temporal_filter
from hitherto.recall.answer.paths.graph_view import Candidate, GraphView
from hitherto.recall.answer.paths.lexical_match import Clues, Known
from hitherto.recall.answer.paths.relation_match import Matcher
from hitherto.recall.answer.paths.selection import Choice

_MOST_CHECKED = 200


class Search:
    def __init__(self, ground: GraphView, *, by_clues: bool = False) -> None:
        self.ground, self._by_clues = ground, by_clues
        self._strictly = Search(ground) if by_clues else self
        self._matcher = Matcher(ground, self.things)
        self._found: dict[Thing, list[Candidate]] = {}

    def things(self, thing: Thing) -> list[Candidate]:
        if thing not in self._found:
            self._found[thing] = _distinct(next(filter(None, self._readings(thing)), []))
        return self._found[thing]

    def candidates(self, condition: Condition) -> Iterator[list[list[Candidate]]]:
        """From each party in turn, what it is tied to in this way, at any time: in tiers, best fit first."""
        for party in condition.parties:
            known = self._party(party.thing)
            if tiers := self._matcher.tiers(known, condition, party) if known else []:
                yield tiers
            elif others := entity_linking.ourselves(party.thing, self.ground):
                sure = [
                    tier for tier in self._matcher.tiers(others, condition, party) if tier[0].score >= SURE
                ]
                yield from filter(None, [sure])

    def is_same(self, found: Candidate, thing: Thing) -> bool:
        plain = found.name.rpartition("'s ")[2] if found.is_common else found.name
        if names.singular(names.key(plain)) == names.singular(names.key(thing.name)):
            return True
        if found.is_common and plain.endswith(f" {thing.name}") and found.fact.triple.relation in OF_KIND:
            return True  # a staff nurse is a nurse
        return any(each.end == found.end for each in self.things(thing))

    def _party(self, thing: Thing) -> list[Candidate]:
        """As `things`. But in "Who prints the catalog?", the catalog is not whoever has to do with it."""
        is_a_role = thing.kinds & {"person", "organization", "location"} or thing.noun.endswith(AGENT_ENDINGS)
        is_someone_else = thing.conditions or is_a_role or thing.noun in words("seats")
        return (self if is_someone_else else self._strictly).things(thing)

    def _readings(self, thing: Thing) -> Iterator[list[Candidate]]:
        if thing.proper:
            yield entity_linking.named(thing, self.ground)
        elif thing.conditions:
            yield self._by_its_noun(thing)
            yield self._by_its_clauses(thing)
        else:
            in_role = self._strictly._in_role(thing)
            yield [each for each in in_role if each.score >= SURE]
            yield self._by_its_words(thing) if thing.name else []
            yield in_role
            yield self._of_its_kind(thing) if thing.name else []
            yield self._in_role(thing) if self._by_clues else []

    def _by_its_noun(self, thing: Thing) -> list[Candidate]:
        """In "the coworking place I use", the noun says more than the clause does."""
        is_idle = all(
            each.head in words("catch_all_verbs") and [party.thing for party in each.parties] == [ME]
            for each in thing.conditions
        )
        if not (is_idle and thing.name and len(thing.words) > 1):
            return []
        return entity_linking.instances(entity_linking.described(thing, [], self.ground), thing, self.ground)

    def _by_its_clauses(self, thing: Thing) -> list[Candidate]:
        found = _all_of([self._meeting(each, thing) for each in thing.conditions])
        if thing.owner or len(found) > 1:  # "my brother who lives in Derby"
            found = _all_of([found, self._in_role(thing)]) or found
        return answer_type.narrowed(found, thing, self.ground)

    def _by_its_words(self, thing: Thing) -> list[Candidate]:
        if _is_someones_role(thing):
            owners = [each for party in thing.roles[0].parties for each in self._party(party.thing)]
            return entity_linking.owned(thing, owners, self.ground)
        described = entity_linking.described(
            thing, self.things(thing.owner) if thing.owner else [], self.ground
        )
        itself = [each for each in described if not _is_a_doer(thing, each)]
        return entity_linking.instances(described, thing, self.ground) or itself

    def _in_role(self, thing: Thing) -> list[Candidate]:
        return next(filter(None, (self._meeting(role, thing) for role in thing.roles)), [])

    def _of_its_kind(self, thing: Thing) -> list[Candidate]:
        """Kuba's academy is the one academy that Kuba has anything to do with."""
        if not thing.roles:
            return []
        ground, role = self.ground, thing.roles[0]
        nearby = ground.step(self.things(role.parties[0].thing), None, outgoing=True)[:_MOST_CHECKED]
        called = [
            each
            for each in temporal_filter.in_era(nearby, role, ground)
            if (relation := each.fact.triple.relation) not in OF_KIND
            and ("person" not in thing.kinds or relation.startswith("HAS"))
            and answer_type.is_called(each, thing.noun, ground)
        ]
        return self._matcher.accounted_for(called, role, role.parties[0], role.rest)

    def _meeting(self, condition: Condition, thing: Thing) -> list[Candidate]:
        """The things of this sort that meet the condition, by the relation that fits it best."""
        choice = Choice(condition, thing, self.ground, self.is_same)
        by_name = list(self.candidates(condition))
        if found := list(filter(None, map(choice.among, by_name))):
            return max(found, key=lambda each: each[0].score)
        if posts := self._posts(condition):
            return posts
        if not self._by_clues or any(choice.is_settled(tiers[0]) for tiers in by_name):
            return []
        parties = [Known(party, self._party(party.thing)) for party in condition.parties]
        return choice.latest_among(Clues(condition, parties, thing, self.ground).tiers())

    def _posts(self, condition: Condition) -> list[Candidate]:
        """Asked for someone's job: whoever is our bookkeeper is a bookkeeper."""
        lexicon = self.ground.lexicon
        if condition.role != HOLDER or condition.head not in lexicon.nouns("WORKS_AS"):
            return []
        held = self.ground.step(self._party(condition.parties[0].thing), None, outgoing=False)
        return [
            replace(each, end=Literal(noun))
            for each in temporal_filter.in_era(held, condition, self.ground)
            if each.fact.triple.relation.startswith("HAS_")
            for noun in lexicon.nouns(each.fact.triple.relation)[:1]
            if " of " in noun or "job" in lexicon.kinds(noun.split()[-1])
        ]


def _all_of(lists: list[list[Candidate]]) -> list[Candidate]:
    first, *rest = lists
    for others in rest:
        proofs = {each.end: each.proof for each in others}
        first = [
            replace(each, proof=(*proofs[each.end], *each.proof)) for each in first if each.end in proofs
        ]
    return first


def _distinct(found: Sequence[Candidate]) -> list[Candidate]:
    return list({each.end: each for each in reversed(found)}.values())[::-1]


def _is_someones_role(thing: Thing) -> bool:
    """True of "the lead at Bugbear", which no entity called "lead" can be."""
    parties = [party.thing for role in thing.roles[:1] for party in role.parties]
    return any(each not in (ME, thing.owner) and each.name not in thing.name for each in parties)


def _is_a_doer(thing: Thing, found: Candidate) -> bool:
    """Our insurer is not our insurance, nor need it be the firm that has "Insurers" in its name."""
    if not thing.noun.endswith(AGENT_ENDINGS) or found.name.endswith((thing.noun, f"{thing.noun}s")):
        return False
    return bool(thing.owner or found.name.islower() or "thing" not in thing.kinds)
