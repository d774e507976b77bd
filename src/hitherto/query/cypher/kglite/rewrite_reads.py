"""Expressions and the patterns that match, written anew for the engine. Each may hold the other."""

import math

from hitherto.model.errors import QueryError
from hitherto.query.cypher.kglite import dialect, functions
from hitherto.query.cypher.kglite.matching import declared, lowered, pattern_text
from hitherto.query.cypher.kglite.scope import Holds, Scope
from hitherto.query.cypher.parser import syntax as s

_LONGEST = 2_000_000


def expression(node: s.Expression, scope: Scope) -> str:
    """Text that can stand wherever a variable can."""
    for projected, column in scope.columns:
        if projected == node:
            return dialect.variable(column)
    # Some rules repeat an operand, so nesting them could double the text at each level.
    if len(text := _expression(node, scope)) > _LONGEST:
        raise QueryError("The query is nested too deeply. Split it with WITH.")
    return text


def _expression(node: s.Expression, scope: Scope) -> str:
    def text(part: s.Expression | None, lead: str = "") -> str:
        return lead + expression(part, scope) if part else ""

    match node:
        case s.Value(_, value):
            return _value(value, scope)
        case s.Parameter(name):
            asked = scope.statement.asks_for
            return "$" + asked.setdefault(name, f"given{len(asked)}")
        case s.Variable(name):
            scope.holds(name)
            return dialect.variable(name)
        case s.Property(of, key) | s.Index(of, s.Value(_, str(key))):
            if scope.held_by(of) in (Holds.NODE, Holds.EDGE):
                scope.statement.keys.add(key)
            return f"{text(of)}.{dialect.key(key)}"
        case s.Index(of, s.Value() as place):
            return f"{text(of)}[{text(place)}]"
        case s.Index(of, index):
            return functions.subscript(scope, text(of), text(index))
        case s.Slice(of, start, end):
            return f"{text(of)}[{text(start)} .. {text(end)}]"
        case s.List(items):
            return f"[{', '.join(map(text, items))}]"
        case s.Map():
            return _map(node, scope)
        case s.Call():
            return _call(node, scope)
        case s.Unary(operator, operand):
            return f"({text(operand)} {operator})" if "IS" in operator else f"({operator} {text(operand)})"
        case s.Binary():
            return _binary(node, scope)
        case s.HasLabel():
            return _has_label(node, scope)
        case s.Case(subject, branches, otherwise):
            cases = "".join(text(test, " WHEN ") + text(result, " THEN ") for test, result in branches)
            return f"(CASE{text(subject, ' ')}{cases}{text(otherwise, ' ELSE ')} END)"
        case s.Loop() | s.Reduce():
            return _loop(node, scope)
        case s.Matches(function, match, value):
            found, inner = matching(match, scope)
            if value is None:
                # The engine would take `(COUNT {` for the start of a node.
                return (
                    f"coalesce(COUNT {{ MATCH {found} }}, 0)"
                    if function == "COUNT"
                    else f"EXISTS {{ MATCH {found} }}"
                )
            if match.patterns[1:] or not match.patterns[0].edges:
                raise QueryError(
                    "COLLECT { } takes one path here. Use CALL (x) { … } with collect() instead."
                )
            return f"[{found} | {expression(value, inner)}]"


def matching(match: s.Match, scope: Scope) -> tuple[str, Scope]:
    """What follows MATCH, and the scope after it."""
    match = lowered(match, scope)
    inner = declared(match.patterns, scope, nullable=match.optional)
    compared = _compared(match.where)
    patterns = (
        pattern_text(each, lambda value: expression(value, inner), inner, compared=compared)
        for each in match.patterns
    )
    return ", ".join(patterns) + (f" WHERE {expression(match.where, inner)}" if match.where else ""), inner


