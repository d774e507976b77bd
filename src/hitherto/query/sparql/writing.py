"""Turn quads into facts. The writes are exact: no name is resolved, and nothing is replaced."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

import pyoxigraph as ox

from hitherto.graph.entities import EntityLookup
from hitherto.language.text.segments import sentences
from hitherto.language.text.terms import content_terms
from hitherto.learn import searchable_nodes
from hitherto.learn.exact import ExactWriter
from hitherto.learn.revision.feedback import feedback
from hitherto.model.claims import USER
from hitherto.model.errors import InputError
from hitherto.model.graph import (
    ALIAS,
    CLOSED,
    LABEL,
    NAME,
    SAME_AS,
    SELF,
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
from hitherto.query.sparql import terms, vocabulary
from hitherto.query.sparql.annotations import Annotated, Reading
from hitherto.query.sparql.vocabulary import ANNOTATED, AS_WRITTEN, IMPLIED, OWL, RDF, SESSION
from hitherto.store.unit_of_work import Tables

# In bytes: an IRI, or two names, must fit in one entry of a PostgreSQL index.
LONGEST_IRI = 2000
_LONGEST_NAME = 1000


class QuadWriter:
    """Writes within one transaction."""

    def __init__(self, graph: Tables) -> None:
        self._graph = graph
        self._writers = {origin: ExactWriter(graph, origin) for origin in (AS_WRITTEN, ANNOTATED)}
        self._exact = self._writers[AS_WRITTEN]
        self._ids: dict[str, str] = {}
        self._present: set[str] = set()
        self._unnamed: dict[str, str] = {}
        """The name for each of these nodes, should no triple give it one."""
        self.added: dict[tuple[ox.Quad, str | None], Fact] = {}
        """By the quad, and the id that came with it."""
        self.counts: Counter[str] = Counter()
        """Under the names that an import reports."""

    def existing(self, quads: Iterable[ox.Quad]) -> set[str]:
        """The nodes that the quads' subjects already stand for."""
        return set(filter(None, map(self._existing, {terms.subject_of(quad) for quad in quads})))

    def close(self, ids: Collection[str]) -> None:
        # Not `facts.get`, which leaves out names, labels and merges.
        for fact in (each for each in self._graph.scans.versions(ids) if each.retracted_at is None):
            if fact.triple.relation == SAME_AS:
                self._graph.facts.retract(fact.id)  # as `unmerge` does: a merge has no valid time
            else:
                self._exact.close_fact(fact)

    def write(self, reading: Reading) -> None:
        for node, _ in sorted(reading.nodes, key=lambda each: (each[0].kind is not Kind.SESSION, each[0].at)):
            self._restore(node)
        for node, mentioned in reading.nodes:
            if mentioned:
                self._graph.mentions.add(node.id, [self._node(iri) for iri in mentioned])
        facts = [*(Annotated(quad, None, {}, [], True) for quad in reading.plain), *reading.facts]
        # Whether owl:sameAs merges depends on names, so it comes last.
        for fact in sorted(facts, key=lambda fact: fact.quad.predicate.value == f"{OWL}sameAs"):
            self._add(fact)
        for id, confidence in reading.confidences.items():
            feedback(self._graph, id, confidence)
        self._name_the_nameless()

    def _add(self, given: Annotated) -> None:
        quad = given.quad
        _refuse_nul(quad)
        triple, written_as = self._triple(quad)
        if not given.details.get("valid_until"):
            for id in set(triple.nodes) - self._present:
                self._revive(id)
            self._present.update(triple.nodes)
        if triple.relation == NAME:
            self._drop_implied_name(triple.subject)
        graph = None if isinstance(quad.graph_name, ox.DefaultGraph) else terms.name_of(quad.graph_name)
        details = {**given.details, "graph": graph, "id": given.id}
        details["properties"] = given.details.get("properties", {}) | (
            {WRITTEN_AS: written_as} if written_as else {}
        )
        if quad.predicate.value == f"{OWL}sameAs" and not given.details and self._can_merge(triple):
            fact = self._graph.facts.add(
                Fact(new_id(), replace(triple, relation=SAME_AS), AS_WRITTEN, graph=graph)
            )
        else:
            fact = self._writers[AS_WRITTEN if given.foreign else ANNOTATED].add_fact(triple, **details)
        for source in _sources(fact, self._graph.nodes.get(given.messages).values()):
            self._graph.sources.add(source)
        self.added[quad, given.id] = fact
        self.counts.update(facts=1, edges=isinstance(triple.object, str))

    def _triple(self, quad: ox.Quad) -> tuple[Triple, str | None]:
        """The triple, and the IRI that it must remember because its relation or label won't give it back."""
        subject, predicate, target = self._node(terms.subject_of(quad)), quad.predicate.value, quad.object
        if predicate == f"{RDF}type" and isinstance(target, ox.NamedNode):
            label = vocabulary.label_of(target.value)
            given_back = vocabulary.class_of(label) == target.value
            return Triple(subject, LABEL, Literal(label)), None if given_back else target.value
        end: str | Literal
        if isinstance(target, ox.NamedNode | ox.BlankNode) and len(target.value.encode()) <= LONGEST_IRI:
            end = self._node(terms.name_of(target))
        else:
            end = terms.literal_of(target)
        relation = vocabulary.relation_of(predicate, edge=isinstance(end, str))
        if relation in (NAME, ALIAS) and not (isinstance(target, ox.Literal) and _is_a_name(target.value)):
            relation = "title"
        return Triple(subject, relation, end), None if vocabulary.predicate_of(
            relation
        ) == predicate else predicate

    def _node(self, iri: str) -> str:
        if iri not in self._ids:
            self._ids[iri] = self._existing(iri) or self._add_node(iri)
        return self._ids[iri]

    def _existing(self, iri: str) -> str | None:
        nodes = self._graph.nodes
        if (id := vocabulary.node_id(iri)) and (node := nodes.get([id]).get(id)) and not node.iri:
            return id
        if (name := vocabulary.name_in(SESSION, iri)) and (session := nodes.session(name)):
            return session.id
        return nodes.with_iris([iri]).get(iri)

    def _add_node(self, iri: str) -> str:
        if len(iri.encode()) > LONGEST_IRI:
            raise InputError(f"The subject {iri!r:.80}… takes more than {LONGEST_IRI:,} bytes.")
        own = vocabulary.node_id(iri)
        if own and not self._graph.nodes.get([own]):
            id = self._exact.add_node(id=own)
        else:
            id = self._exact.add_node(iri=iri)
        self._present.add(id)
        self._unnamed[id] = USER.name if id == SELF else _name_from(iri)
        self.counts["entities"] += 1
        return id

    def _revive(self, id: str) -> None:
        """A deleted node that is written about is back, but not the triples that it had kept out of sight."""
        if all(mark.valid_until for mark in self._graph.facts.leaving([id], [CLOSED])):
            return
        self._unnamed |= {entity.id: entity.name for entity in self._graph.names.entities([id]).values()}
        for fact in self._graph.facts.leaving([id], [CLOSED, NAME, ALIAS, LABEL]):
            self._exact.close_fact(fact)

    def _drop_implied_name(self, id: str) -> None:
        for name in self._graph.facts.leaving([id], [NAME]):
            if name.properties.get(IMPLIED):
                self._exact.close_fact(name)

    def _name_the_nameless(self) -> None:
        """Recall, `forget` and the rest know a thing by its name alone."""
        named = self._graph.names.entities(self._unnamed)
        for id, name in self._unnamed.items():
            if name and id not in named:
                self._exact.add_fact(Triple(id, NAME, Literal(name)), properties={IMPLIED: True})

    def _can_merge(self, triple: Triple) -> bool:
        """A link to a bare IRI, as to Wikidata, must not cost an entity its name. Nor may redirects loop."""
        if not isinstance(triple.object, str):
            return False
        names = self._graph.facts.leaving(triple.nodes, [NAME])
        named = {
            name.triple.subject for name in names if not (name.valid_until or name.properties.get(IMPLIED))
        }
        if not named.issuperset(triple.nodes):
            return False
        lookup = EntityLookup(self._graph)
        return lookup.survivor(triple.subject) == triple.subject != lookup.survivor(triple.object)

    def _restore(self, node: Node) -> None:
        if "\0" in f"{node.text}{node.speaker}{node.role}":
            raise InputError("A message holds a NUL character, which can't be stored.")
        if node.kind is Kind.SESSION:
            if not self._graph.nodes.session(node.id):
                searchable_nodes.put(
                    self._graph,
                    replace(node, id=searchable_nodes.session(self._graph, node.id, node.local_at).id),
                )
                self.counts["sessions"] += 1
        elif self._graph.nodes.get([node.id]):
            raise InputError(f"node:{node.id} is part of the record, which an update can't change.")
        else:
            searchable_nodes.add(self._graph, node)
            self.counts.update(memories=node.kind is Kind.MESSAGE, traces=node.kind is Kind.TRACE)


