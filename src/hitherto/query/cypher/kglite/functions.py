"""The functions that a query may call. One that the engine lacks, or gets wrong, is spelled out."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from inspect import signature

from hitherto.model.errors import QueryError
from hitherto.query.cypher.kglite import dialect
from hitherto.query.cypher.kglite.scope import Scope

AGGREGATES = {
    **{name: name for name in ("avg", "collect", "count", "max", "min", "stdev", "sum")},
    "percentilecont": "percentile_cont",
    "percentiledisc": "percentile_disc",
}

_AS_THEY_ARE = frozenset(
    """abs acos asin atan atan2 ceil coalesce cos cot date date.truncate datetime datetime.truncate degrees
    duration duration.indays duration.inmonths duration.inseconds exp floor haversin head last left length
    localdatetime localdatetime.truncate localtime localtime.truncate log log10 ltrim nodes pi radians rand
    randomuuid range relationships replace right rtrim sign sin size split sqrt substring tail tan time
    time.truncate toboolean tofloat tointeger tolower tostring toupper trim""".split()  # noqa: SIM905
)
_HINTS = {
    "point": "Spatial values are not supported.",
    "apoc": "APOC is not available.",
    "exists": "Write `n.key IS NOT NULL`, or EXISTS { pattern }.",
    "shortestpath": "It belongs in a MATCH: `MATCH p = shortestPath((a)-[*]-(b))`.",
}

NEW_NODES, NEW_EDGES = "new_nodes", "new_edges"
"""Parameters. Each holds the start of a UUID, which the engine's number for a new element completes."""
NUMBER_DIGITS = 12


def call(name: str, arguments: list[str], scope: Scope) -> str:
    if name in _AS_THEY_ARE:
        return f"{name}({', '.join(arguments)})"
    if name not in _SPELLED_OUT:
        close = get_close_matches(name, [*_AS_THEY_ARE, *_SPELLED_OUT, *AGGREGATES], n=1)
        hint = _HINTS.get(name.partition(".")[0]) or (f"Did you mean {close[0]}()?" if close else "")
        raise QueryError(f"There is no function {name:.60}(). {hint}".strip())
    try:
        signature(_SPELLED_OUT[name]).bind(scope, *arguments)
    except TypeError:
        raise QueryError(f"{name}() can't take {len(arguments)} argument(s).") from None
    return _SPELLED_OUT[name](scope, *arguments)


def let(scope: Scope, value: str, body: Callable[[str], str]) -> str:
    """Work out a value once, however often `body` uses it."""
    if value.removeprefix("$").isidentifier():
        return body(value)
    name = dialect.variable(scope.new_name())
    return f"head([{name} IN [{value}] | {body(name)}])"


def subscript(scope: Scope, of: str, index: str) -> str:
    """`x[i]`, where only the running query knows whether `i` is a place or a key."""
    times, prefix = scope.parameter(sorted(dialect.TIME_KEYS)), scope.parameter(dialect.PREFIX)
    spelled = let(
        scope,
        index,
        lambda i: f"CASE WHEN {i} IS :: STRING AND NOT {i} IN {times} THEN {prefix} + {i} ELSE {i} END",
    )
    return f"{of}[{spelled}]"


def similarity(scope: Scope, first: str, second: str) -> str:
    """The cosine of two vectors or nodes, or null if one has no vector or their lengths differ."""
    scope.statement.compares_vectors = True

    def vector(x: str) -> str:
        own = f"{x}.{dialect.key('embedding')}"
        kept = f"CASE WHEN ${dialect.HAS_VECTORS} THEN embedding({x}, '{dialect.VECTORS}_emb') END"
        return f"CASE WHEN {x} IS :: NODE NOT NULL THEN coalesce({own}, {kept}) ELSE {x} END"

    def cosine(a: str, b: str) -> str:
        lists = f"{a} IS :: LIST<ANY> AND {b} IS :: LIST<ANY>"
        return f"CASE WHEN {lists} AND size({a}) = size({b}) THEN cosine({a}, {b}) END"

    return let(
        scope,
        let(scope, first, vector),
        lambda a: let(scope, let(scope, second, vector), lambda b: cosine(a, b)),
    )


