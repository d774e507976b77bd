"""The calls into kglite. It runs only in the worker process."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, cast

import kglite

from hitherto.model.errors import QueryError
from hitherto.model.queries import Limits
from hitherto.query.cypher.elements import Edge, Vertex
from hitherto.query.cypher.kglite import dialect
from hitherto.query.cypher.kglite.dialect import NODE

Key = str | int
"""A node's id in the engine: ours, or a number if a query has just created the node."""

_BATCH = 20_000
_FEW = 16
_MOST_CHANGES = 2_000_000


@dataclass
class Touched:
    """Where a write has been. The engine's log has no ids for edges, so those are known by their ends."""

    nodes: set[Key] = field(default_factory=set)
    between: defaultdict[Key, set[Key]] = field(default_factory=lambda: defaultdict(set))


class Engine:
    def __init__(self) -> None:
        kglite.set_query_warning_policy("silent")
        self._graph = kglite.KnowledgeGraph()
        # It would renumber the edges in the middle of a script.
        self._graph.set_auto_vacuum(None)
        self._declared: set[str] = set()
        self._indexed: set[str] = set()
        self._not_text: set[str] = set()
        self._has_vectors = False

    def prepare(self, keys: Iterable[str], lookups: Iterable[str]) -> None:
        """Let patterns use these keys, since it refuses one that no node has yet, and index the lookups."""
        if (wanted := set(map(dialect.stored_key, keys))) - self._declared:
            self._declared |= wanted
            self._graph.define_schema({"nodes": {NODE: {"optional": sorted(self._declared)}}})
        for key in set(lookups) - self._indexed - self._not_text:
            self._run(f"CREATE INDEX FOR (n:{NODE}) ON (n.{dialect.key(key)})")
            self._indexed.add(key)

    def query(
        self, text: str, parameters: dict[str, Any], limits: Limits, *, writes: bool
    ) -> list[dict[str, Any]]:
        parameters = {**parameters, dialect.HAS_VECTORS: self._has_vectors}
        # A second line of defence: only a statement that was parsed as a write may change anything.
        self._graph.read_only(not writes)
        try:
            result = self._cypher(text, parameters, row_limit=limits.rows + 1, hide_structural_keys=True)
            if len(result) > limits.rows:
                raise limits.too_many_rows()
            return result.to_list()
        except (kglite.KgError, ValueError, TypeError, OverflowError, RecursionError) as error:
            raise QueryError(dialect.plain_message(str(error))) from None
        finally:
            self._graph.read_only(False)

    @contextmanager
    def recording(self, touched: Touched) -> Iterator[None]:
        self._run(f"CALL db.cdc.enable({{capacity: {_MOST_CHANGES}}})")
        try:
            yield
        finally:
            events = self._run("CALL db.cdc.query({}) YIELD seq, elementType, nodeId, srcId, tgtId")
            self._run("CALL db.cdc.disable()")
            if len(events) >= _MOST_CHANGES:
                raise OverflowError(f"more than {_MOST_CHANGES:,} changes in one query")
            for event in events:
                if event["elementType"] == "node":
                    touched.nodes.add(event["nodeId"])
                else:
                    touched.between[event["srcId"]].add(event["tgtId"])

    def nodes(self, keys: Collection[Key]) -> list[dict[str, Any]]:
        return [row["n"] for row in self._each(keys, f"MATCH (n:{NODE} {{id: row}}) RETURN n")]

    def edges(self, between: Mapping[Key, set[Key]]) -> list[tuple[Key, dict[str, Any], Key]]:
        found = self._leaving(between, "b.id", "RETURN a.id AS a, r, b.id AS b")
        return [(row["a"], row["r"], row["b"]) for row in found]

    def remove_between(self, between: Mapping[Key, set[Key]]) -> None:
        self._leaving(between, "b.id", "DELETE r")

    def remove_nodes(self, keys: Collection[Key]) -> None:
        self._each(keys, f"MATCH (n:{NODE} {{id: row}}) DETACH DELETE n")

    def remove_edges(self, edges: Iterable[Edge]) -> None:
        self._leaving(_grouped((edge.start, edge.id) for edge in edges), "r.id", "DELETE r")

    def add_nodes(self, vertices: Collection[Vertex]) -> None:
        self._keep_indexes_true(vertices)
        for labels, group in _grouped((vertex.labels, _node_row(vertex)) for vertex in vertices).items():
            names = "".join(f":{dialect.label(label)}" for label in labels)
            self._each(group, f"CREATE (n:{NODE}{names} {{id: row.id}}) SET n += row.properties")

    def update_nodes(self, vertices: Collection[Vertex]) -> None:
        """In place, so that their edges stay."""
        self._keep_indexes_true(vertices)
        rows = list(map(_node_row, vertices))
        found = self._each(rows, f"MATCH (n:{NODE} {{id: row.id}}) SET n = row.properties RETURN n")
        had = {row["n"]["properties"]["id"]: set(labels_of(row["n"])) for row in found}
        gained = ((("SET", label), each.id) for each in vertices for label in set(each.labels) - had[each.id])
        lost = (
            (("REMOVE", label), each.id) for each in vertices for label in had[each.id] - set(each.labels)
        )
        for (keyword, label), ids in _grouped([*gained, *lost]).items():
            self._each(ids, f"MATCH (n:{NODE} {{id: row}}) {keyword} n:{dialect.label(label)}")

    def add_edges(self, edges: Iterable[Edge]) -> None:
        ends = f"MATCH (a:{NODE} {{id: row.a}}), (b:{NODE} {{id: row.b}})"
        for type, group in _grouped((edge.type, _edge_row(edge)) for edge in edges).items():
            self._each(group, f"{ends} CREATE (a)-[r:{dialect.label(type)}]->(b) SET r += row.properties")

    def add_vectors(self, vectors: dict[str, list[float]]) -> None:
        if vectors:
            self._graph.add_node_embeddings(NODE, dialect.VECTORS, vectors)
            self._has_vectors = True

    def _keep_indexes_true(self, vertices: Iterable[Vertex]) -> None:
        """An index would not find 1.0 under 1, so a key has one only while all its values are text."""
        self._not_text.update(
            key
            for vertex in vertices
            for key, value in vertex.properties.items()
            if not isinstance(value, str)
        )
        for key in self._indexed & self._not_text:
            self._graph.drop_index(NODE, dialect.stored_key(key))
            self._indexed.remove(key)

    def _leaving(self, wanted: Mapping[Key, Collection[Key]], id: str, clause: str) -> list[dict[str, Any]]:
        """Run the clause on each `(a)-[r]->(b)` whose `id` is among those wanted for `a`."""

        def text(source: str) -> str:
            return f"MATCH (a:{NODE} {{id: {source}start}})-[r]->(b) WHERE {id} IN {source}ids {clause}"

        rows: list[dict[str, Any]] = [{"start": start, "ids": list(ids)} for start, ids in wanted.items()]
        found = self._each([row for row in rows if len(row["ids"]) <= _FEW], text("row."))
        # The engine would copy a long row for each edge that it looks at.
        long = (row for row in rows if len(row["ids"]) > _FEW)
        return found + [each for row in long for each in self._run(text("$"), **row)]

    def _each(self, rows: Collection[Any], clauses: str) -> list[dict[str, Any]]:
        listed, text = list(rows), f"UNWIND $rows AS row {clauses}"
        batches = (listed[start : start + _BATCH] for start in range(0, len(listed), _BATCH))
        return [row for batch in batches for row in self._run(text, rows=batch)]

    def _run(self, text: str, **parameters: Any) -> list[dict[str, Any]]:
        return self._cypher(text, parameters).to_list()

    def _cypher(self, text: str, parameters: dict[str, Any], **options: Any) -> kglite.ResultView:
        # The worker keeps the time.
        return cast("kglite.ResultView", self._graph.cypher(text, params=parameters, timeout_ms=0, **options))


def labels_of(node: Mapping[str, Any]) -> tuple[str, ...]:
    return tuple(label.removeprefix(dialect.PREFIX) for label in node["labels"] if label != NODE)


def _node_row(vertex: Vertex) -> dict[str, Any]:
    return {"id": vertex.id, "properties": dialect.stored(vertex.properties)}


def _edge_row(edge: Edge) -> dict[str, Any]:
    return {"a": edge.start, "b": edge.end, "properties": {"id": edge.id, **dialect.stored(edge.properties)}}


def _grouped(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, list[Any]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
