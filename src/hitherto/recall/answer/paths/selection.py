"""Select the answers from the facts that match a condition."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from hitherto.language.lexicon.frames import HOLDER, PATIENT, WHERE
from hitherto.language.lexicon.paraphrase import SURE
from hitherto.language.lexicon.similarity import likeness, mentions
from hitherto.language.lexicon.words import says, words
from hitherto.language.questions.logical_form import Condition, Thing
from hitherto.language.text import names
from hitherto.model.graph import Entity
from hitherto.recall.answer.paths import answer_type, temporal_filter
from hitherto.recall.answer.paths.graph_view import Candidate, GraphView

_EXACT = 0.95
_AKIN = 0.38
_MOST_CHECKED = 200


@dataclass(frozen=True, slots=True)
class Choice:
    condition: Condition
    thing: Thing
    ground: GraphView
    is_same: Callable[[Candidate, Thing], bool]

    def among(self, tiers: list[list[Candidate]]) -> list[Candidate]:
        """From the best tier that has any of the right time and sort."""
        wants_several = self.thing.plural or self.condition.before or self.condition.after
        if wants_several or any(len(tier) > 1 for tier in tiers[:2]):
            tiers = _with_the_sure_as_one(tiers)
        for place, tier in enumerate(tiers):
            if found := self._as_asked(self._in_time(tier)):
                return found
            if self.is_settled(tier) and not any(later[0].score >= SURE for later in tiers[place + 1 :]):
                break
        return []

    def latest_among(self, tiers: list[list[Candidate]]) -> list[Candidate]:
        """Loose facts of different times are a list if the last says "also", and rivals if "now"."""
        found = self.among(tiers)
        said = self.ground.said([each.fact for each in found], whole=True)
        if len(set(said.values())) < 2 or len({each.end for each in found}) < 2:
            return found
        last = said[max(found, key=lambda each: temporal_filter.start(each.fact)).fact.id]
        if says(last, "adding"):
            return found
        if says(last, "replacing") or says(last, "changing"):
            return [each for each in found if said[each.fact.id] == last]
        return found if self.thing.plural else []

    def is_settled(self, tier: list[Candidate]) -> bool:
        """Whether it is known but over or denied, so that a looser relation would mislead."""
        known = [
            each for each in tier if each.score >= SURE and answer_type.may_be(each, self.thing, self.ground)
        ]
        return any(not self.ground.holds(each.fact) for each in known)

    def _in_time(self, found: list[Candidate]) -> list[Candidate]:
        condition = self.condition
        if landmark := condition.before or condition.after:
            return temporal_filter.around(
                found, lambda each: self.is_same(each, landmark), before=bool(condition.before)
            )
        return temporal_filter.in_era(found, condition, self.ground)

    def _as_asked(self, found: list[Candidate]) -> list[Candidate]:
        thing = self.thing
        if "street" in thing.kinds or thing.noun in words("regions") | words("settlements"):
            found = [place for each in found for place in self._located(each)]
        found = [
            each for each in found if answer_type.may_be(each, thing, self.ground) and not self._echoes(each)
        ]
        if not (thing.noun and self._is_too_wide(found)):
            return found
        shown = self._shown_to_be_one(found[:_MOST_CHECKED])
        return found if shown and thing.plural else shown

    def _is_too_wide(self, found: list[Candidate]) -> bool:
        """ "What insurance does Dad have?" is not answered by just anything that he has."""
        condition = self.condition
        is_loose = all(each.score < _EXACT for each in found) and condition.head in {
            *words("catch_all_verbs"),
            "own",
        }
        if condition.role in (PATIENT, WHERE) and (is_loose or condition.head in ("have", "be", "get")):
            return True
        is_a_guess = any(each.score < SURE for each in found) and condition.role != HOLDER
        is_listed = self.ground.paraphrases.is_known(condition.frame(condition.parties[0]))
        return is_a_guess and is_listed and self.thing.kinds <= {"thing"}

    def _shown_to_be_one(self, found: list[Candidate]) -> list[Candidate]:
        said, noun = self.ground.said([each.fact for each in found], whole=True), self.thing.noun
        return [
            each
            for each in found
            if answer_type.is_surely(each, self.thing, self.ground)
            or (mentions(said[each.fact.id], noun) and (self.thing.plural or not each.is_common))
            or max(likeness(asked, each.name) for asked in (noun, " ".join(self.thing.words) or noun)) > _AKIN
        ]

    def _located(self, found: Candidate) -> list[Candidate]:
        """Asked for a city and given a firm, go on to where the firm is."""
        ground, thing = self.ground, self.thing
        if not isinstance(found.end, Entity):
            return [found]
        own, relation = (
            answer_type.own_kinds(found.end, ground) | ground.lexicon.kinds(found.name),
            found.fact.triple.relation,
        )
        wanted = "country" if thing.noun in words("regions") else "street" if "street" in thing.kinds else ""
        is_firm = relation in ("WORKS_AT", "MEMBER_OF", "ATTENDS") or "organization" in own
        if wanted in own or not (wanted or is_firm):
            return [found]
        places = [
            each for each in ground.step([found], ["LOCATED_IN"], outgoing=True) if ground.holds(each.fact)
        ]
        return places or ([] if is_firm and relation != "LOCATED_IN" else [found])

    def _echoes(self, found: Candidate) -> bool:
        """The word "products" is no answer to "Which products?"."""
        if not found.is_common:
            return False
        parties = [word for party in self.condition.parties for word in party.thing.words]
        asked = " ".join((self.condition.head, *self.thing.words, *parties))
        return all(mentions(asked, word) for word in names.words(found.name))


def _with_the_sure_as_one(tiers: list[list[Candidate]]) -> list[list[Candidate]]:
    sure = [each for tier in tiers for each in tier if each.score >= SURE]
    named = {each.name for each in sure}
    # "Depends on Gatehouse for auth" has one dependency, and a remark on it.
    sure = [each for each in sure if str(each.fact.properties.get("what")) not in named]
    return [sure, *(tier for tier in tiers if tier[0].score < SURE)]
