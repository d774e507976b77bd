"""Write the records of a graph as they are given, each once.

Every record leaves its key behind, and a key outlives what it brought. So a repeat adds nothing, and what was
forgotten stays so.
"""

from collections.abc import Callable, Mapping
from dataclasses import astuple
from typing import Any, NamedTuple

from hitherto.exchange.records import GraphFact, GraphNode, PastTrace, key
from hitherto.exchange.tally import Tally
from hitherto.graph.entities import EntityLookup
from hitherto.learn import traces
from hitherto.learn.exact import ExactWriter
from hitherto.model.errors import InputError
from hitherto.model.graph import NAME, Literal, Triple
from hitherto.model.notes import Note
from hitherto.store.unit_of_work import Tables

ORIGIN = "import"

Exact = GraphNode | GraphFact | PastTrace


class Checks(NamedTuple):
    """What any caller's arguments go through. Each takes a value, or raises `InputError`."""

    note: Callable[[Mapping[str, Any]], Note]
    name: Callable[[object, str], str]
    text: Callable[[object, str], str]


class ExactImport:
    """Works within one transaction. A record is checked whole before any of it is written."""

    def __init__(self, graph: Tables, checks: Checks, tally: Tally) -> None:
        self._graph, self._checks, self._counts = graph, checks, tally.counts
        self._writer = ExactWriter(graph, ORIGIN)
        self._lookup = EntityLookup(graph)

    def add(self, record: Exact) -> None:
        write_key = _key(record)
        if id := self._graph.keys.node(write_key):
            held = self._graph.nodes.get([id]) or self._graph.scans.versions([id])
            self._counts["known" if held else "forgotten"] += 1
        elif id := self._write(record):
            self._graph.keys.add(write_key, id)

    def _write(self, record: Exact) -> str | None:
        if isinstance(record, GraphNode):
            return self._node(record)
        return self._fact(record) if isinstance(record, GraphFact) else self._trace(record)

    def _node(self, node: GraphNode) -> str:
        name = None if node.name is None else self._checks.name(node.name, "name")
        labels = [self._checks.name(label, "label") for label in node.labels]
        if id := self._same_as(node):
            self._counts["known"] += 1
            for label in labels:
                self._writer.add_label(id, label)
            return id
        self._counts["entities"] += 1
        return self._writer.add_node(labels, {NAME: name})

    def _same_as(self, node: GraphNode) -> str | None:
        namesakes = self._lookup.called(node.name) if node.by_name and node.name else []
        return namesakes[0].id if len(namesakes) == 1 else None

    def _fact(self, fact: GraphFact) -> str | None:
        relation = self._checks.name(fact.relation, "relation")
        if isinstance(fact.object, Literal):
            self._checks.text(fact.object.text, "value")
        target = fact.object if isinstance(fact.object, Literal) else self._id(fact.object)
        triple = Triple(self._id(fact.subject), relation, target)
        if len(self._graph.nodes.get(triple.nodes)) < len(set(triple.nodes)):
            self._counts["forgotten"] += 1
            return None
        for held in self._graph.facts.stating(triple):
            if held.valid_until is None and not held.negated and held.graph is None:
                self._counts["known"] += 1
                return held.id
        if fact.replaces:
            self._writer.remove_property(triple.subject, relation)
        added = self._writer.add_fact(triple)
        self._counts.update(facts=1, edges=int(isinstance(target, str)))
        return added.id

    def _id(self, node_key: str) -> str:
        if id := self._graph.keys.node(node_key):
            return id
        raise InputError("An entity that it belongs to was skipped.")

    def _trace(self, past: PastTrace) -> str:
        task = self._checks.text(past.task, "task")
        outcome = self._prose(past.outcome, "outcome")
        steps: list[dict[str, Any]] = [
            {part: self._prose(text, part) for part, text in step.items()} for step in past.steps
        ]
        trace = traces.start_trace(self._graph, None, task)
        for step in steps:
            traces.add_step(self._graph, trace.id, **step)
        traces.complete_trace(self._graph, trace.id, outcome=outcome)
        self._counts["traces"] += 1
        return trace.id

    def _prose(self, text: object, part: str) -> str | None:
        return None if text is None else self._checks.text(text, part)


def _key(record: Exact) -> str:
    if not isinstance(record, GraphFact):
        return record.key
    target = astuple(record.object) if isinstance(record.object, Literal) else record.object
    return key(record.subject, record.relation, target, None)  # None is the default graph.
