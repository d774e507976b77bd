"""Writes that do just what they say: no name is resolved, no rival is revised, and edges may be parallel.

An exact fact has no source until a learned statement bears on it: see `learn.revision.exact_sources`.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from hitherto.graph.entities import EntityLookup
from hitherto.language.text import names
from hitherto.learn import indexing
from hitherto.learn.revision.revise import state
from hitherto.model.errors import InputError, NotFoundError
from hitherto.model.graph import (
    ALIAS,
    CLOSED,
    LABEL,
    NAME,
    WRITTEN_AS,
    Fact,
    Kind,
    Literal,
    Node,
    Source,
    Stance,
    Triple,
    new_id,
)
from hitherto.model.literals import literal, to_json
from hitherto.store.unit_of_work import Tables


class ExactWriter:
    """Writes within one transaction. What it adds holds from `at`, and what it closes held until then.

    A value is a `Literal`, or anything that `model.literals.literal` takes.
    """

    def __init__(self, graph: Tables, origin: str, at: datetime | None = None) -> None:
        self._graph, self._origin = graph, origin
        self._at = at or graph.transaction.at
        self._lookup = EntityLookup(graph)
        self._known: set[str] = set()

    def add_node(
        self,
        labels: Iterable[str] = (),
        properties: Mapping[str, Any] | None = None,
        *,
        iri: str | None = None,
        id: str | None = None,
    ) -> str:
        """Returns the node's id. An IRI or an id that is taken is an error."""
        if iri is not None and self._graph.nodes.with_iris([iri]):
            raise InputError(f"A node already has the IRI {iri!r:.200}. Nothing was changed.")
        if id is not None and self._graph.nodes.get([id]):
            raise InputError(f"A node already has the id {id!r:.60}. Nothing was changed.")
        id = id or new_id()
        self._graph.nodes.add(Node(id, Kind.ENTITY, self._at, iri=iri))
        self._known.add(id)
        # As for a learned entity, its first name and labels serve for any time that is asked about.
        for label in dict.fromkeys(labels):
            self._add(Fact(new_id(), Triple(id, LABEL, Literal(label)), self._origin))
        for name, value in (properties or {}).items():
            if value is not None:
                triple = Triple(id, _checked(name), literal(value))
                self._add(Fact(new_id(), triple, self._origin, valid_from=None if name == NAME else self._at))
        return id

    def add_edge(self, subject: str, relation: str, target: str, **details: Any) -> Fact:
        """The details are those of `add_fact`."""
        return self.add_fact(Triple(subject, relation, target), **details)

    def add_fact(
        self,
        triple: Triple,
        *,
        properties: Mapping[str, Any] | None = None,
        graph: str | None = None,
        negated: bool = False,
        confidence: float = 1.0,
        valid_from: datetime | None = None,
        valid_until: datetime | None = None,
        id: str | None = None,
    ) -> Fact:
        """An edge, or one more value of a property, beside any that are like it."""
        if triple.relation not in (LABEL, ALIAS):
            _checked(triple.relation)
        if triple.relation in (NAME, LABEL, ALIAS) and not isinstance(triple.object, Literal):
            raise InputError(f"`{triple.relation}` takes a value, so it can't be the type of an edge.")
        self._require(triple.nodes)
        start = valid_from or (None if valid_until and valid_until <= self._at else self._at)
        details = to_json(properties or {})
        return self._add(
            Fact(
                id or new_id(), triple, self._origin, negated, confidence, start, valid_until, details, graph
            )
        )

    def set_property(self, node: str, name: str, value: object) -> None:
        """Make this the property's only value. None removes it."""
        wanted = None if value is None else literal(value)
        held = self._values(node, _checked(name))
        kept = next((fact for fact in held if fact.triple.object == wanted), None)
        for fact in held:
            if fact is not kept:
                self.close_fact(fact)
        if wanted and not kept:
            self.add_fact(Triple(node, name, wanted), properties=_written_as(held[0]) if held else None)

    def remove_property(self, node: str, name: str) -> None:
        self.set_property(node, name, None)

    def add_label(self, node: str, label: str) -> None:
        if all(fact.triple.object != Literal(label) for fact in self._values(node, LABEL)):
            self.add_fact(Triple(node, LABEL, Literal(label)))

    def remove_label(self, node: str, label: str) -> None:
        for fact in self._values(node, LABEL):
            if fact.triple.object == Literal(label):
                self.close_fact(fact)

    def set_fact_properties(self, fact: Fact, properties: Mapping[str, Any]) -> None:
        """Give a fact just these properties of its own. The earlier ones stay in what was believed."""
        details = to_json(properties) | _written_as(fact)
        if not self._graph.sources.behind(fact):
            self._follow(fact, replace(fact, properties=details))
        elif fact.properties.keys() <= details.keys() and not fact.negated:
            self._say(fact, Stance.HOLDS, properties=details)
        else:
            # Its sources would bring a removed property back, so an exact fact takes its place.
            self.close_fact(fact)
            self._add(
                replace(fact, id=new_id(), origin=self._origin, valid_from=self._at, properties=details)
            )

    def close_fact(self, fact: Fact) -> None:
        """End the believed version of a fact, and keep it as history."""
        if fact.ended_by(self._at):
            return
        end = max(self._at, fact.valid_from or self._at)
        if not self._graph.sources.behind(fact):
            self._follow(fact, replace(fact, valid_until=end))
        elif fact.negated:
            self._say(fact, Stance.DENIED, valid_from=fact.valid_from, valid_until=end)
        else:
            self._say(fact, Stance.ENDED, valid_from=end)
        if fact.triple.relation in (NAME, ALIAS):
            self._unindex(fact.triple)

    def close_node(self, node: str) -> None:
        """End a node and its facts. It keeps its names, by which `history` and `forget` still find it."""
        self._require([node])
        group, facts = self._lookup.with_duplicates([node]), self._graph.facts
        for fact in {each.id: each for each in facts.leaving(group) + facts.reaching(group)}.values():
            self.close_fact(fact)
        if not self._values(node, CLOSED):
            self._add(Fact(new_id(), Triple(node, CLOSED, literal(True)), self._origin, valid_from=self._at))

    def _values(self, node: str, relation: str) -> list[Fact]:
        self._require([node])
        # A survivor goes by its own name alone, but has its duplicates' labels and properties.
        group = [node] if relation == NAME else self._lookup.with_duplicates([node])
        return [
            fact
            for fact in self._graph.facts.leaving(group, [relation])
            if isinstance(fact.triple.object, Literal) and not fact.negated and not fact.ended_by(self._at)
        ]

    def _require(self, nodes: Collection[str]) -> None:
        if unknown := set(nodes) - self._known:
            if missing := unknown - self._graph.nodes.get(unknown).keys():
                raise NotFoundError(f"No node has the id {min(missing)!r:.60}. Nothing was changed.")
            self._known |= unknown

    def _add(self, fact: Fact) -> Fact:
        triple = fact.triple
        if triple.relation in (NAME, ALIAS) and isinstance(triple.object, Literal):
            indexing.add_name(self._graph, triple.subject, triple.object.text)
        return self._graph.facts.add(fact)

    def _unindex(self, triple: Triple) -> None:
        left = self._values(triple.subject, NAME) + self._values(triple.subject, ALIAS)
        if (key := _key(triple)) not in (_key(fact.triple) for fact in left):
            self._graph.names.remove(triple.subject, key)

    def _follow(self, fact: Fact, successor: Fact) -> None:
        self._graph.facts.retract(fact.id)
        self._graph.facts.add(successor)

    def _say(self, fact: Fact, stance: Stance, **rest: Any) -> None:
        """A learned fact is worked out from its sources, so only another source can change it for good."""
        said_at = max(self._at, *(source.said_at for source in self._graph.sources.behind(fact)))
        source = Source(fact.triple, stance, said_at, self._origin, confidence=fact.confidence, **rest)
        state(self._graph, source, exact=True)


def _checked(relation: str) -> str:
    if not relation.strip() or relation.startswith("@"):
        raise InputError(
            f"A property or relation can't be called {relation!r:.60}: empty, or starting with @."
        )
    return relation


def _written_as(fact: Fact) -> dict[str, Any]:
    """A triple that came as RDF keeps its predicate, whoever changes its value or its properties."""
    return {WRITTEN_AS: fact.properties[WRITTEN_AS]} if WRITTEN_AS in fact.properties else {}


def _key(triple: Triple) -> str:
    return names.key(triple.object.text if isinstance(triple.object, Literal) else triple.object)
