"""The other values that a given fact may replace, correct or stand beside."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from hitherto.graph.entities import EntityLookup
from hitherto.model.claims import Claim
from hitherto.model.graph import Fact, Literal, Sole, Stance, Triple
from hitherto.store.unit_of_work import Tables

_MOST_REMARKS = 3
_MOST_VALUES = 3


def rivals(
    graph: Tables,
    lookup: EntityLookup,
    triple: Triple,
    end: Sole,
    since: datetime,
    *,
    symmetric: bool,
    kept: Collection[str | Literal] = (),
) -> list[Fact]:
    """The facts that have another value at this end, and were not over by `since`."""
    anchor, value = _ends(triple, end)
    if isinstance(anchor, Literal):
        return []
    found = []
    for relation in _both_names(triple.relation):
        places = [Triple(id, relation, id) for id in lookup.with_duplicates([anchor])]
        for side in Sole if symmetric else [end]:
            for fact in graph.facts.contending(side, places, since):
                other = _ends(fact.triple, side)[1]
                other = lookup.survivor(other) if isinstance(other, str) else other
                if other != value and other not in kept and not (fact.negated or fact.ended_by(since)):
                    found.append(fact)
    return found


def corrected_moment(claim: Claim, said_at: datetime) -> datetime:
    """A correction is about the present, unless its own dates put it wholly in the past or the future."""
    if claim.stance is Stance.ENDED:
        return (claim.valid_from or said_at) - timedelta(microseconds=1)
    start = claim.valid_from or said_at
    return start if claim.valid_until else max(start, said_at)


def mistakes(graph: Tables, facts: Iterable[Fact], moment: datetime, said_at: datetime) -> list[Fact]:
    """Those that held at that moment, or else were still to come. Nothing corrects what was said after it."""
    told = [
        fact
        for fact in facts
        if min((each.said_at for each in graph.sources.behind(fact)), default=said_at) <= said_at
    ]
    return [fact for fact in told if fact.holds_at(moment)] or (told if moment >= said_at else [])


def remarks(graph: Tables, lookup: EntityLookup, added: Collection[Fact], at: datetime) -> Iterator[str]:
    """Name the values that still hold beside new ones, since only the caller knows whether they should."""
    new = {fact.id for fact in added}
    places: dict[tuple[str, str], list[Fact]] = {}
    for fact in added:
        places.setdefault((fact.triple.subject, fact.triple.relation), []).append(fact)
    left = _MOST_REMARKS
    for (subject, relation), own in places.items():
        group, most = lookup.with_duplicates([subject]), len(own) + _MOST_VALUES + 1
        others = [fact for fact in graph.facts.some(group, relation, at, most) if fact.id not in new]
        if others and left:
            left -= 1
            stated = lookup.statements(others[:_MOST_VALUES])
            values = ", ".join(f"{each.dst:.80}" for each in stated)
            more = " and more" if len(others) > _MOST_VALUES else ""
            yield f"Still current too: {stated[0].src} --{relation}--> {values}{more}."
        if not left:
            break
    if left < _MOST_REMARKS:
        yield "If the new fact takes its place, give it again with `replace`, or `corrects` for a mistake."


def is_displaced(rival: Triple, triple: Triple, sole: Sole | None) -> bool:
    """Whether the timeline closes the rival by itself."""
    if sole is Sole.SUBJECT:
        return replace(rival, subject=triple.subject) == triple
    return sole is Sole.OBJECT and replace(rival, object=triple.object) == triple


def _ends(triple: Triple, end: Sole) -> tuple[str | Literal, str | Literal]:
    """The end that stays, and the value."""
    return (triple.subject, triple.object) if end is Sole.OBJECT else (triple.object, triple.subject)


def _both_names(relation: str) -> tuple[str, str]:
    """A caller says "status" at one time and "has status" at another."""
    bare = relation.removeprefix("HAS_")
    return bare, f"HAS_{bare}"
