"""Vertices and edges as the rows that are sent to Neo4j."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from hitherto.model.literals import to_json
from hitherto.query.cypher.elements import Edge, Vertex

LABEL = "Hitherto"

Row = dict[str, Any]


def vertex_row(vertex: Vertex, owner: str, vector: Any | None) -> Row:
    """It lists its own labels and keys, so that a later round removes those and none that someone added."""
    labels = [label for label in vertex.labels if label != LABEL]
    marks = {"hitherto_labels": labels} | ({} if vector is None else {"hitherto_vector": vector.tolist()})
    return {"id": vertex.id, "labels": labels, "properties": _marked(vertex, owner, marks)}


def edge_row(edge: Edge, owner: str) -> Row:
    marks = {"hitherto_holder": edge.holder} if edge.holder else {}
    ends = {"type": edge.type, "start": edge.start, "end": edge.end}
    return {"id": edge.id, **ends, "properties": _marked(edge, owner, marks)}


def _marked(element: Vertex | Edge, owner: str, marks: Mapping[str, Any]) -> Row:
    properties = {key: _storable(value) for key, value in element.properties.items()} | dict(marks)
    digest = hashlib.blake2b(repr(sorted(properties.items())).encode(), digest_size=12).hexdigest()
    identity = {"hitherto_owner": owner, "hitherto_id": element.id, "hitherto_digest": digest}
    return properties | identity | {"hitherto_keys": list(properties)}


def _storable(value: Any) -> Any:
    """Neo4j has no property for a map, or for a list of mixed or nested values. Those become JSON text."""
    if isinstance(value, list):
        types = {(float if type(each) is int else type(each), _zoned(each)) for each in value}
        if len(types) <= 1 and not any(isinstance(each, list | dict | None) for each in value):
            return value
    elif not isinstance(value, dict):
        return value
    return json.dumps(to_json(value), ensure_ascii=False)


def _zoned(value: object) -> bool:
    return getattr(value, "tzinfo", None) is not None
