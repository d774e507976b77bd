"""The grammar of clauses and statements."""

from collections.abc import Callable
from dataclasses import replace

from hitherto.model.constraints import Constraint
from hitherto.query.cypher.parser import syntax as s
from hitherto.query.cypher.parser.patterns import PatternParser

NULL = s.Value("NULL", None)

# A procedure is the query that it stands for. None of the engine's own can be called.
_PROCEDURES = {
    "db.labels": "MATCH (n) UNWIND labels(n) AS label RETURN DISTINCT label",
    "db.relationshipTypes": "MATCH ()-[r]->() RETURN DISTINCT type(r) AS relationshipType",
    "db.propertyKeys": (
        "MATCH (n) UNWIND keys(n) AS propertyKey RETURN propertyKey"
        " UNION MATCH ()-[r]->() UNWIND keys(r) AS propertyKey RETURN propertyKey"
    ),
}
_SIMILARITY = "For nearest neighbours, use -[:SIMILAR_TO > 0.8]-> or ORDER BY similarity(a, b) DESC."
_HINTS = {
    "LOAD": "A query can't read files. Pass the rows as a parameter, and UNWIND it.",
    "USE": "A query sees one user's memory, and no other graph.",
    "SHOW": "There is only SHOW CONSTRAINTS. For the schema, give no query.",
    "EXPLAIN": "Run the query without it.",
    "PROFILE": "Run the query without it.",
}


