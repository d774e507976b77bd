"""Read the memory's own vocabulary back: a fact's annotations, and the messages and traces of an export.

Only what is put wholly in that vocabulary, outside users' named graphs, is read. All else is plain RDF.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import pyoxigraph as ox

from hitherto.model.errors import InputError
from hitherto.model.graph import Kind, Node
from hitherto.model.literals import to_json
from hitherto.model.time import moment, zoned
from hitherto.query.sparql import terms
from hitherto.query.sparql.vocabulary import (
    FACT,
    HI,
    HISTORY,
    KINDS,
    PROV,
    RDF,
    REL,
    SCHEMA,
    SESSION,
    name_in,
    node_id,
)

_TYPE, _CONFIDENCE = f"{RDF}type", f"{HI}confidence"
_PARTS = [f"{RDF}{part}" for part in ("subject", "predicate", "object")]
_DETAILS = {_CONFIDENCE, f"{HI}validFrom", f"{HI}validUntil", f"{HI}denies"}
_OF_A_FACT = {_TYPE, f"{RDF}reifies", *_PARTS, *_DETAILS, f"{HI}graph"}
_OF_A_FACT |= {f"{PROV}generatedAtTime", f"{PROV}wasDerivedFrom"}
_OF_A_NODE = {_TYPE, f"{HI}speaker", f"{HI}role", f"{HI}session"}
_OF_A_NODE |= {SCHEMA + term for term in ("text", "dateCreated", "identifier", "isPartOf", "mentions")}
_KIND_OF: dict[terms.Term, Kind] = {ox.NamedNode(iri): kind for kind, iri in KINDS.items()}
_STATEMENT, _DENIAL = ox.NamedNode(f"{RDF}Statement"), ox.NamedNode(f"{HI}Denial")


@dataclass(frozen=True, slots=True)
class Annotated:
    quad: ox.Quad
    id: str | None
    details: dict[str, Any]
    """The arguments of `ExactWriter.add_fact`."""
    messages: list[str]
    foreign: bool
    """It is the past of a user's own triple."""


@dataclass(slots=True)
class Reading:
    plain: list[ox.Quad] = field(default_factory=list)
    facts: list[Annotated] = field(default_factory=list)
    nodes: list[tuple[Node, list[str]]] = field(default_factory=list)
    """Each with the IRIs of what it mentions."""
    confidences: dict[str, float] = field(default_factory=dict)
    """For facts that the memory already has."""


class _About:
    """All that a batch says of one subject."""

    def __init__(self, name: str, quads: list[ox.Quad]) -> None:
        self.name, self.quads = name, quads
        self.values: dict[str, list[terms.Term]] = {}
        for quad in quads:
            self.values.setdefault(quad.predicate.value, []).append(quad.object)

    def text(self, predicate: str) -> str | None:
        return next(iter(self.texts(predicate)), None)

    def texts(self, predicate: str) -> list[str]:
        found = self.values.get(predicate, ())
        return [each.value if isinstance(each, ox.Literal) else str(terms.plain(each)) for each in found]

    def time(self, predicate: str) -> datetime | None:
        text = self.text(predicate)
        return None if text is None else moment(text, predicate.replace(HI, "hi:"))

    def properties(self) -> dict[str, Any]:
        named = ((name_in(REL, predicate), found[0]) for predicate, found in self.values.items())
        return {name: to_json(terms.plain(value)) for name, value in named if name}

    def beyond(self, known: set[str]) -> list[ox.Quad]:
        def is_property(quad: ox.Quad) -> bool:
            return bool(name_in(REL, quad.predicate.value)) and isinstance(quad.object, ox.Literal)

        return [quad for quad in self.quads if quad.predicate.value not in known and not is_property(quad)]


def read(quads: Iterable[ox.Quad]) -> Reading:
    listed = list(dict.fromkeys(quads))
    asserted, reading = set(listed), Reading()
    understood: set[ox.Quad] = set()
    for about in _by_subject(listed):
        if fact := _fact(about, asserted):
            reading.facts.append(fact)
            understood.update(set(about.quads).difference(about.beyond(_OF_A_FACT)), [fact.quad])
        elif node := _node(about):
            reading.nodes.append((node, about.texts(f"{SCHEMA}mentions")))
            understood.update(set(about.quads).difference(about.beyond(_OF_A_NODE)))
        elif (id := name_in(FACT, about.name)) and _CONFIDENCE in about.values:
            reading.confidences[id] = _confidence(about)
            understood.update(quad for quad in about.quads if quad.predicate.value == _CONFIDENCE)
    # A session's graph is worked out from its messages and their facts.
    told = {fact.quad.triple for fact in reading.facts}
    reading.plain = [
        quad for quad in listed if quad not in understood and not (_in_session(quad) and quad.triple in told)
    ]
    for quad in reading.plain:
        _refuse_if_reserved(quad)
    return reading


