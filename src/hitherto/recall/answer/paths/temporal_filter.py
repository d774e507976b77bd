"""Keep the facts that fit a question's tense and dates."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from hitherto.graph.local_times import in_speakers_zones
from hitherto.language.questions.logical_form import Condition, Era
from hitherto.model.graph import Fact
from hitherto.model.time import Period
from hitherto.recall.answer.paths.graph_view import Candidate, GraphView

_DAWN = datetime.min.replace(tzinfo=UTC)


def in_era(found: Sequence[Candidate], condition: Condition, ground: GraphView) -> list[Candidate]:
    found = [each for each in found if each.fact.negated == condition.negated]
    moment = ground.moment
    if condition.period:
        said = zip(found, in_speakers_zones(ground.graph, [each.fact for each in found]), strict=True)
        return [each for each, fact in said if _falls_in(fact, condition.period, ground)]
    holding = [each for each in found if each.fact.holds_at(moment)]
    still = {each.end for each in holding}
    over = [each for each in found if each.fact.ended_by(moment) and each.end not in still]
    ahead = [each for each in found if not each.fact.begun_by(moment) and ground.view.as_of is None]
    match condition.era:
        case Era.FORMER:
            return over
        case Era.FUTURE:
            return ahead or holding
        case Era.PAST if ground.view.as_of is None:
            # "Where did I live?" is about a home that I left, but "Where did I move?" is about this one.
            is_state = any(not _is_event(each.fact, ground) for each in found) and not _begins(
                condition, ground
            )
            return (_last(over) if is_state and holding else []) or holding or over
    return holding or [each for each in ahead if _is_event(each.fact, ground)]


def around(
    found: Sequence[Candidate], is_landmark: Callable[[Candidate], bool], *, before: bool
) -> list[Candidate]:
    """What held just before, or just after, the landmark. Its proof ends with the landmark's fact."""
    found = [each for each in found if not each.fact.negated]
    landmark = max(filter(is_landmark, found), key=lambda each: start(each.fact), default=None)
    if landmark is None:
        return []
    others = [each for each in found if each.end != landmark.end]
    if before:
        ended = [
            each for each in others if each.fact.valid_until and start(each.fact) <= start(landmark.fact)
        ]
        chosen = _last(ended)
    else:
        later = [each for each in others if start(each.fact) > start(landmark.fact)]
        chosen = sorted(later, key=lambda each: start(each.fact))[:1]
    return [Candidate(each.end, (*each.proof[:-1], landmark.fact, each.fact), each.score) for each in chosen]


def _last(ended: Sequence[Candidate]) -> list[Candidate]:
    last = max((each.fact.valid_until or _DAWN for each in ended), default=None)
    return [each for each in ended if each.fact.valid_until == last]


def start(fact: Fact) -> datetime:
    return fact.valid_from or _DAWN


def _falls_in(fact: Fact, period: Period, ground: GraphView) -> bool:
    """By the calendar: the speaker's March is the asker's, though their zones begin it hours apart."""
    first, last, begins = map(_on_the_clock, (period.start, period.end, start(fact)))
    if _is_event(fact, ground) and "when" in fact.properties:
        return first <= begins < last
    return begins < last and not (fact.valid_until and _on_the_clock(fact.valid_until) <= first)


def _on_the_clock(moment: datetime) -> datetime:
    return moment.replace(tzinfo=UTC)


def _is_event(fact: Fact, ground: GraphView) -> bool:
    relation = ground.lexicon.relations.get(fact.triple.relation)
    return relation.lasting if relation else not fact.triple.relation.startswith(("HAS_", "IS_"))


def _begins(condition: Condition, ground: GraphView) -> bool:
    return ground.lexicon.begins(condition.head)
