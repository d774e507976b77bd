"""Tell a reader, most often a model, what the graph holds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime, time
from difflib import get_close_matches
from typing import Any

from hitherto.query.cypher.elements import Edge, Vertex
from hitherto.query.cypher.kglite.scope import Rewritten

COLUMNS = ["pattern", "count", "properties"]

_MOST_KEYS = 24
_LONGEST_EXAMPLE = 32
_TYPES = {list: "list", dict: "map", datetime: "datetime", date: "date", time: "time"}


def summary(vertices: Mapping[str, Vertex], edges: Iterable[Edge]) -> list[list[Any]]:
    """A row for each set of labels, and then for each type between two sets, the commonest first."""
    nodes: defaultdict[str, list[Vertex | Edge]] = defaultdict(list)
    lines: defaultdict[str, list[Vertex | Edge]] = defaultdict(list)
    shapes = {
        id: f"({''.join(f':{_name(each)}' for each in sorted(v.labels))})" for id, v in vertices.items()
    }
    for id, vertex in vertices.items():
        nodes[shapes[id]].append(vertex)
    for edge in edges:
        lines[f"{shapes[edge.start]}-[:{_name(edge.type)}]->{shapes[edge.end]}"].append(edge)
    return [
        [pattern, len(elements), _examples(elements)]
        for group in (nodes, lines)
        for pattern, elements in sorted(group.items(), key=lambda item: (-len(item[1]), item[0]))
    ]


def _examples(elements: Iterable[Vertex | Edge]) -> str:
    """The commonest keys, each with one of its values, which shows both its type and its style."""
    counts: Counter[str] = Counter()
    example: dict[str, Any] = {}
    for element in elements:
        counts.update(element.properties.keys())
        example |= element.properties
    shown = [f"{_name(key)}: {_example(example[key])}" for key, _ in counts.most_common(_MOST_KEYS)]
    return ", ".join(shown + [f"and {len(counts) - _MOST_KEYS} more"] * (len(counts) > _MOST_KEYS))


def _example(value: object) -> str:
    if isinstance(value, str):
        return repr(value if len(value) <= _LONGEST_EXAMPLE else value[: _LONGEST_EXAMPLE - 1] + "…")
    return _TYPES.get(type(value)) or str(value).lower()


def _name(name: str) -> str:
    return name if name.isidentifier() else "`" + name.replace("`", "``") + "`"


def names_in(element: Vertex | Edge) -> Iterator[tuple[str, str]]:
    if isinstance(element, Vertex):
        yield from (("label", label) for label in element.labels)
    else:
        yield "type", element.type
    yield from (("property", key) for key in element.properties)


def misses(statement: Rewritten, names: Counter[tuple[str, str]]) -> str:
    """Why a query may have found nothing."""
    asked = {"label": statement.labels, "type": statement.types, "property": statement.keys}
    remarks = []
    for sort, name in ((sort, name) for sort, used in asked.items() for name in sorted(used)):
        if names[sort, name] <= 0:
            known = {
                each.lower(): each for (other, each), count in names.items() if other == sort and count > 0
            }
            close = get_close_matches(name.lower(), known, n=1)
            guess = f" Did you mean {_name(known[close[0]]):.80}?" if close else ""
            remarks.append(f"Nothing has the {sort} {_name(name):.80}.{guess}")
    if statement.compares_vectors and not remarks and names["property", "embedding"] <= 0:
        return "Only a node with text, or with an `embedding` of its own, is similar to any."
    return " ".join(remarks[:3])