def _by_subject(quads: list[ox.Quad]) -> Iterator[_About]:
    grouped = defaultdict(list)
    for quad in quads:
        if _is_ours(quad):
            grouped[terms.subject_of(quad)].append(quad)
    return (_About(subject, listed) for subject, listed in grouped.items())


def _fact(about: _About, asserted: set[ox.Quad]) -> Annotated | None:
    id, types = name_in(FACT, about.name), about.values.get(_TYPE, [])
    if _DETAILS.isdisjoint(about.values) or not (triple := _reified(about)):
        return None
    negated = f"{HI}denies" in about.values or _DENIAL in types
    graph = next(iter(about.values.get(f"{HI}graph", ())), None)
    home = graph if isinstance(graph, ox.NamedNode | ox.BlankNode) else None
    quad = ox.Quad(triple.subject, triple.predicate, triple.object, home)
    if not id:
        all_ours = not about.beyond(_OF_A_FACT) and {_STATEMENT, _DENIAL}.issuperset(types)
        # A triple that is merely spoken of must not become true.
        meant = negated or quad in asserted or f"{HI}validUntil" in about.values
        if not (about.name.startswith(terms.BLANK) and all_ours and meant):
            return None
    start, end = about.time(f"{HI}validFrom"), about.time(f"{HI}validUntil")
    if start and end and end < start:
        raise InputError("hi:validUntil is before hi:validFrom.")
    details = {
        "negated": negated,
        "valid_from": start,
        "valid_until": end,
        "properties": about.properties(),
        "confidence": _confidence(about),
    }
    messages = list(filter(None, map(node_id, about.texts(f"{PROV}wasDerivedFrom"))))
    return Annotated(quad, id, details, messages, about.quads[0].graph_name == ox.NamedNode(HISTORY))


def _reified(about: _About) -> ox.Triple | None:
    match about.values.get(f"{RDF}reifies", []) + about.values.get(f"{HI}denies", []):
        case [ox.Triple() as triple]:
            return triple
    match [about.values.get(part) for part in _PARTS]:
        case [[ox.NamedNode() | ox.BlankNode() as subject], [ox.NamedNode() as predicate], [target]]:
            return ox.Triple(subject, predicate, target)
    return None


def _confidence(about: _About) -> float:
    match [terms.plain(each) for each in about.values.get(_CONFIDENCE, [ox.Literal(1)])]:
        case [int() | float() as number] if 0 <= number <= 1:
            return float(number)
    raise InputError("hi:confidence takes one number from 0 to 1.")


def _node(about: _About) -> Node | None:
    kind = next((_KIND_OF[each] for each in about.values.get(_TYPE, ()) if each in _KIND_OF), None)
    id = name_in(SESSION, about.name) if kind is Kind.SESSION else node_id(about.name)
    if not (kind and id and (at := about.text(f"{SCHEMA}dateCreated"))):
        return None
    return Node(
        id,
        kind,
        zoned(at, f"{SCHEMA}dateCreated"),
        text=about.text(f"{SCHEMA}text"),
        session=id if kind is Kind.SESSION else name_in(SESSION, about.text(f"{HI}session") or ""),
        speaker=about.text(f"{HI}speaker"),
        role=about.text(f"{HI}role"),
        parent=node_id(about.text(f"{SCHEMA}isPartOf") or ""),
        metadata=about.properties(),
    )


def _is_ours(quad: ox.Quad) -> bool:
    return isinstance(quad.graph_name, ox.DefaultGraph) or quad.graph_name.value == HISTORY


def _in_session(quad: ox.Quad) -> bool:
    return isinstance(quad.graph_name, ox.NamedNode) and quad.graph_name.value.startswith(SESSION)


def _refuse_if_reserved(quad: ox.Quad) -> None:
    if _in_session(quad) or quad.graph_name == ox.NamedNode(HISTORY):
        raise InputError(
            f"The graph {quad.graph_name} is the memory's own record, so it can't be written to. "
            "Use the default graph or one of your own, or `remember` with a session."
        )
    if _is_ours(quad) and quad.predicate.value in _OF_A_FACT and terms.subject_of(quad).startswith(FACT):
        raise InputError(
            "Of a fact's annotations only hi:confidence can be changed. Delete the triple and insert it anew."
        )
