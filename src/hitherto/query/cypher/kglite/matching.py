"""Patterns: the variables that they bind, what of them becomes a WHERE, and their text for the engine."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from hitherto.model.errors import QueryError
from hitherto.query.cypher.kglite import dialect
from hitherto.query.cypher.kglite.scope import Holds, Scope
from hitherto.query.cypher.parser import syntax as s
from hitherto.query.cypher.parser.patterns import all_of

# Left open, the engine would stop at ten hops with only a warning.
_ANY_LENGTH = 1_000_000_000


def lowered(match: s.Match, scope: Scope) -> s.Match:
    """The same match, with plain patterns and all its tests in WHERE."""
    patterns: list[s.Pattern] = []
    tests: list[s.Expression | None] = []
    for pattern in match.patterns:
        if any(edge.where and edge.hops for edge in pattern.edges):
            raise QueryError(
                "WHERE can't stand in an edge of variable length. Use all(r IN … WHERE …) after it."
            )
        tests += [each.where for each in pattern.parts]
        pattern, same = _with_new_edge_variables(pattern, scope)
        pieces, alike = _cut_at_similarity(pattern, scope)
        patterns += pieces
        tests += same + alike
        path = {pattern.variable, *(edge.variable for edge in pattern.edges)}
        if pattern.shortest and not path.isdisjoint(s.variables_in((match.where, *tests))):
            # Neo4j looks for the shortest path that passes, and the engine would test the shortest of all.
            raise QueryError(
                "WHERE can't test a shortest path. Put WITH before it, or match -[*]- and sort by length."
            )
    return replace(match, patterns=tuple(patterns), where=all_of(*tests, match.where))


def _with_new_edge_variables(pattern: s.Pattern, scope: Scope) -> tuple[s.Pattern, list[s.Expression]]:
    """An edge that is already bound would match only in the direction in which it was first walked."""
    edges: list[s.EdgePattern] = []
    tests: list[s.Expression] = []
    for edge in pattern.edges:
        if edge.variable in scope.variables:
            tests.append(s.Binary("=", s.Variable(name := scope.new_name()), s.Variable(edge.variable)))
            edge = replace(edge, variable=name)
        edges.append(edge)
    return replace(pattern, edges=tuple(edges)), tests


def _cut_at_similarity(pattern: s.Pattern, scope: Scope) -> tuple[list[s.Pattern], list[s.Expression]]:
    """`(a)-[:SIMILAR_TO > x]->(b)` is no edge, but two patterns and a test."""
    place = next((place for place, edge in enumerate(pattern.edges) if edge.similarity), None)
    if place is None:
        return [pattern], []
    edge = pattern.edges[place]
    if not edge.similarity or pattern.variable or pattern.shortest or edge != _bare(edge):
        raise QueryError(
            "SIMILAR_TO with a bound is only a test: it has no variable, properties or length, "
            "and is in no named path. For the score, return similarity(a, b)."
        )
    left, right = (named(node, scope) for node in pattern.nodes[place : place + 2])
    ends = (s.Variable(left.variable or ""), s.Variable(right.variable or ""))
    operator, bound = edge.similarity
    rest = s.Pattern((right, *pattern.nodes[place + 2 :]), pattern.edges[place + 1 :])
    pieces, tests = _cut_at_similarity(rest, scope)
    return (
        [s.Pattern((*pattern.nodes[:place], left), pattern.edges[:place]), *pieces],
        [s.Binary("<>", *ends), s.Binary(operator, s.Call("similarity", ends), bound), *tests],
    )


def _bare(edge: s.EdgePattern) -> s.EdgePattern:
    return replace(edge, variable=None, hops=None, properties=())


def named(node: s.NodePattern, scope: Scope) -> s.NodePattern:
    return node if node.variable else replace(node, variable=scope.new_name())


def declared(patterns: Iterable[s.Pattern], scope: Scope, *, nullable: bool = False) -> Scope:
    for pattern in patterns:
        if pattern.variable in scope.variables:
            raise QueryError(f"The variable `{pattern.variable:.60}` is already defined.")
        bound = [
            *((node.variable, Holds.NODE) for node in pattern.nodes),
            *((edge.variable, Holds.COPIES if edge.hops else Holds.EDGE) for edge in pattern.edges),
            (pattern.variable, Holds.PATH),
        ]
        for name, holds in bound:
            if name and name not in scope.variables:
                scope = scope.plus(name, holds=holds, nullable=nullable)
            elif name and scope.holds(name) not in (holds, Holds.ANYTHING, Holds.COPIES, Holds.OLD_COPIES):
                raise QueryError(f"The variable `{name:.60}` already stands for another sort of thing.")
    return scope


def pattern_text(
    pattern: s.Pattern,
    value: Callable[[s.Expression], str],
    scope: Scope,
    *,
    compared: Mapping[str, str] | None = None,
    new: Callable[[s.NodePattern], bool] = lambda _: False,
) -> str:
    """`compared` has the keys by which WHERE finds variables. `new` tells a node that may be created."""
    statement = scope.statement

    def part(variable: str | None, names: str, properties: s.Entries) -> str:
        statement.keys.update(key for key, _ in properties)
        entries = ", ".join(f"{dialect.key(key)}: {value(each)}" for key, each in properties)
        return (
            f"{dialect.variable(variable) if variable else ''}{names}{f' {{{entries}}}' if entries else ''}"
        )

    def node_text(node: s.NodePattern) -> str:
        statement.labels.update(node.labels)
        lookup = node.properties[0][0] if node.properties else (compared or {}).get(node.variable or "")
        if lookup and compared is not None:
            statement.lookups.add(lookup)
        labels = [dialect.NODE] * bool(lookup or new(node)) + [dialect.label(each) for each in node.labels]
        return f"({part(node.variable, ''.join(f':{label}' for label in labels), node.properties)})"

    def edge_text(edge: s.EdgePattern) -> str:
        statement.types.update(edge.types)
        names = ":" + "|".join(map(dialect.label, edge.types)) if edge.types else ""
        if edge.hops:
            names += f"*{edge.hops[0]}..{_ANY_LENGTH if edge.hops[1] is None else edge.hops[1]}"
        line = f"-[{part(edge.variable, names, edge.properties)}]-"
        return f"<{line}" if edge.direction == "<" else line + edge.direction

    text = node_text(pattern.nodes[0]) + "".join(
        edge_text(edge) + node_text(node) for edge, node in zip(pattern.edges, pattern.nodes[1:], strict=True)
    )
    text = f"{pattern.shortest}({text})" if pattern.shortest else text
    return f"{dialect.variable(pattern.variable)} = {text}" if pattern.variable else text
