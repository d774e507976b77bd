"""The grammar of expressions."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import reduce
from typing import Any

from hitherto.query.cypher.parser import syntax as s
from hitherto.query.cypher.parser.tokens import Cursor, unescaped
from hitherto.query.cypher.values import checked, value_of

_OR, _XOR, _AND, _NOT, _COMPARISON, _TEST, _SUM, _PRODUCT, _POWER, _SIGN = range(10)
_BINDING = {
    "OR": _OR,
    "XOR": _XOR,
    "AND": _AND,
    **dict.fromkeys(("=", "<>", "!=", "<", "<=", ">", ">="), _COMPARISON),
    **dict.fromkeys(("IN", "STARTS", "ENDS", "CONTAINS", "=~", "IS"), _TEST),
    **dict.fromkeys(("+", "-", "||"), _SUM),
    **dict.fromkeys(("*", "/", "%"), _PRODUCT),
    "^": _POWER,
}
_CONSTANTS = {"TRUE": True, "FALSE": False, "NULL": None}
_QUANTIFIERS = ("ANY", "ALL", "NONE", "SINGLE")
_TYPES = ("BOOLEAN", "STRING", "INTEGER", "FLOAT", "DATE", "DURATION", "NODE", "RELATIONSHIP", "PATH")


class ExpressionParser(Cursor, ABC):
    def __init__(self, text: str, parameters: Mapping[str, Any]) -> None:
        super().__init__(text)
        self._parameters = parameters
        self._bar_ends = False
        self.depends_on_values = False

    @abstractmethod
    def at_pattern(self, ahead: int = 0) -> bool: ...

    @abstractmethod
    def pattern(self) -> s.Pattern: ...

    @abstractmethod
    def matches(self, function: str) -> s.Matches: ...

    def expression(self, loosest: int = _OR) -> s.Expression:
        left = self._prefixed()
        while (binding := _BINDING.get(self.peek().key, -1)) >= loosest:
            if binding == _COMPARISON:
                left = self._comparisons(left)
            elif (operator := self.next().key) == "IS":
                left = self._test(left)
            else:
                if operator in ("STARTS", "ENDS"):
                    self.expect("WITH")
                    operator += " WITH"
                left = s.Binary(operator, left, self.expression(binding + 1))
        return left

    def where(self) -> s.Expression | None:
        return self.expression() if self.take("WHERE") else None

    def entries(self) -> s.Entries:
        """`{name: 'Alex'}`. Of two entries with one key, the last counts."""
        self.expect("{")
        return tuple(dict(self.several(self._entry, "}")).items())

    def parameter(self) -> s.Parameter:
        self.expect("$")
        return s.Parameter(
            self.next().text if self.peek().text.isdecimal() else self.name("a parameter's name")
        )

    def resolved(self, given: s.Expression) -> s.Expression:
        """A parameter's value, where the shape of the query depends on it."""
        if not isinstance(given, s.Parameter):
            return given
        self.depends_on_values = True
        return s.Value(f"${given.name}", value_of(given.name, self._parameters))

    def label(self) -> str:
        """A name, or `$(…)` around a parameter or a string that holds one."""
        if not self.take("$", "("):
            return self.name("a label or a type")
        given = self.resolved(self.expression())
        if not (isinstance(given, s.Value) and isinstance(given.value, str) and given.value):
            raise self.error("$(…) takes a string, or a parameter that holds one")
        self.expect(")")
        return given.value

    def labels(self, of: s.Expression) -> s.Expression:
        """`A:B`, `A|B` or `A&!B`, as a test."""
        choices = [self._all_labels(of)]
        while not self._bar_ends and self.take("|"):
            choices.append(self._all_labels(of))
        return reduce(lambda left, right: s.Binary("OR", left, right), choices)

    def _all_labels(self, of: s.Expression) -> s.Expression:
        test = self._one_label(of)
        while self.take("&") or self.take(":"):
            test = s.Binary("AND", test, self._one_label(of))
        return test

    def _one_label(self, of: s.Expression) -> s.Expression:
        if self.take("!"):
            return s.Unary("NOT", self._one_label(of))
        if not self.take("("):
            return s.HasLabel(of, self.label())
        outer, self._bar_ends = self._bar_ends, False
        test, self._bar_ends = self.labels(of), outer
        self.expect(")")
        return test

    def _comparisons(self, left: s.Expression) -> s.Expression:
        """`a < b < c` means `a < b AND b < c`."""
        links: list[s.Expression] = []
        while _BINDING.get(self.peek().key) == _COMPARISON:
            operator, right = self.next().key.replace("!=", "<>"), self.expression(_TEST)
            links.append(s.Binary(operator, left, right))
            left = right
        return reduce(lambda first, second: s.Binary("AND", first, second), links)

    def _test(self, operand: s.Expression) -> s.Expression:
        negated = self.take("NOT")
        if self.take("NULL"):
            return s.Unary("IS NOT NULL" if negated else "IS NULL", operand)
        if not self.take("::") or self.peek().key not in _TYPES:
            raise self.expected(f"NULL, or :: and one of {', '.join(_TYPES)}")
        test = s.Unary(f"IS :: {self.next().key}{' NOT NULL' if self.take('NOT', 'NULL') else ''}", operand)
        return s.Unary("NOT", test) if negated else test

    def _prefixed(self) -> s.Expression:
        if self.take("NOT"):
            return s.Unary("NOT", self.expression(_NOT))
        if self.take("-"):
            return self._number("-") if self.peek().kind == "number" else s.Unary("-", self.expression(_SIGN))
        if self.take("+"):
            return self.expression(_SIGN)
        operand = self.accessors(self._atom())
        return self.labels(operand) if self.take(":") else operand

    def accessors(self, of: s.Expression) -> s.Expression:
        """`.key`, `[index]` and `[start..end]`, as many as follow."""
        while self.at(".") or self.at("["):
            if self.next().key == ".":
                of = s.Property(of, self.name("a property's name"))
                continue
            start = None if self.at("..") else self.expression()
            if self.take("..") or start is None:
                of = s.Slice(of, start, None if self.at("]") else self.expression())
            else:
                of = s.Index(of, start)
            self.expect("]")
        return of

    def _atom(self) -> s.Expression:
        token = self.peek()
        if token.kind == "number":
            return self._number("")
        if token.kind == "string":
            return s.Value(self.next().text, checked(unescaped(token.text), "A string"))
        if token.key in _CONSTANTS:
            return s.Value(self.next().key, _CONSTANTS[token.key])
        if self.at("$"):
            return self.parameter()
        if self.at("{"):
            return s.Map(self.entries())
        if self.take("["):
            return self._list()
        if self.at_pattern():
            return s.Matches("EXISTS", s.Match((self.pattern(),)))
        if self.take("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if self.take("CASE"):
            return self._case()
        if token.key in ("EXISTS", "COUNT", "COLLECT") and self.peek(1).key == "{":
            return self.matches(self.next().key)
        return self._named()

    def _number(self, sign: str) -> s.Value:
        text = sign + self.next().text
        try:
            whole = "x" in text or not any(mark in text for mark in ".eE")
            value = int(text, 0) if whole else float(text)
        except ValueError:
            raise self.error(f"{text!r:.40} is not a number") from None
        return s.Value(text, checked(value, f"The number {text:.40}"))

    def _named(self) -> s.Expression:
        ahead = 1
        while self.peek(ahead).key == "." and self.at_name(ahead + 1):
            ahead += 2
        if self.at_name() and self.peek(ahead).key == "(":
            return self._call(self.dotted_name())
        variable = s.Variable(self.name("an expression"))
        return self._map_projection(variable) if self.take("{") else variable

    def dotted_name(self) -> str:
        parts = [self.name()]
        while self.take("."):
            parts.append(self.name())
        return ".".join(parts)

    def _call(self, name: str) -> s.Expression:
        self.expect("(")
        call: s.Expression
        if name.upper() in _QUANTIFIERS:
            call = self._loop(name.upper().lower())
        elif name.upper() == "REDUCE":
            call = self._reduce()
        elif name.upper() == "COUNT" and self.take("*"):
            call = s.Call("count", ())
        elif name.upper() == "EXISTS" and self.at_pattern():
            call = self._atom()
        else:
            distinct = self.take("DISTINCT")
            if name.upper() == "COUNT" and self.at(")"):
                raise self.expected("an expression or *")
            return s.Call(name.lower(), self.several(self.expression, ")"), distinct)
        self.expect(")")
        return call

    def _list(self) -> s.Expression:
        found: s.Expression
        named_path = self.at_name() and self.peek(1).key == "="
        if self.at_name() and self.peek(1).key == "IN" and self.peek().key not in _CONSTANTS:
            found = self._loop(None)
        elif self.at_pattern(2 if named_path else 0):
            match = s.Match((self.pattern(),), self._before_bar() if self.take("WHERE") else None)
            self.expect("|")
            found = s.Matches("COLLECT", match, self.expression())
        else:
            return s.List(self.several(self.expression, "]"))
        self.expect("]")
        return found

    def _loop(self, function: str | None) -> s.Loop:
        variable, source = self.binding()
        if function:
            self.expect("WHERE")
            return s.Loop(function, variable, source, self.expression(), None)
        where = self._before_bar() if self.take("WHERE") else None
        return s.Loop(None, variable, source, where, self.expression() if self.take("|") else None)

    def _reduce(self) -> s.Reduce:
        total = self.name()
        self.expect("=")
        initial = self.expression()
        self.expect(",")
        variable, source = self.binding()
        self.expect("|")
        return s.Reduce(total, initial, variable, source, self.expression())

    def binding(self) -> tuple[str, s.Expression]:
        """`x IN list`."""
        variable = self.name()
        self.expect("IN")
        return variable, self.expression()

    def _before_bar(self) -> s.Expression:
        """In `[n IN list WHERE n:Person | n.name]`, the bar does not offer another label."""
        outer, self._bar_ends = self._bar_ends, True
        found, self._bar_ends = self.expression(), outer
        return found

    def _case(self) -> s.Case:
        subject = None if self.at("WHEN") else self.expression()
        branches: list[tuple[s.Expression, s.Expression]] = []
        while not branches or self.at("WHEN"):
            self.expect("WHEN")
            tests = self.several(self.expression) if subject else (self.expression(),)
            self.expect("THEN")
            result = self.expression()
            branches += [(test, result) for test in tests]
        otherwise = self.expression() if self.take("ELSE") else None
        self.expect("END")
        return s.Case(subject, tuple(branches), otherwise)

    def _entry(self) -> tuple[str, s.Expression]:
        key = self.name("a key")
        self.expect(":")
        return key, self.expression()

    def _map_projection(self, of: s.Variable) -> s.Map:
        def selector() -> tuple[str, s.Expression] | None:
            if self.take(".", "*"):
                return None
            if self.take("."):
                return (key := self.name()), s.Property(of, key)
            return self._entry() if self.peek(1).key == ":" else ((key := self.name()), s.Variable(key))

        selected = self.several(selector, "}")
        return s.Map(tuple(dict(filter(None, selected)).items()), of, everything=None in selected)
