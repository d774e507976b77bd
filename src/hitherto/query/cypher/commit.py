"""Turn what a query did to the projection into exact writes. A delete closes, and history stays."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from hitherto.graph.entities import EntityLookup
from hitherto.learn.exact import ExactWriter
from hitherto.model.errors import QueryError
from hitherto.model.graph import ALIAS, NAME, Kind, Node
from hitherto.query.cypher import shapes
from hitherto.query.cypher.elements import Changes, Edge, Vertex
from hitherto.query.cypher.values import storable, storable_name
from hitherto.store.unit_of_work import Tables

_ONLY_FORGET = "is part of the record of what was said and done, which only `forget` erases"


def commit(graph: Tables, changes: Changes) -> str:
    """Returns what was changed, in words."""
    committer = _Committer(graph, changes)
    for old, new in changes.vertices:
        if new:
            committer.put_vertex(old, new)
    for before, after in changes.edges:
        committer.put_edge(before, after)
    for old, new in changes.vertices:
        if old and not new:
            committer.delete_vertex(old)
    return _in_words(changes)


class _Committer:
    def __init__(self, graph: Tables, changes: Changes) -> None:
        self._graph, self._writer = graph, ExactWriter(graph, shapes.ORIGIN)
        self._lookup = EntityLookup(graph)
        self._nodes = graph.nodes.get([old.id for old, _ in changes.vertices if old])
        self._facts = {fact.id: fact for fact in graph.facts.get([old.id for old, _ in changes.edges if old])}
        self._deleted = {old.id for old, new in changes.vertices if old and not new}

    def put_vertex(self, old: Vertex | None, new: Vertex) -> None:
        changed = _changed(old.properties if old else {}, new.properties)
        gained = [storable_name(label) for label in new.labels if not old or label not in old.labels]
        if isinstance(name := changed.get(NAME), str):
            storable_name(name)
        if not old:
            self._writer.add_node(gained, changed, id=new.id)
            return
        node, lost = self._nodes[old.id], set(old.labels) - set(new.labels)
        if fixed := changed.keys() & shapes.recorded(node).keys():
            raise _refusal(
                f"The `{min(fixed)}` of {_called(node)} is part of its record, and can't be changed"
            )
        if node.kind is not Kind.ENTITY and shapes.label_of(node.kind) in lost:
            raise _refusal(f"The label of {_called(node)} can't be removed")
        self._close_denials_and_aliases(node, changed)
        for key, value in changed.items():
            self._writer.set_property(node.id, key, value)
        for label in gained:
            self._writer.add_label(node.id, label)
        for label in lost:
            self._writer.remove_label(node.id, label)

    def delete_vertex(self, old: Vertex) -> None:
        if (node := self._nodes[old.id]).kind is not Kind.ENTITY:
            raise _refusal(f"The query deletes {_called(node)}. That {_ONLY_FORGET}")
        self._writer.close_node(node.id)

    def put_edge(self, old: Edge | None, new: Edge | None) -> None:
        changed = _changed(old.properties if old else {}, new.properties if new else {})
        if new and not old:
            self._writer.add_edge(new.start, storable_name(new.type), new.end, properties=changed, id=new.id)
        elif not old or self._deleted & {old.start, old.end}:
            return  # it is closed with its node
        elif not (fact := self._facts.get(old.id)):
            raise _refusal(f"That {old.type} edge {_ONLY_FORGET}")
        elif not new:
            self._writer.close_fact(fact)
        else:
            annotations = old.properties.keys() - fact.properties.keys()
            if any(changed.get(key) is not None for key in annotations):
                raise _refusal(
                    "Use `feedback` to change a learned fact's confidence, and `remember` its times"
                )
            own = {key: value for key, value in new.properties.items() if key not in annotations}
            self._writer.set_fact_properties(fact, own)

    def _close_denials_and_aliases(self, node: Node, changed: Mapping[str, Any]) -> None:
        """These show as properties under other names than their own."""
        if any(key == shapes.ALIASES or key.startswith(shapes.DENIED) for key in changed):
            for fact in self._graph.facts.values_of(self._lookup.with_duplicates([node.id])):
                if (fact.negated or fact.triple.relation == ALIAS) and shapes.name_of(fact) in changed:
                    self._writer.close_fact(fact)


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """The new value of each key that differs, with None for one that is gone."""
    keys = (key for key in {**old, **new} if repr(old.get(key)) != repr(new.get(key)))
    return {storable_name(key): storable(new.get(key), key) for key in keys}


def _called(node: Node) -> str:
    return "an entity" if node.kind is Kind.ENTITY else f"a {shapes.label_of(node.kind)}"


def _refusal(reason: str) -> QueryError:
    return QueryError(f"{reason}. Nothing was changed.")


def _in_words(changes: Changes) -> str:
    sentences = []
    for noun, pairs in (("Nodes", changes.vertices), ("Edges", changes.edges)):
        counts = Counter("changed" if old and new else "closed" if old else "created" for old, new in pairs)
        if counts:
            sentences.append(f"{noun}: {', '.join(f'{counts[verb]:,} {verb}' for verb in sorted(counts))}.")
    return " ".join(sentences)
