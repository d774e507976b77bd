"""A query's syntax tree, written anew for the engine."""

from dataclasses import replace

from hitherto.model.errors import QueryError
from hitherto.query.cypher.kglite import dialect
from hitherto.query.cypher.kglite.functions import AGGREGATES
from hitherto.query.cypher.kglite.rewrite_reads import expression, matching
from hitherto.query.cypher.kglite.rewrite_writes import write
from hitherto.query.cypher.kglite.scope import Holds, Rewritten, Scope
from hitherto.query.cypher.parser import syntax as s


def rewritten(query: s.Query) -> Rewritten:
    statement = Rewritten()
    if len(query.parts) > 1 and _writes(query):
        raise QueryError("A query with UNION can't write. Send the parts as statements, with ; between them.")
    statement.text, statement.columns = _query(query, Scope(statement))
    return statement


def _query(query: s.Query, scope: Scope, *, importing: bool = False) -> tuple[str, list[str]]:
    def seen_by(first: s.Clause) -> Scope:
        imports = isinstance(first, s.Projection) and first.keyword == "WITH"
        return scope.only() if importing and not imports else scope

    texts, columns = zip(*(_part(clauses, seen_by(clauses[0])) for clauses in query.parts), strict=True)
    if any(each != columns[0] for each in columns):
        raise QueryError("All the parts of a UNION must return the same columns, in the same order.")
    return (" UNION ALL " if query.keep_duplicates else " UNION ").join(texts), columns[0]


def _part(clauses: tuple[s.Clause, ...], scope: Scope) -> tuple[str, list[str]]:
    texts = []
    for clause in clauses:
        text, scope = _clause(clause, scope)
        texts.append(text)
    return " ".join(texts), list(scope.variables) if isinstance(clauses[-1], s.Projection) else []


def _clause(clause: s.Clause, scope: Scope) -> tuple[str, Scope]:
    _refuse_old_copies(clause, scope)
    match clause:
        case s.Match():
            return _match(clause, scope)
        case s.Unwind(source, variable):
            return f"UNWIND {expression(source, scope)} AS {dialect.variable(variable)}", _adding(
                scope, variable
            )
        case s.Projection():
            return _projection(clause, scope)
        case s.Subquery():
            return _subquery(clause, scope)
    return write(clause, scope)


def _adding(scope: Scope, *names: str) -> Scope:
    if again := [name for name in names if name in scope.variables]:
        raise QueryError(f"The variable `{again[0]:.60}` is already defined.")
    return scope.plus(*names)


def _match(clause: s.Match, scope: Scope) -> tuple[str, Scope]:
    *plain, last = clause.patterns
    if plain and last.shortest and not clause.optional:
        # The engine takes a shortest path only as the first pattern of a MATCH.
        first, scope = _match(s.Match(tuple(plain)), scope)
        second, scope = _match(replace(clause, patterns=(last,)), scope)
        return f"{first} {second}", scope
    text, scope = matching(clause, scope)
    return f"{'OPTIONAL ' * clause.optional}MATCH {text}", scope


def _projection(clause: s.Projection, scope: Scope) -> tuple[str, Scope]:
    items = _items(clause, scope)
    grouping, grouped = _grouping(items, scope)
    after = scope.only()
    for name, value in items:
        nullable = not isinstance(value, s.Variable) or value.name in scope.nullable
        after = after.plus(name, holds=_holds(value, scope), nullable=nullable)
    # Sorting and WHERE also see the earlier variables, unless rows were folded together.
    sorting = replace(after, variables=scope.variables | after.variables)
    if clause.distinct or _aggregates(items):
        shadowed = {name for name, value in items if value != s.Variable(name)} & scope.variables.keys()
        columns = ((value, name) for name, value in items if shadowed.isdisjoint(s.variables_in(value)))
        sorting = replace(after, columns=tuple(columns))

    listed = ", ".join(_item(name, value, grouped) for name, value in items)
    text = f"{grouping}{clause.keyword} {'DISTINCT ' * clause.distinct}{listed or '*'}"
    if clause.order:
        keys = (expression(key, sorting) + " DESC" * descending for key, descending in clause.order)
        text += f" ORDER BY {', '.join(keys)}"
    for keyword, count in (("SKIP", clause.skip), ("LIMIT", clause.limit)):
        text += f" {keyword} {expression(count, scope.only())}" if count else ""
    return text + (f" WHERE {expression(clause.where, sorting)}" if clause.where else ""), after


