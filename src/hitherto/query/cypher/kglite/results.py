"""Turn the engine's values into the user's, and give ids to the elements that a write has created."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hitherto.model.graph import new_id
from hitherto.query.cypher.elements import Edge, Vertex
from hitherto.query.cypher.kglite import dialect
from hitherto.query.cypher.kglite.engine import Key, labels_of
from hitherto.query.cypher.kglite.functions import NEW_EDGES, NEW_NODES, NUMBER_DIGITS


class Reading:
    """For one query."""

    def __init__(self, edges: Mapping[str, Edge]) -> None:
        self._known = edges
        self._written: dict[int, Edge] = {}
        self._vertices: dict[Key, Vertex] = {}
        self._starts: dict[str, str] = {}

    @property
    def starts(self) -> dict[str, str]:
        self._starts = self._starts or {name: new_id()[:-NUMBER_DIGITS] for name in (NEW_NODES, NEW_EDGES)}
        return self._starts

    def rows(self, found: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> list[list[Any]]:
        names = list(map(dialect.variable, columns))
        return [[self._value(row[name]) for name in names] for row in found] if columns else []

    def vertex(self, node: Mapping[str, Any]) -> Vertex:
        """The first reading stands: after a write it is the final state, which a row may not show."""
        if (key := node["properties"]["id"]) not in self._vertices:
            self._vertices[key] = Vertex(self._node_id(key), labels_of(node), self._value(node["properties"]))
        return self._vertices[key]

    def edges(self, found: Iterable[tuple[Key, Mapping[str, Any], Key]]) -> list[Edge]:
        """The edges where a write has been, each between its two ends."""
        taken: set[str] = set()
        for start, raw, end in found:
            shape = (raw["type"].removeprefix(dialect.PREFIX), self._node_id(start), self._node_id(end))
            known = self._known.get(raw["properties"].get("id"))
            # A copy of an edge's properties may have brought its id along.
            same = known and known.id not in taken and (known.type, known.start, known.end) == shape
            taken.add(id := known.id if known and same else self._new_id(NEW_EDGES, raw["id"]))
            self._written[raw["id"]] = Edge(id, *shape, self._value(raw["properties"]))
        return list(self._written.values())

    def _value(self, value: Any) -> Any:
        match value:
            case list():
                return [self._value(each) for each in value]
            case {"labels": _, "properties": _}:
                id, labels, properties = self.vertex(value)
                return {"id": id, "labels": list(labels), "properties": dict(properties)}
            case {"start": _, "properties": _}:
                return self._edge_value(value)
            case {"nodes": nodes, "relationships": edges}:
                return {"nodes": self._value(nodes), "relationships": self._value(edges)}
            case dict():
                return {key: self._value(each) for key, each in dialect.own_entries(value).items()}
        return value

    def _edge_value(self, raw: Mapping[str, Any]) -> dict[str, Any]:
        written = self._written.get(raw["id"])
        # One that the query both created and deleted has neither an id nor ends.
        edge = written or self._known.get(raw["properties"].get("id"))
        id, start, end = (edge.id, edge.start, edge.end) if edge else (None, None, None)
        properties = dict(written.properties) if written else self._value(raw["properties"])
        return {
            "id": id,
            "type": raw["type"].removeprefix(dialect.PREFIX),
            "start": start,
            "end": end,
            "properties": properties,
        }

    def _node_id(self, key: Key) -> str:
        return key if isinstance(key, str) else self._new_id(NEW_NODES, key)

    def _new_id(self, sort: str, number: int) -> str:
        return f"{self.starts[sort]}{number:0{NUMBER_DIGITS}}"
