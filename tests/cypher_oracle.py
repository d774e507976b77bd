"""Put the same Cypher to a memory and to Neo4j, and bring the two results into one form."""

from datetime import UTC, datetime

from neo4j.exceptions import ClientError
from neo4j.graph import Node, Path, Relationship

from hitherto import QueryError

REFUSED = "refused"
EVERYTHING = "MATCH (n) OPTIONAL MATCH (n)-[r]->(m) RETURN n, r, m"


def ours(memory, query, parameters=None, **options):
    try:
        result = memory.cypher(query, parameters, **options)
    except QueryError:
        return REFUSED
    return _table(query, result.columns, result.rows)


def theirs(runner, query, parameters=None):
    """`runner` is a session or a transaction."""
    try:
        result = runner.run(query, parameters)
        return _table(query, list(result.keys()), result.values())
    except ClientError:
        return REFUSED


def _table(query, columns, rows):
    """Rows are in order only if the query's last clause sorts them."""
    rows = [_plain(row) for row in rows]
    return columns, rows if "ORDER BY" in query.rpartition("RETURN")[2] else sorted(rows, key=repr)


def _plain(value):
    """Without ids, which differ, and with each number's type, which must not."""
    match value:
        case Node():
            return {"labels": sorted(value.labels), "properties": _plain(dict(value))}
        case Relationship():
            return {"type": value.type, "properties": _plain(dict(value))}
        case Path():
            return _plain({"nodes": list(value.nodes), "relationships": list(value.relationships)})
        case {"id": str(), "labels": labels, "properties": properties}:
            return {"labels": sorted(labels), "properties": _plain(properties)}
        case {"id": str(), "type": type, "start": str(), "end": str(), "properties": properties}:
            return {"type": type, "properties": _plain(properties)}
        case dict():
            return {key: _plain(value[key]) for key in sorted(value)}
        case list():
            return [_plain(each) for each in value]
        case bool():
            return (value,)
        case float():
            return (f"{value:.12g}", "float")
        case datetime() if value.tzinfo:
            return value.astimezone(UTC)
    return _plain(value.to_native()) if hasattr(value, "to_native") else value