def _identity(scope: Scope, element: str) -> str:
    if not scope.statement.writes:
        return f"{element}.id"

    def completed(start: str, x: str) -> str:
        return f"${start} + right('{'0' * NUMBER_DIGITS}' + toString(id({x})), {NUMBER_DIGITS})"

    return let(
        scope,
        element,
        lambda x: (
            f"CASE WHEN {x} IS NULL OR {x}.id IS :: STRING NOT NULL THEN {x}.id"
            f" WHEN {x} IS :: NODE THEN {completed(NEW_NODES, x)} ELSE {completed(NEW_EDGES, x)} END"
        ),
    )


def _unprefixed(name: str) -> str:
    return f"substring({name}, {len(dialect.PREFIX)})"


def _labels(scope: Scope, node: str) -> str:
    each = dialect.variable(scope.new_name())
    return f"[{each} IN labels({node}) WHERE {each} <> '{dialect.NODE}' | {_unprefixed(each)}]"


def _keys(scope: Scope, of: str) -> str:
    key, times = dialect.variable(scope.new_name()), scope.parameter(sorted(dialect.TIME_KEYS))
    prefixed = f"{key} STARTS WITH '{dialect.PREFIX}'"
    plain = f"CASE WHEN {prefixed} THEN {_unprefixed(key)} ELSE {key} END"
    return f"[{key} IN keys({of}) WHERE {prefixed} OR {key} IN {times} | {plain}]"


def _end(function: str, scope: Scope, edge: str) -> str:
    """The engine's own would come back as a mere title."""
    node = dialect.variable(scope.new_name())
    return let(
        scope, edge, lambda x: f"head([({node}:{dialect.NODE} {{id: {function}({x}).id}})-[*0]-() | {node}])"
    )


def _round(scope: Scope, number: str, digits: str | None = None) -> str:
    """Without digits, a half goes up, also below zero."""
    if digits:
        return f"round({number}, {digits})"
    return let(
        scope, number, lambda x: f"CASE WHEN {x} - floor({x}) = 0.5 THEN ceil({x}) ELSE round({x}) END"
    )


def _reverse(scope: Scope, value: str) -> str:
    """The engine would take the text "[1, 2]" for a list."""
    text = (
        "CASE WHEN {0} IS :: STRING NOT NULL THEN left(reverse('.' + {0}), size({0})) ELSE reverse({0}) END"
    )
    return let(scope, value, text.format)


def _between(scope: Scope, start: str, end: str) -> str:
    """Whole months first. The engine would count them as days."""

    def span(a: str, b: str) -> str:
        return f"(duration.inMonths({a}, {b}) + duration.between({a} + duration.inMonths({a}, {b}), {b}))"

    return let(scope, start, lambda a: let(scope, end, lambda b: span(a, b)))


def _is_empty(scope: Scope, value: str) -> str:
    def size(x: str) -> str:
        return f"size(CASE WHEN {x} IS :: STRING OR {x} IS :: LIST<ANY> THEN {x} ELSE {_keys(scope, x)} END)"

    return f"({let(scope, value, size)} = 0)"


_SPELLED_OUT: dict[str, Callable[..., str]] = {
    "duration.between": _between,
    "e": lambda _: "exp(1)",
    "elementid": _identity,
    "endnode": partial(_end, "endNode"),
    "id": _identity,
    "isempty": _is_empty,
    "keys": _keys,
    "labels": _labels,
    "lower": lambda _, text: f"toLower({text})",
    "nullif": lambda scope, a, b: let(scope, a, lambda x: f"CASE WHEN {x} = {b} THEN null ELSE {x} END"),
    "properties": lambda _, of: f"properties({of})",
    "reverse": _reverse,
    "round": _round,
    "similarity": similarity,
    "startnode": partial(_end, "startNode"),
    "timestamp": lambda _: "datetime().epochMillis",
    "tofloatornull": lambda _, value: f"toFloat({value})",
    "tointegerornull": lambda _, value: f"toInteger({value})",
    "type": lambda _, edge: _unprefixed(f"type({edge})"),
    "upper": lambda _, text: f"toUpper({text})",
    "vector.similarity.cosine": lambda _, a, b: f"((1 + cosine({a}, {b})) / 2)",
}
