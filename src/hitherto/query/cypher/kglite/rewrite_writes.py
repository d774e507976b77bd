"""The clauses that write, written anew for the engine."""

from dataclasses import replace

from hitherto.model.errors import QueryError
from hitherto.query.cypher.kglite import dialect
from hitherto.query.cypher.kglite.matching import declared, named, pattern_text
from hitherto.query.cypher.kglite.rewrite_reads import expression, matching, owner
from hitherto.query.cypher.kglite.scope import Holds, Scope
from hitherto.query.cypher.parser import syntax as s

_MARK = "merged_by"
"""A key that no user's can be. It tells a path that a row has just made from one that it found."""


def write(clause: s.Write, scope: Scope, *, looping: bool = False) -> tuple[str, Scope]:
    scope.statement.writes = True
    text, scope = _write(clause, scope, looping)
    changes = any(isinstance(each, s.Assign | s.Relabel) for each in s.within(clause))
    return text, scope.after_changes() if changes else scope


def _write(clause: s.Write, scope: Scope, looping: bool) -> tuple[str, Scope]:
    match clause:
        case s.Update():
            return _update(clause, scope), scope
        case s.Create(patterns):
            texts = []
            for pattern in patterns:
                text, scope = _create(pattern, scope, looping)
                texts.append(text)
            return " ".join(texts), scope
        case s.Merge():
            return _merge(clause, scope, looping)
        case s.Delete(targets, detach):
            # Nodes last, since one can go only once its edges have.
            return " ".join(
                _delete(each, detach, scope) for each in sorted(targets, key=scope.is_node)
            ), scope
        case s.Foreach(variable, source, clauses):
            inner, texts = scope.plus(variable), []
            for each in clauses:
                text, inner = write(each, inner, looping=True)
                texts.append(text)
            return _foreach(dialect.variable(variable), expression(source, scope), " ".join(texts)), scope


def _foreach(variable: str, source: str, body: str) -> str:
    return f"FOREACH ({variable} IN {source} | {body})"


def _when(test: str, body: str, scope: Scope, item: str = "1") -> str:
    source = f"CASE WHEN {test} THEN [{item}] ELSE [] END"
    return _foreach(dialect.variable(scope.new_name()), source, body) if body else ""


def _refusing(test: str, message: str, scope: Scope) -> str:
    return _when(test, f"CREATE (:{dialect.NODE})", scope, scope.failure(message))


def _update(clause: s.Update, scope: Scope) -> str:
    texts = []
    for change in clause.changes:
        text = f"{change.keyword if isinstance(change, s.Relabel) else 'SET'} {_change(change, scope)}"
        if isinstance(change, s.Assign) and scope.held_by(change.target) is Holds.EDGE:
            # An edge's id is among its properties as the engine sees them, so a whole map would replace it.
            id, kept = f"{expression(change.target, scope)}.id", dialect.variable(scope.new_name())
            text = _foreach(kept, f"[{id}]", f"{text} SET {id} = {kept}")
        texts.append(text)
    return " ".join(texts)


def _change(change: s.Assign | s.Relabel, scope: Scope) -> str:
    match change:
        case s.Relabel(_, variable, labels):
            return expression(s.Variable(variable), scope) + "".join(
                f":{dialect.label(each)}" for each in labels
            )
        case s.Assign(s.Property(of, key) | s.Index(of, s.Value(_, str(key))), _, value):
            return f"{expression(of, scope)}.{dialect.key(key)} = {expression(value, scope)}"
        case s.Assign(s.Variable() as whole, operator, value):
            target = expression(whole, scope)
            return f"{target} {operator} {_new_properties(target, value, scope)}"
    raise QueryError("A key in SET or REMOVE must be a string or a parameter. Use `SET n += map` for others.")


def _new_properties(target: str, value: s.Expression, scope: Scope) -> str:
    source = owner(value) or value
    if scope.is_node(source):
        entries = value.entries if isinstance(value, s.Map) else ()
        listed = "".join(f", {dialect.key(key)}: {expression(each, scope)}" for key, each in entries)
        return f"{expression(source, scope)} {{.*, id: {target}.id{listed}}}"
    text = expression(value, scope)
    return f"properties({text})" if scope.held_by(value) is Holds.EDGE else text


def _delete(target: s.Expression, detach: bool, scope: Scope) -> str:
    keyword, text = "DETACH DELETE" if detach else "DELETE", expression(target, scope)
    each = dialect.variable(scope.new_name())
    if not isinstance(target, s.Variable):
        return _foreach(each, f"[{text}]", f"{keyword} {each}")
    if scope.holds(target.name) is Holds.PATH:
        parts = (f"coalesce({part}({text}), [])" for part in ("relationships", "nodes"))
        return " ".join(_foreach(each, part, f"{keyword} {each}") for part in parts)
    return f"{keyword} {text}"