def _item(name: str, value: s.Expression, scope: Scope) -> str:
    text, column = expression(value, scope), dialect.variable(name)
    return text if text == column else f"{text} AS {column}"


def _grouping(items: s.Entries, scope: Scope) -> tuple[str, Scope]:
    """A WITH that aggregates first, since the engine may miss an aggregate within an expression."""
    aggregates = _aggregates(items)
    if all(value in aggregates or not _aggregates(value) for _, value in items):
        return "", scope
    keys = [value for _, value in items if not _aggregates(value)]
    names = {
        value: value.name if isinstance(value, s.Variable) else scope.new_name()
        for value in (*keys, *aggregates)
    }
    listed = ", ".join(_item(name, value, scope) for value, name in names.items())
    kept = scope.only(*(key.name for key in keys if isinstance(key, s.Variable)))
    return f"WITH {listed} ", replace(kept, columns=tuple(names.items()))


def _holds(value: s.Expression, scope: Scope) -> Holds:
    match value:
        case s.Variable(name):
            return scope.holds(name)
        case s.Call("nodes" | "relationships"):
            return Holds.COPIES
        case s.Call("collect", parts) | s.List(parts):
            pass
        case s.Map(entries):
            parts = tuple(each for _, each in entries)
        case _:
            parts = ()
    return (
        Holds.COPIES if any(_holds(each, scope) is not Holds.ANYTHING for each in parts) else Holds.ANYTHING
    )


def _refuse_old_copies(clause: s.Clause, scope: Scope) -> None:
    """Such a list can't be looked into. It may be counted, or returned: results are looked up again."""
    if isinstance(clause, s.Write) or Holds.OLD_COPIES not in scope.variables.values():
        return
    items = [value for _, value in clause.items] if isinstance(clause, s.Projection) else [clause]
    looking = (each for each in items if not isinstance(each, s.Variable) and not _is_size(each))
    for name in s.variables_in(tuple(looking)):
        if scope.variables.get(name) is Holds.OLD_COPIES:
            raise QueryError(
                f"`{name:.60}` was collected before a SET, and would not show it. MATCH its nodes again."
            )


def _is_size(value: object) -> bool:
    return (
        isinstance(value, s.Call)
        and value.name == "size"
        and all(isinstance(each, s.Variable) for each in value.arguments)
    )


def _items(clause: s.Projection, scope: Scope) -> s.Entries:
    names = [name for name, _ in clause.items]
    if len(set(names)) < len(names):
        raise QueryError("Two columns have the same name. Rename one with AS.")
    everything = [(name, s.Variable(name)) for name in scope.named() if clause.star and name not in names]
    if clause.keyword == "RETURN" and not (everything or names):
        raise QueryError("RETURN * has no variables to return.")
    return (*everything, *clause.items)


def _subquery(clause: s.Subquery, scope: Scope) -> tuple[str, Scope]:
    if _writes(clause.query):
        raise QueryError("CALL { } can't write. Write in the outer query, after UNWIND or within FOREACH.")
    imports = scope.named() if clause.star else clause.imports
    if imports is None:
        # Each part takes what its first WITH names.
        text, columns = _query(clause.query, scope, importing=True)
        return f"CALL {{ {text} }}", _adding(scope, *columns)
    text, columns = _query(clause.query, scope.only(*imports))
    return f"CALL ({', '.join(map(dialect.variable, imports))}) {{ {text} }}", _adding(scope, *columns)


def _writes(query: s.Query) -> bool:
    return any(isinstance(clause, s.Write) for part in query.parts for clause in part)


def _aggregates(tree: object) -> list[s.Call]:
    return [each for each in s.within(tree) if isinstance(each, s.Call) and each.name in AGGREGATES]
