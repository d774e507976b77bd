"""Uniqueness constraints. They are kept in the store, and checked there before an exact write commits."""

import json
from collections.abc import Collection, Hashable, Iterable
from dataclasses import astuple

from hitherto.graph.entities import EntityLookup
from hitherto.model.constraints import Constraint
from hitherto.model.errors import QueryError
from hitherto.model.graph import LABEL, Kind, Literal, Triple
from hitherto.model.literals import literal
from hitherto.query.cypher.elements import Vertex
from hitherto.query.cypher.projection import Reader
from hitherto.store.unit_of_work import Tables

_SETTING = "constraints"


def constraints(graph: Tables) -> list[Constraint]:
    kept = json.loads(graph.settings.get(_SETTING) or "[]")
    return [Constraint(name, label, tuple(keys)) for name, label, keys in kept]


def add(graph: Tables, constraint: Constraint, *, if_absent: bool) -> bool:
    """Whether it was added. The graph must already keep it."""
    kept = constraints(graph)
    for each in kept:
        if each.name == constraint.name or (each.label, each.keys) == (constraint.label, constraint.keys):
            if if_absent:
                return False
            raise QueryError(f"The constraint `{each.name}` is already there. Add IF NOT EXISTS.")
    _check(constraint, _entities(graph, graph.scans.ids(Kind.ENTITY)))
    _keep(graph, [*kept, constraint])
    return True


def drop(graph: Tables, name: str, *, if_present: bool) -> bool:
    kept = constraints(graph)
    if found := any(each.name == name for each in kept):
        _keep(graph, (each for each in kept if each.name != name))
    elif not if_present:
        raise QueryError(f"No constraint is called `{name:.60}`. SHOW CONSTRAINTS lists them.")
    return found


def enforce(graph: Tables) -> None:
    """Call this last in a write. It raises if the write has given an entity the values of another."""
    if not (kept := constraints(graph)):
        return
    facts = graph.scans.versions(graph.transaction.logged("facts"))
    for constraint in kept:
        bearing = (fact.triple for fact in facts if _bears_on(constraint, fact.triple))
        written = [
            each for each in _entities(graph, {t.subject for t in bearing}) if _values(constraint, each)
        ]
        key = constraint.keys[0]
        rivals = graph.facts.having(
            key, {text for each in written for text in _spellings(each.properties[key])}
        )
        everyone = _entities(graph, rivals | {each.id for each in written})
        _check(constraint, everyone, only={_values(constraint, each) for each in written})


def _bears_on(constraint: Constraint, triple: Triple) -> bool:
    return triple.relation in constraint.keys or (triple.relation, triple.object) == (
        LABEL,
        Literal(constraint.label),
    )


def _check(
    constraint: Constraint, vertices: Iterable[Vertex], only: Collection[Hashable] | None = None
) -> None:
    seen = set()
    for vertex in vertices:
        if (values := _values(constraint, vertex)) in seen and (only is None or values in only):
            shared = ", ".join(f"{key}: {vertex.properties[key]!r:.80}" for key in constraint.keys)
            raise QueryError(
                f"Two nodes would be (:{constraint.label} {{{shared}}}), against the constraint "
                f"`{constraint.name}`. MERGE finds the one that is there. Nothing was changed."
            )
        if values:
            seen.add(values)


def _values(constraint: Constraint, vertex: Vertex) -> tuple[Literal, ...] | None:
    if constraint.label not in vertex.labels or not vertex.properties.keys() >= set(constraint.keys):
        return None
    return tuple(literal(_whole(vertex.properties[key])) for key in constraint.keys)


def _whole(value: object) -> object:
    """1.0 is the same value as 1."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _spellings(value: object) -> set[str]:
    whole = _whole(value)
    return {literal(each).text for each in (value, whole, float(whole) if type(whole) is int else value)}


def _entities(graph: Tables, ids: Iterable[str]) -> list[Vertex]:
    nodes = graph.nodes.get(set(map(EntityLookup(graph).survivor, ids)))
    entities = {id: node for id, node in nodes.items() if node.kind is Kind.ENTITY}
    return list(filter(None, Reader(graph).vertices(entities).values()))


def _keep(graph: Tables, kept: Iterable[Constraint]) -> None:
    graph.settings.set(_SETTING, json.dumps([astuple(each) for each in kept]))
