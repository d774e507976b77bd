"""Reduce candidates to what the kind of question wants: its values, and the facts that prove them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from hitherto.language.lexicon.phrases import spaced
from hitherto.language.questions.logical_form import Query, Wants
from hitherto.language.text import names
from hitherto.model.graph import Fact
from hitherto.recall.answer.paths import yes_no
from hitherto.recall.answer.paths.evaluate import Search
from hitherto.recall.answer.paths.graph_view import Candidate
from hitherto.recall.answer.paths.verify.support import borne_out

_PROFILE_FACTS = 30


@dataclass(frozen=True, slots=True)
class Outcome:
    values: list[str]
    facts: list[Fact]
    found: Sequence[Candidate] = ()
    """The things that the values name or count."""


def outcome(query: Query, search: Search) -> Outcome | None:
    match query.wants:
        case Wants.THINGS | Wants.COUNT:
            found = [each for each in search.things(query.thing) if each.proof and not _is_asked(each, query)]
            if query.wants is Wants.COUNT and any(each.is_from_chat for each in found):
                return None  # A sample can't be counted.
            is_a_number = len(found) == 1 and found[0].name[0].isdigit()  # "The hall seats 420."
            counted = query.wants is Wants.COUNT and not is_a_number
            return listed(borne_out(found, query, search.ground), counted=counted)
        case Wants.YES_OR_NO | Wants.DATE:
            verdict = (yes_no.date if query.wants is Wants.DATE else yes_no.yes_or_no)(query, search)
            return Outcome([verdict[0]], list(verdict[1])) if verdict else None
        case Wants.PROFILE:
            return _profile(query, search)


def _is_asked(found: Candidate, query: Query) -> bool:
    """The question's own words are no answer to it."""
    is_given = any(
        party.thing.proper and party.thing.name == found.name
        for each in query.thing.conditions
        for party in each.parties
    )
    return (
        is_given
        or found.name == query.thing.name
        or (found.is_common and set(names.words(found.name)) <= set(names.words(query.words)))
    )


def listed(found: Sequence[Candidate], *, counted: bool = False) -> Outcome | None:
    values = [str(len(found))] if counted else [each.name for each in found]
    return Outcome(values, [fact for each in found for fact in each.proof], found) if found else None


def _profile(query: Query, search: Search) -> Outcome | None:
    """What holds of someone now, a line for each fact: the lexicon's relations first, and then the newest."""
    ground, known = search.ground, search.things(query.thing)
    nearby = [*ground.step(known, None, outgoing=True), *ground.step(known, None, outgoing=False)]
    facts = [
        each.fact
        for each in reversed(nearby)
        if not each.fact.ended_by(ground.moment)
        and (each.fact.begun_by(ground.moment) or not ground.view.as_of)
    ]
    facts.sort(key=lambda fact: fact.triple.relation not in ground.lexicon.relations)
    del facts[_PROFILE_FACTS:]
    lines = [
        f"{each.src} {'not ' if each.negated else ''}{spaced(each.rel)} {each.dst}"
        for each in ground.lookup.statements(facts)
    ]
    return Outcome(lines, facts) if facts else None