def _checks(pattern: s.Pattern, scope: Scope, keyword: str) -> str:
    """Refuses a pattern that can't be created. Returns the clauses that refuse what only a row can show."""
    plain = not pattern.shortest and not any(each.where for each in pattern.parts)
    if not plain or any(len(edge.types) != 1 or edge.hops or edge.similarity for edge in pattern.edges):
        raise QueryError(f"{keyword} takes plain labels, and exactly one type for each edge.")
    bound = [node for node in pattern.nodes if node.variable in scope.variables]
    again = [node.variable for node in bound if node.labels or node.properties or not pattern.edges]
    again += [edge.variable for edge in pattern.edges if edge.variable in scope.variables]
    if again:
        raise QueryError(f"The variable `{again[0]:.60}` is already defined, so {keyword} can't describe it.")
    return "".join(
        _refusing(f"{dialect.variable(name)} IS NULL", f"{keyword} can't join an edge to null.", scope) + " "
        for name in sorted(scope.nullable.intersection(node.variable for node in bound))
    )


def _new_pattern(pattern: s.Pattern, scope: Scope, *, finds: bool = False) -> str:
    inner, seen = declared([pattern], scope), set(scope.variables)

    def new(node: s.NodePattern) -> bool:
        known = node.variable in seen
        seen.update(filter(None, [node.variable]))
        return not known

    return pattern_text(
        pattern, lambda value: expression(value, inner), inner, compared={} if finds else None, new=new
    )


def _create(pattern: s.Pattern, scope: Scope, looping: bool) -> tuple[str, Scope]:
    checks = _checks(pattern, scope, "CREATE")
    if not all(edge.direction for edge in pattern.edges):
        raise QueryError("CREATE needs a direction for each edge: -> or <-.")
    if not pattern.variable or looping:
        plain = replace(pattern, variable=None)
        return f"{checks}CREATE {_new_pattern(plain, scope)}", declared([plain], scope)
    # The engine names only a path that it has matched.
    nodes = tuple(named(node, scope) for node in pattern.nodes)
    edges = tuple(replace(edge, variable=edge.variable or scope.new_name()) for edge in pattern.edges)
    creation, scope = _create(s.Pattern(nodes, edges), scope, looping)
    bare = s.Pattern(
        tuple(s.NodePattern(node.variable) for node in nodes),
        tuple(replace(edge, properties=()) for edge in edges),
        pattern.variable,
    )
    found, scope = matching(s.Match((bare,)), scope)
    return f"{creation} WITH * MATCH {found}", scope


def _merge(clause: s.Merge, scope: Scope, looping: bool) -> tuple[str, Scope]:
    pattern = clause.pattern
    checks, after = _checks(pattern, scope, "MERGE"), declared([pattern], scope)
    ends_bound = all(node.variable in scope.variables for node in pattern.nodes)
    one_edge = len(pattern.edges) == 1 and ends_bound and pattern.edges[0].direction
    if pattern.variable or (pattern.edges and not one_edge):
        if looping:
            raise QueryError(
                "Within FOREACH, MERGE each node on its own, and then the edge with a direction."
            )
        return checks + _merge_path(clause, scope), after
    events = [
        f" ON {event} SET {', '.join(_change(change, after) for change in update.changes)}"
        for event, update in (("CREATE", clause.on_create), ("MATCH", clause.on_match))
        if update.changes
    ]
    return f"{checks}MERGE {_new_pattern(pattern, scope, finds=True)}{''.join(events)}", after


def _merge_path(clause: s.Merge, scope: Scope) -> str:
    """The engine merges only an edge between bound nodes. So each row creates the path if it is absent."""
    if not clause.pattern.edges:
        raise QueryError("MERGE can't name the path of a single node.")
    first, *others = clause.pattern.edges
    first = replace(first, variable=first.variable or scope.new_name())
    nodes = tuple(named(node, scope) for node in clause.pattern.nodes)
    pattern = replace(clause.pattern, nodes=nodes, edges=(first, *others))
    directed = tuple(replace(edge, direction=edge.direction or ">") for edge in pattern.edges)
    edge, row, made = map(dialect.variable, (first.variable or "", scope.new_name(), scope.new_name()))

    values = [value for each in pattern.parts for _, value in each.properties]
    nulls = " OR ".join(f"{expression(value, scope)} IS NULL" for value in values) or "false"
    there, _ = matching(s.Match((replace(pattern, variable=None),)), scope)
    creation = _new_pattern(s.Pattern(nodes, directed), scope)
    found, after = matching(s.Match((pattern,)), scope)
    steps = (
        _refusing(nulls, "MERGE can't use null as the value of a property.", scope),
        f"WITH *, randomUUID() AS {row}",
        _when(f"NOT EXISTS {{ MATCH {there} }}", f"CREATE {creation} SET {edge}.{_MARK} = {row}", scope),
        f"WITH * MATCH {found} WITH *, coalesce({edge}.{_MARK} = {row}, false) AS {made}",
        _when(made, f"REMOVE {edge}.{_MARK} {_update(clause.on_create, after)}", scope),
        _when(f"NOT {made}", _update(clause.on_match, after), scope),
    )
    return " ".join(steps)
