"""The worker's side: the projection, held both as plain values and in the engine, and queries over it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from hitherto.model.queries import Limits, Rows
from hitherto.query.cypher import schema
from hitherto.query.cypher.elements import Changes, Edge, Patch, Vertex
from hitherto.query.cypher.kglite.engine import Engine, Touched
from hitherto.query.cypher.kglite.results import Reading
from hitherto.query.cypher.kglite.scope import Rewritten


class Replica:
    def __init__(self) -> None:
        self._clear()

    def _clear(self) -> None:
        self._engine = Engine()
        self._vertices: dict[str, Vertex] = {}
        self._edges: dict[str, Edge] = {}
        self._touching: defaultdict[str, set[str]] = defaultdict(set)
        self._names: Counter[tuple[str, str]] = Counter()

    def apply(self, patch: Patch) -> None:
        if patch.whole:
            self._clear()
        gone = [id for id, vertex in patch.vertices.items() if not vertex and id in self._vertices]
        for id in gone:
            self._forget_edges(list(self._touching[id]))
            self._names.subtract(schema.names_in(self._vertices.pop(id)))
        self._engine.remove_nodes(gone)
        self._put_vertices(
            [each for id, each in patch.vertices.items() if each and each != self._vertices.get(id)]
        )

        # Only a record holds edges, and it has an id among its properties. This spares a look at entities'.
        holders = {id for id, vertex in patch.vertices.items() if vertex and "id" in vertex.properties}
        held = (id for each in holders for id in self._touching[each] if self._edges[id].holder == each)
        wanted = {**dict.fromkeys(held), **patch.edges}
        differing = {id: edge for id, edge in wanted.items() if edge != self._edges.get(id)}
        self._engine.remove_edges(self._forget_edges(differing.keys() & self._edges.keys()))
        self._add_edges(
            [e for e in differing.values() if e and e.start in self._vertices and e.end in self._vertices]
        )

    def add_vectors(self, vectors: Mapping[str, Any]) -> None:
        self._engine.add_vectors({id: each.tolist() for id, each in vectors.items() if id in self._vertices})

    def schema(self) -> list[list[Any]]:
        return schema.summary(self._vertices, self._edges.values())

    def read(self, statements: Sequence[Rewritten], limits: Limits) -> Rows:
        found = [self._run(statement, limits) for statement in statements][-1]
        rows = Reading(self._edges).rows(found, statements[-1].columns)
        empty = not any(value for row in rows[:2] for value in row)
        return Rows(statements[-1].columns, rows, schema.misses(statements[-1], self._names) if empty else "")

    def write(self, statements: Sequence[Rewritten], limits: Limits) -> tuple[Rows, Changes]:
        """What they would return and change. They are undone: what is committed comes as a patch."""
        reading, touched = Reading(self._edges), Touched()
        try:
            with self._engine.recording(touched):
                found = [self._run(statement, limits, reading.starts) for statement in statements][-1]
            vertices, edges = self._elements(touched, reading)
            rows = reading.rows(found, statements[-1].columns)
        finally:
            self._undo(touched)
        # Read back from the engine too, so that its way with a value doesn't pass for a change.
        old_vertices, old_edges = self._elements(touched, Reading(self._edges))
        changes = Changes(_differences(old_vertices, vertices), _differences(old_edges, edges))
        return Rows(statements[-1].columns, rows), changes

    def _run(self, statement: Rewritten, limits: Limits, more: Mapping[str, str] | None = None) -> list[Any]:
        self._engine.prepare(statement.keys, statement.lookups)
        parameters = {**statement.parameters, **(more or {})}
        return self._engine.query(statement.text, parameters, limits, writes=statement.writes)

    def _elements(self, touched: Touched, reading: Reading) -> tuple[dict[str, Vertex], dict[str, Edge]]:
        vertices = map(reading.vertex, self._engine.nodes(touched.nodes))
        edges = reading.edges(self._engine.edges(touched.between))
        return {each.id: each for each in vertices}, {each.id: each for each in edges}

    def _undo(self, touched: Touched) -> None:
        self._engine.remove_between(touched.between)
        self._engine.remove_nodes([key for key in touched.nodes if key not in self._vertices])
        before = [self._vertices[key] for key in touched.nodes if isinstance(key, str)]
        there = {node["properties"]["id"] for node in self._engine.nodes([each.id for each in before])}
        self._engine.update_nodes([each for each in before if each.id in there])
        self._engine.add_nodes([each for each in before if each.id not in there])
        pairs = (
            (a, b)
            for a, ends in touched.between.items()
            for b in ends
            if isinstance(a, str) and isinstance(b, str)
        )
        self._engine.add_edges(edge for start, end in pairs for edge in self._between(start, end))

    def _between(self, start: str, end: str) -> list[Edge]:
        shared = (self._edges[id] for id in self._touching[start] & self._touching[end])
        return [edge for edge in shared if (edge.start, edge.end) == (start, end)]

    def _put_vertices(self, vertices: Collection[Vertex]) -> None:
        self._engine.update_nodes([each for each in vertices if each.id in self._vertices])
        self._engine.add_nodes([each for each in vertices if each.id not in self._vertices])
        for vertex in vertices:
            if earlier := self._vertices.get(vertex.id):
                self._names.subtract(schema.names_in(earlier))
            self._vertices[vertex.id] = vertex
        self._names.update(name for vertex in vertices for name in schema.names_in(vertex))

    def _add_edges(self, edges: Collection[Edge]) -> None:
        self._engine.add_edges(edges)
        for edge in edges:
            self._edges[edge.id] = edge
            self._touching[edge.start].add(edge.id)
            self._touching[edge.end].add(edge.id)
        self._names.update(name for edge in edges for name in schema.names_in(edge))

    def _forget_edges(self, ids: Iterable[str]) -> list[Edge]:
        edges = [self._edges.pop(id) for id in ids]
        for edge in edges:
            self._touching[edge.start].discard(edge.id)
            self._touching[edge.end].discard(edge.id)
            self._names.subtract(schema.names_in(edge))
        return edges


def _differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[tuple[Any, Any]]:
    """In the order of creation. `repr` tells 1 from 1.0 and from true, which are equal to Python."""
    pairs = ((before.get(id), after.get(id)) for id in sorted(before.keys() | after.keys()))
    return [(old, new) for old, new in pairs if not (old and new and repr(old) == repr(new))]