def _sources(fact: Fact, messages: Iterable[Node]) -> Iterator[Source]:
    """Statements from which the timeline would work out this very fact."""
    timing: dict[str, Any] = {"valid_from": fact.valid_from, "valid_until": fact.valid_until}
    stance = Stance.DENIED if fact.negated else Stance.HOLDS
    if fact.valid_until and not fact.valid_from and not fact.negated:
        stance, timing = Stance.ENDED, {"valid_from": fact.valid_until}
    for message in messages:
        # RDF doesn't say which sentence it was, and forgetting the fact would erase a wrong guess.
        spans = sentences(message.text or "")
        yield Source(
            fact.triple,
            stance,
            message.at,
            fact.origin,
            confidence=fact.confidence,
            properties=fact.properties,
            message=message.id,
            span=spans[0] if len(spans) == 1 else None,
            fact=fact.id,
            **timing,
        )


def _name_from(iri: str) -> str:
    name = "" if iri.startswith(terms.BLANK) else vocabulary.local_name(iri).replace("_", " ").strip()
    # A thing called "a" or "has" would be taken for the subject of any sentence.
    return name if len(name) > 1 and content_terms(name) else ""


def _is_a_name(text: str) -> bool:
    return bool(text.strip()) and len(text.encode()) <= _LONGEST_NAME


def _refuse_nul(quad: ox.Quad) -> None:
    if isinstance(quad.object, ox.Literal) and "\0" in quad.object.value:
        raise InputError(f"A value of {quad.predicate} holds a NUL character, which can't be stored.")
