"""Put one fact right, given its id. As with a correction in words, the old fact stays in history."""

from dataclasses import replace

from hitherto.graph.entities import EntityLookup, meant_by, the_one
from hitherto.learn.exact import ExactWriter
from hitherto.learn.revision.revise import state
from hitherto.model.errors import InputError, NotFoundError
from hitherto.model.graph import BOOKKEEPING, ENTITY_LABEL, NAME, Fact, Literal, Source, Stance
from hitherto.model.literals import literal, value_of
from hitherto.store.unit_of_work import Tables

ORIGIN = "correction"


def correct(graph: Tables, id: str, value: str | None, *, changed: bool) -> None:
    """The fact has `changed` just now, or else it never held. `value` is the object that takes its place."""
    fact, now, writer = _correctable(graph, id), graph.transaction.at, ExactWriter(graph, ORIGIN)
    if changed and not fact.holds_at(now):
        raise InputError("That fact doesn't hold now, so it can't end now. Nothing was changed.")
    triple = replace(fact.triple, object=_object(graph, writer, fact, value)) if value else None
    sources = graph.sources.behind(fact)
    if changed:
        writer.close_fact(fact)
    elif sources:
        # It would not withdraw a statement that is dated after it.
        said_at = max(now, *(source.said_at for source in sources))
        wrong = Source(fact.triple, Stance.WRONG, said_at, ORIGIN, valid_from=fact.valid_from)
        state(graph, wrong, exact=True)
    else:
        graph.facts.retract(fact.id)

    start, end = (now, None) if changed else (fact.valid_from, fact.valid_until)
    if triple and sources:
        sole = next((source.sole for source in sources if source.sole), None)
        if start is None and end:  # a past that is known only by its end
            state(graph, Source(triple, Stance.ENDED, now, ORIGIN, sole, end))
        else:
            state(graph, Source(triple, Stance.HOLDS, now, ORIGIN, sole, start, end))
    elif triple:
        writer.add_fact(
            triple, properties=fact.properties, graph=fact.graph, valid_from=start, valid_until=end
        )


def _correctable(graph: Tables, id: str) -> Fact:
    fact = next((each for each in graph.facts.get([id]) if each.triple.relation not in BOOKKEEPING), None)
    if fact is None:
        raise NotFoundError(f"No believed fact has the id {id!r:.80}.")
    if fact.negated:
        raise InputError("That is a denial. State what is true, or forget the denial. Nothing was changed.")
    # Calling a triple wrong withdraws all that was said of it from then on.
    again = (each for each in graph.facts.stating(fact.triple) if not each.negated and each.id != id)
    if fact.valid_until and any(not each.ended_by(fact.valid_until) for each in again):
        raise InputError("That fact held again later. Correct the later one first. Nothing was changed.")
    return fact


def _object(graph: Tables, writer: ExactWriter, fact: Fact, value: str) -> str | Literal:
    """Of the same sort as the old one: a value of its type, or an entity, which is added if it is new."""
    lookup, old = EntityLookup(graph), fact.triple.object
    new: str | Literal
    if isinstance(old, Literal):
        new = replace(old, text=value)
        if isinstance(value_of(new), str) and not isinstance(value_of(old), str):
            new = literal(value)
    elif found := meant_by(lookup, value):
        new, old = the_one(value, found).id, lookup.survivor(old)
    else:
        types = [entity.type for entity in lookup.get([old]).values() if entity.type]
        new = writer.add_node([ENTITY_LABEL, *types], {NAME: value})
    if new == old:
        raise InputError(f"The fact already says {value!r:.80}. Nothing was changed.")
    return new