class Parser(PatternParser):
    def script(self) -> list[s.Statement]:
        statements = [self._statement()]
        while self.take(";") and self.peek().kind != "end":
            statements.append(self._statement())
        if self.peek().kind != "end":
            raise self.expected("a clause or the end of the query")
        return statements

    def query(self) -> s.Query:
        parts, kinds = [self._clauses()], set()
        while self.take("UNION"):
            kinds.add(self.take("ALL"))
            parts.append(self._clauses())
        if len(kinds) > 1:
            raise self.error("UNION and UNION ALL can't be mixed")
        return s.Query(tuple(parts), keep_duplicates=True in kinds)

    def matches(self, function: str) -> s.Matches:
        self.expect("{")
        self.take("MATCH")
        found = s.Matches(function, self._match())
        returned = self._projection("RETURN") if self.take("RETURN") else None
        items = returned.items if returned else ()
        if function == "COLLECT" and len(items) == 1 and returned == s.Projection("RETURN", items):
            found = replace(found, value=items[0][1])
        elif function == "COLLECT" or not self.at("}") or (returned and not _only_names(returned)):
            raise self.error(f"{function} {{ }} takes one MATCH here", "Use CALL (x) { … } for more.")
        self.expect("}")
        return found

    def _statement(self) -> s.Statement:
        if self.take("CREATE", "CONSTRAINT"):
            return self._constraint()
        if self.take("DROP", "CONSTRAINT"):
            return s.DropConstraint(self.name(), self.take("IF", "EXISTS"))
        if self.take("SHOW", "CONSTRAINTS"):
            return s.ShowConstraints()
        if self.at("CREATE", "VECTOR", "INDEX") or self.at("CREATE", "FULLTEXT", "INDEX"):
            raise self.error("Vector and full-text indexes are not supported", _SIMILARITY)
        indexes = (("CREATE",), ("CREATE", "RANGE"), ("CREATE", "TEXT"), ("DROP",))
        if any(self.at(*start, "INDEX") and self.peek(len(start) + 1).key != "=" for start in indexes):
            return self._index()
        return self.query()

    def _index(self) -> s.Indexing:
        if self.take("DROP", "INDEX"):
            self.name()
            self.take("IF", "EXISTS")
            return s.Indexing()
        while not self.take("INDEX"):
            self.next()
        self._title()
        self.pattern()
        self.expect("ON", "(")
        self.several(self.expression, ")")
        return s.Indexing()

    def _title(self) -> tuple[str | None, bool]:
        """`name IF NOT EXISTS FOR`, of which only the last word is needed."""
        name = None if self.at("FOR") or self.at("IF", "NOT") else self.name()
        if_absent = self.take("IF", "NOT", "EXISTS")
        self.expect("FOR")
        return name, if_absent

    def _constraint(self) -> s.CreateConstraint:
        name, if_absent = self._title()
        nodes = self.pattern().nodes
        self.expect("REQUIRE")

        def key() -> str:
            if self.name() != nodes[0].variable:
                raise self.error("The property must be one of the node that FOR names")
            self.expect(".")
            return self.name()

        keys = () if nodes[1:] else self.several(key, ")") if self.take("(") else (key(),)
        if not keys or len(nodes[0].labels) != 1 or not self.take("IS", "UNIQUE"):
            hint = "Its form is CREATE CONSTRAINT name FOR (n:Label) REQUIRE n.key IS UNIQUE."
            raise self.error("Only a uniqueness constraint on one label is supported", hint)
        label = nodes[0].labels[0]
        return s.CreateConstraint(Constraint(name or "_".join((label, *keys)), label, keys), if_absent)

    def _clauses(self) -> tuple[s.Clause, ...]:
        clauses: list[s.Clause] = []
        while True:
            if self.take("RETURN"):
                return (*clauses, self._projection("RETURN"))
            if self.take("CALL"):
                clauses += (
                    [self._subquery()] if self.at("{") or self.at("(") else self._procedure(not clauses)
                )
            elif clause := self._read() or self._write():
                clauses.append(clause)
            elif hint := _HINTS.get(self.peek().key):
                raise self.error(f"{self.peek().key} is not supported", hint)
            elif clauses and (isinstance(clauses[-1], s.Write) or _returns(clauses[-1])):
                return tuple(clauses)
            else:
                raise self.expected("a clause such as MATCH or RETURN")

    def _read(self) -> s.Clause | None:
        if self.take("MATCH"):
            return self._match()
        if self.take("OPTIONAL", "MATCH"):
            return replace(self._match(), optional=True)
        if self.take("WITH"):
            return replace(self._projection("WITH"), where=self.where())
        if self.take("UNWIND"):
            source = self.expression()
            self.expect("AS")
            return s.Unwind(source, self.name())
        return None

    def _write(self) -> s.Write | None:
        if self.take("CREATE"):
            return s.Create(self.several(self.pattern))
        if self.take("MERGE"):
            return self._merge()
        if self.at("SET") or self.at("REMOVE"):
            return s.Update(self._changes(self.next().key))
        if (detach := self.take("DETACH", "DELETE")) or self.take("DELETE"):
            return s.Delete(self.several(self.expression), detach)
        if self.take("FOREACH", "("):
            variable, source = self.binding()
            self.expect("|")
            if not (clauses := tuple(iter(self._write, None))):
                raise self.expected("a clause that writes")
            self.expect(")")
            return s.Foreach(variable, source, clauses)
        return None

    def _match(self) -> s.Match:
        return s.Match(self.several(self.pattern), self.where())

    def _projection(self, keyword: str) -> s.Projection:
        def item() -> tuple[str, s.Expression]:
            start, value = self.place, self.expression()
            if self.take("AS"):
                return self.name(), value
            if isinstance(named := value.of if isinstance(value, s.Map) else value, s.Variable):
                return named.name, value
            if keyword == "WITH":
                raise self.expected("AS and a name")
            return self.source_since(start), value

        distinct, star = self.take("DISTINCT"), self.take("*")
        items = self.several(item) if not star or self.take(",") else ()
        order = self.several(self._sort_key) if self.take("ORDER", "BY") else ()
        skip = self.expression() if self.take("SKIP") or self.take("OFFSET") else None
        limit = self.expression() if self.take("LIMIT") else None
        return s.Projection(keyword, items, star, distinct, order, skip, limit)

    def _sort_key(self) -> tuple[s.Expression, bool]:
        key = self.expression()
        if self.take("ASC") or self.take("ASCENDING"):
            return key, False
        return key, self.take("DESC") or self.take("DESCENDING")

    def _merge(self) -> s.Merge:
        pattern = self.pattern()
        changes: dict[str, tuple[s.Assign | s.Relabel, ...]] = {"CREATE": (), "MATCH": ()}
        while self.take("ON"):
            if (event := self.peek().key) not in changes or not self.take(event, "SET"):
                raise self.expected("CREATE SET or MATCH SET")
            changes[event] += self._changes("SET")
        return s.Merge(pattern, s.Update(changes["CREATE"]), s.Update(changes["MATCH"]))

    def _changes(self, keyword: str) -> tuple[s.Assign | s.Relabel, ...]:
        def change() -> s.Assign | s.Relabel:
            variable = self.name("a variable")
            if self.at(":"):
                return s.Relabel(keyword, variable, self._each(":", self.label))
            place = self.accessors(s.Variable(variable))
            match replace(place, index=self.resolved(place.index)) if isinstance(place, s.Index) else place:
                case s.Property(s.Variable()) | s.Index(s.Variable()) as target:
                    if keyword == "REMOVE":
                        return s.Assign(target, "=", NULL)
                    self.expect("=")
                    return s.Assign(target, "=", self.expression())
                case s.Variable() as whole if keyword == "SET" and self.peek().key in ("=", "+="):
                    return s.Assign(whole, self.next().key, self.expression())
            raise self.error(f"{keyword} takes a variable's property or label")

        return self.several(change)

    def _each(self, lead: str, item: Callable[[], str]) -> tuple[str, ...]:
        return tuple(iter(lambda: item() if self.take(lead) else None, None))

    def _subquery(self) -> s.Subquery:
        star = self.take("(", "*", ")")
        imports = self.several(self.name, ")") if self.take("(") else None
        self.expect("{")
        query = self.query()
        self.expect("}")
        return s.Subquery(query, imports, star)

    def _procedure(self, first: bool) -> list[s.Clause]:
        if (name := self.dotted_name()) not in _PROCEDURES:
            known = f"There are only {', '.join(_PROCEDURES)}. For the schema, give no query."
            hint = _SIMILARITY if "vector" in name else known
            raise self.error(f"There is no procedure {name!r:.60}", hint)
        self.take("(", ")")
        query = Parser(_PROCEDURES[name], {}).query()
        column = alias = name.removeprefix("db.").removesuffix("s")
        if self.take("YIELD"):
            self.expect(column.upper())
            alias = self.name() if self.take("AS") else column
        renamed = s.Projection("RETURN", ((alias, s.Variable(column)),))
        clauses: list[s.Clause] = [s.Subquery(s.Query(((s.Subquery(query, ()), renamed),)), ())]
        clauses.append(s.Projection("WITH", (), star=True, where=self.where()))
        alone = first and (self.peek().kind == "end" or self.at(";"))
        return [*clauses, s.Projection("RETURN", (), star=True)] if alone else clauses


def _returns(clause: s.Clause) -> bool:
    return isinstance(clause, s.Projection) and clause.keyword == "RETURN"


def _only_names(returned: s.Projection) -> bool:
    """Such a RETURN has one row for each match, so it changes neither a count nor whether there are any."""
    simple = all(isinstance(value, s.Variable | s.Value | s.Property) for _, value in returned.items)
    return simple and returned == s.Projection("RETURN", returned.items, returned.star)
