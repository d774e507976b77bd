"""Answer yes-or-no questions and "when" questions, which are about a single fact."""

from __future__ import annotations

from dataclasses import replace

from hitherto.graph.local_times import in_speakers_zones
from hitherto.language.lexicon.paraphrase import SURE
from hitherto.language.questions.logical_form import Condition, Era, Query
from hitherto.model.graph import SO, Fact, Sole, Source, Stance
from hitherto.recall.answer.paths import temporal_filter
from hitherto.recall.answer.paths.evaluate import Search
from hitherto.recall.answer.paths.graph_view import Candidate
from hitherto.recall.answer.paths.verify.support import borne_out

Verdict = tuple[str, tuple[Fact, ...]]


def yes_or_no(query: Query, search: Search) -> Verdict | None:
    """A "no" needs proof too: a denial, an ending, or another value where there can be only one."""
    ground = search.ground
    for condition, found in _sure_candidates(query, search):
        same = _matching(found, query, search)
        if holding := temporal_filter.in_era(same, condition, ground):
            return "yes", holding[0].proof
        denied = [each for each in same if each.fact.negated and each.fact.holds_at(ground.moment)]
        ended = [each for each in same if not each.fact.negated and each.fact.ended_by(ground.moment)]
        rivals = [
            each
            for each in found
            if ground.holds(each.fact) and condition.era is Era.PRESENT and _excludes(each, query, search)
        ]
        if against := denied or [each for each in ended if query.candidate or each.end == SO] or rivals:
            return "no", against[-1].proof
    return None


def date(query: Query, search: Search) -> Verdict | None:
    for condition, found in _sure_candidates(query, search):
        same = [each for each in _matching(found, query, search) if not each.fact.negated]
        for each in reversed(borne_out(same, query, search.ground)):
            sources = search.ground.sources([each.fact])[each.fact.id]
            if len({source.properties["when"] for source in sources if "when" in source.properties}) > 1:
                return None  # It happened more than once.
            for source in reversed(sources):
                when = source.properties.get("when") or _first_day(each.fact, source, search)
                if (
                    when
                    and source.stance is Stance.HOLDS
                    and (condition.era is not Era.PRESENT or "when" in source.properties)
                ):
                    return when, each.proof
    return None


def _first_day(fact: Fact, source: Source, search: Search) -> str | None:
    [said] = in_speakers_zones(search.ground.graph, [replace(fact, valid_from=source.valid_from)])
    return said.valid_from.date().isoformat() if said.valid_from else None


def _sure_candidates(query: Query, search: Search) -> list[tuple[Condition, list[Candidate]]]:
    """A looser relation may show that the answer is no: a show that doesn't use haze has none."""
    return [
        (
            condition,
            [
                each
                for tier in tiers
                for each in tier
                if each.score >= SURE or (each.fact.negated and query.candidate)
            ],
        )
        for condition in query.thing.conditions or query.thing.roles
        for tiers in search.candidates(condition)
    ]


def _matching(found: list[Candidate], query: Query, search: Search) -> list[Candidate]:
    return [each for each in found if query.candidate is None or search.is_same(each, query.candidate)]


def _excludes(found: Candidate, query: Query, search: Search) -> bool:
    """Reporting to Evan rules out reporting to Farah. Living in Delhi doesn't rule out living in India."""
    relation = search.ground.lexicon.relation(found.fact.triple.relation)
    is_object = getattr(found.end, "id", None) != search.ground.lookup.survivor(found.fact.triple.subject)
    if (
        query.candidate is None
        or not query.candidate.proper
        or relation.one is not (Sole.OBJECT if is_object else Sole.SUBJECT)
    ):
        return False
    regions = ["country" in search.ground.lexicon.kinds(name) for name in (found.name, query.candidate.name)]
    return regions[0] == regions[1]
