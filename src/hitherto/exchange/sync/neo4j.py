"""Keep Neo4j equal to the graph that `cypher` sees.

Each element there carries a digest, so a round sends only what differs, and one that was cut short resumes.
Labels and types are bound like any other value, which needs Neo4j 5.26.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any

from hitherto.exchange.sync.neo4j_connection import Connection
from hitherto.exchange.sync.neo4j_rows import LABEL, Row, edge_row, vertex_row
from hitherto.query.cypher.elements import Patch
from hitherto.query.cypher.projection import project
from hitherto.query.cypher.vectors import vectors, with_new_vectors, with_text
from hitherto.query.following import Changed, Position
from hitherto.store.unit_of_work import Tables

_BATCH = 1000
_MARKS = ("hitherto_owner", "hitherto_id", "hitherto_digest", "hitherto_keys")


def _node(variable: str, id: str) -> str:
    return f"({variable}:{LABEL} {{hitherto_owner: $owner, hitherto_id: {id}}})"


def _strip(variable: str) -> str:
    return f"FOREACH (key IN coalesce({variable}.hitherto_keys, []) | SET {variable}[key] = null)"


_CONSTRAINTS = (
    f"hitherto_id IF NOT EXISTS FOR (n:{LABEL}) REQUIRE (n.hitherto_owner, n.hitherto_id) IS UNIQUE",
    "hitherto_sync IF NOT EXISTS FOR (n:HithertoSync) REQUIRE n.owner IS UNIQUE",
)
_VECTOR_INDEX = (
    f"CREATE VECTOR INDEX hitherto_vector IF NOT EXISTS FOR (n:{LABEL}) ON n.hitherto_vector"
    " OPTIONS {indexConfig: {`vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine'}}"
)
_ALL_NODES = f"MATCH (n:{LABEL} {{hitherto_owner: $owner}}) RETURN n.hitherto_id, n.hitherto_digest"
_SOME_NODES = f"UNWIND $ids AS id MATCH {_node('n', 'id')} RETURN id, n.hitherto_digest"
# Neo4j indexes edges only type by type, so a round that has any makes one pass over them.
_EDGES = f"""MATCH (a:{LABEL})-[r {{hitherto_owner: $owner}}]->(b)
WHERE $whole OR r.hitherto_id IN $ids OR r.hitherto_holder IN $holders
RETURN r.hitherto_id, r.hitherto_digest, elementId(r), [type(r), a.hitherto_id, b.hitherto_id]"""

_EDGE = """MATCH ()-[r]->()
WHERE elementId(r) = row.element AND r.hitherto_owner = $owner AND r.hitherto_id = row.id"""
_REMOVE_EDGES = f"{_EDGE} DELETE r"
_UPDATE_EDGES = f"{_EDGE} {_strip('r')} SET r += row.properties"
_ADD_EDGES = f"""MATCH {_node("a", "row.start")} MATCH {_node("b", "row.end")}
CREATE (a)-[r:$(row.type)]->(b) SET r = row.properties"""
_PUT_NODES = f"""MERGE {_node("n", "row.id")}
REMOVE n:$(coalesce(n.hitherto_labels, [])) {_strip("n")} SET n += row.properties, n:$(row.labels)"""
# Someone else's edge is not ours to delete. It keeps the node, emptied of all that we wrote.
_REMOVE_NODES = f"""MATCH {_node("n", "row.id")}
CALL (n) {{ MATCH (n)-[r {{hitherto_owner: $owner}}]-() DELETE r }}
REMOVE n:{LABEL}, n:$(coalesce(n.hitherto_labels, [])) {_strip("n")}
REMOVE {", ".join(f"n.{key}" for key in _MARKS)}
WITH n FOREACH (alone IN CASE WHEN EXISTS {{ (n)--() }} THEN [] ELSE [n] END | DELETE alone)"""


@dataclass(frozen=True, slots=True)
class Update:
    patch: Patch
    vectors: dict[str, Any]


class Neo4j:
    def __init__(self, url: str) -> None:
        self._server = Connection(url)

    @property
    def name(self) -> str:
        return self._server.name

    def position(self, owner: str) -> Position | None:
        query = "MATCH (n:HithertoSync {owner: $owner}) RETURN n.revision, n.revised_at, n.moment"
        for revision, revised_at, moment in self._server.run(query, owner=owner):
            return Position(revision, revised_at, datetime.fromisoformat(moment))
        return None

    def mark(self, owner: str, position: Position) -> None:
        fields = {
            "revision": position.revision,
            "revised_at": position.revised_at,
            "moment": position.moment.isoformat(),
        }
        self._server.run(
            "MERGE (n:HithertoSync {owner: $owner}) SET n += $fields", owner=owner, fields=fields
        )

    def read(self, graph: Tables, changed: Changed | None) -> Update:
        if changed is not None:
            changed = {**changed, "nodes": changed.get("nodes", set()) | with_new_vectors(graph, changed)}
        patch = project(graph, changed)
        return Update(patch, vectors(graph, with_text(graph) if patch.whole else patch.vertices))

    def write(self, owner: str, update: Update) -> Iterator[int]:
        for constraint in _CONSTRAINTS if update.patch.whole else ():
            self._server.run(f"CREATE CONSTRAINT {constraint}")
        for vector in islice(update.vectors.values(), 1):
            self._server.run(_VECTOR_INDEX, dimensions=len(vector))
        yield from self._write_nodes(owner, update)
        yield from self._write_edges(owner, update.patch)

    def close(self) -> None:
        self._server.close()

    def _write_nodes(self, owner: str, update: Update) -> Iterator[int]:
        patch = update.patch
        if patch.whole:
            found = self._server.run(_ALL_NODES, owner=owner)
        else:
            found = self._server.run(_SOME_NODES, owner=owner, ids=list(patch.vertices))
        there = dict(found)
        yield from self._send(
            _REMOVE_NODES, owner, ({"id": id} for id in there if not patch.vertices.get(id))
        )
        rows = (
            vertex_row(each, owner, update.vectors.get(each.id)) for each in patch.vertices.values() if each
        )
        yield from self._send(
            _PUT_NODES, owner, (row for row in rows if _digest(row) != there.get(row["id"]))
        )

    def _write_edges(self, owner: str, patch: Patch) -> Iterator[int]:
        missing = {id: edge_row(edge, owner) for id, edge in patch.edges.items() if edge}
        ids, holders = ([], []) if patch.whole else (list(patch.edges), list(patch.vertices))
        gone, differing = [], []
        for id, digest, element, shape in self._server.run(
            _EDGES, owner=owner, whole=patch.whole, ids=ids, holders=holders
        ):
            row = missing.get(id)
            if not row or shape != [row["type"], row["start"], row["end"]]:
                gone.append({"id": id, "element": element})
            elif _digest(missing.pop(id)) != digest:
                differing.append(row | {"element": element})
        yield from self._send(_REMOVE_EDGES, owner, gone)
        yield from self._send(_UPDATE_EDGES, owner, differing)
        yield from self._send(_ADD_EDGES, owner, missing.values())

    def _send(self, clauses: str, owner: str, rows: Iterable[Row]) -> Iterator[int]:
        waiting = iter(rows)
        while batch := list(islice(waiting, _BATCH)):
            query = f"UNWIND $rows AS row {clauses} RETURN count(*)"
            yield self._server.run(query, owner=owner, rows=batch)[0][0]


def _digest(row: Row) -> str:
    return str(row["properties"]["hitherto_digest"])