def _compared(test: s.Expression | None) -> dict[str, str]:
    """The variables that WHERE pins down by a property, each with its key."""
    match test:
        case s.Binary("AND", left, right):
            return _compared(right) | _compared(left)
        case s.Binary("=", s.Property(s.Variable(name), key), _):
            return {name: key}
    return {}


def _value(value: object, scope: Scope) -> str:
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return f"({value!r})" if str(value).startswith("-") else repr(value)
    return scope.parameter(value)


def _has_label(node: s.HasLabel, scope: Scope) -> str:
    """The engine's own test is only right for a node, and is false for null."""
    of, label = expression(node.of, scope), dialect.label(node.label)
    if scope.is_node(node.of) and s.variables_in(node.of).isdisjoint(scope.nullable):
        return f"({of}:{label})"
    type = scope.parameter(dialect.PREFIX + node.label)
    return functions.let(
        scope,
        of,
        lambda x: f"(CASE WHEN {x} IS :: NODE NOT NULL THEN ({x}:{label}) ELSE type({x}) = {type} END)",
    )


def _binary(node: s.Binary, scope: Scope) -> str:
    owners = [owner(each) for each in (node.left, node.right)]
    comparable = all(each and scope.is_node(each) for each in owners)
    if node.operator in ("=", "<>") and any(owners) and not comparable:
        raise QueryError("properties() can't be compared with a map. Compare the properties one by one.")
    left, right = expression(node.left, scope), expression(node.right, scope)
    if isinstance(node.left, s.Binary) and node.left.operator == node.operator in ("AND", "OR"):
        left = left[1:-1] if left.startswith("(") else left  # a long run would be too deep for the engine
    return f"({left} {node.operator} {right})"


def owner(node: s.Expression) -> s.Expression | None:
    """The `n` of `properties(n)` or of `n {.*}`."""
    match node:
        case s.Call("properties", (of,)) | s.Map(_, s.Variable() as of, True):
            return of
    return None


def _map(node: s.Map, scope: Scope) -> str:
    entries = [f"{dialect.key(key)}: {expression(value, scope)}" for key, value in node.entries]
    if node.of is None:
        return f"{{{', '.join(entries)}}}"
    of = expression(node.of, scope)
    if not node.everything:
        return f"(CASE WHEN {of} IS NULL THEN null ELSE {{{', '.join(entries)}}} END)"
    if scope.is_node(node.of):
        # The engine always includes the id, and two nodes with equal properties should give equal maps.
        return f"coalesce({of} {{{', '.join(['.*', 'id: 0', *entries])}}}, null)"
    if entries:
        raise QueryError(f"`{node.of.name:.60} {{.*, …}}` needs a node from MATCH. List the keys instead.")
    return f"properties({of})"


def _call(node: s.Call, scope: Scope) -> str:
    match node:
        case s.Call("exists", (s.Matches() as pattern,)):
            return expression(pattern, scope)
        case s.Call("properties", (s.Variable() as of,)):
            return _map(s.Map((), of, everything=True), scope)
    arguments = [expression(each, scope) for each in node.arguments]
    if aggregate := functions.AGGREGATES.get(node.name):
        return f"{aggregate}({'DISTINCT ' * node.distinct}{', '.join(arguments) or '*'})"
    if node.distinct:
        raise QueryError(f"DISTINCT goes with an aggregate such as count(), and not with {node.name:.60}().")
    return f"({functions.call(node.name, arguments, scope)})"


def _loop(node: s.Loop | s.Reduce, scope: Scope) -> str:
    start = f"{dialect.variable(node.variable)} IN {expression(node.source, scope)}"
    inner = scope.plus(node.variable)
    if isinstance(node, s.Reduce):
        total = f"{dialect.variable(node.total)} = {expression(node.initial, scope)}"
        return f"reduce({total}, {start} | {expression(node.step, inner.plus(node.total))})"
    if node.where:
        start += f" WHERE {expression(node.where, inner)}"
    if node.function:
        return f"{node.function}({start})"
    return f"[{start} | {expression(node.value or s.Variable(node.variable), inner)}]"
