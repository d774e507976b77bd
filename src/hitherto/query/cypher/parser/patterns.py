"""The grammar of patterns."""

from abc import ABC
from dataclasses import replace

from hitherto.query.cypher.parser import syntax as s
from hitherto.query.cypher.parser.expressions import ExpressionParser

SIMILAR_TO = "SIMILAR_TO"

_SHORTEST = {"SHORTESTPATH": "shortestPath", "ALLSHORTESTPATHS": "allShortestPaths"}
_EDGE_STARTS = (("-", "["), ("-", "-", "("), ("-", "-", ">"), ("<", "-", "["), ("<", "-", "-"))


class PatternParser(ExpressionParser, ABC):
    def at_pattern(self, ahead: int = 0) -> bool:
        """Whether a bracket opens a node with an edge after it, rather than an expression."""
        if self.peek(ahead).key != "(":
            return False
        after = self.past_bracket(ahead)
        following = tuple(self.peek(after + step).key for step in range(3))
        return any(following[: len(start)] == start for start in _EDGE_STARTS)

    def pattern(self) -> s.Pattern:
        variable = None
        if self.at_name() and self.peek(1).key == "=":
            variable = self.name()
            self.next()
        if shortest := _SHORTEST.get(self.peek().key):
            self.next()
            self.expect("(")
        nodes, edges = [self._node()], []
        while self.at("-") or self.at("<", "-"):
            edges.append(self._edge())
            nodes.append(self._node())
        if shortest:
            self.expect(")")
        return s.Pattern(tuple(nodes), tuple(edges), variable, shortest)

    def _node(self) -> s.NodePattern:
        self.expect("(")
        if self.at("("):
            raise self.error("Quantified path patterns are not supported", "Use one like -[:KNOWS*1..3]->.")
        variable = self._variable()
        tests: list[s.Expression] = []
        labels: tuple[str, ...] = ()
        if self.take(":"):
            subject = variable or f"{s.UNNAMED}{self.place}"
            test = self.labels(s.Variable(subject))
            if not (labels := _plain_labels(test)):
                variable, tests = subject, [test]
        properties = self._properties()
        where = all_of(*tests, self.where())
        self.expect(")")
        return s.NodePattern(variable, labels, properties, where)

    def _edge(self) -> s.EdgePattern:
        leftward = self.take("<")
        self.expect("-")
        edge = self._details() if self.take("[") else s.EdgePattern(None, (), "")
        self.expect("-")
        rightward = self.take(">")
        direction = "" if leftward == rightward else "<" if leftward else ">"
        return replace(edge, direction=direction, hops=edge.hops or self._quantifier())

    def _details(self) -> s.EdgePattern:
        variable, types = self._variable(), []
        if self.take(":"):
            types.append(self.label())
            while self.take("|"):
                self.take(":")
                types.append(self.label())
        similarity = None
        if types == [SIMILAR_TO] and self.peek().key in (">", ">=", "<", "<="):
            similarity = (self.next().key, self.expression())
        hops = self._hops("..", least=1) if self.take("*") else None
        edge = s.EdgePattern(variable, tuple(types), "", hops, self._properties(), self.where(), similarity)
        self.expect("]")
        return edge

    def _quantifier(self) -> tuple[int, int | None] | None:
        """`-[:KNOWS]->+` and `-[:KNOWS]->{1,3}`."""
        if self.at("+") or self.at("*"):
            return int(self.next().key == "+"), None
        if not self.take("{"):
            return None
        hops = self._hops(",", least=0)
        self.expect("}")
        return hops

    def _hops(self, separator: str, least: int) -> tuple[int, int | None]:
        start = self._count()
        end = self._count() if self.take(separator) else start
        return least if start is None else start, end

    def _count(self) -> int | None:
        text = self.peek().text
        return int(self.next().text) if text.isascii() and text.isdecimal() and len(text) < 10 else None

    def _variable(self) -> str | None:
        return self.name() if self.at_name() and not self.at("WHERE") else None

    def _properties(self) -> s.Entries:
        if not self.at("$"):
            return self.entries() if self.at("{") else ()
        given = self.resolved(parameter := self.parameter())
        if not isinstance(given, s.Value) or not isinstance(given.value, dict):
            raise self.error(f"The parameter ${parameter.name:.60} must be a map of properties")
        return tuple((key, s.Value(f"{given.source}.{key}", value)) for key, value in given.value.items())


def all_of(*tests: s.Expression | None) -> s.Expression | None:
    found = None
    for test in filter(None, tests):
        found = s.Binary("AND", found, test) if found else test
    return found


def _plain_labels(test: s.Expression) -> tuple[str, ...]:
    """The labels of a test that only asks for each of them, or else none."""
    match test:
        case s.HasLabel(_, label):
            return (label,)
        case s.Binary("AND", left, s.HasLabel(_, label)) if earlier := _plain_labels(left):
            return (*earlier, label)
    return ()
