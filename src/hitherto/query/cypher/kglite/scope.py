"""What the rewriting of one statement keeps track of."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from hitherto.model.errors import QueryError
from hitherto.query.cypher.kglite import dialect
from hitherto.query.cypher.parser import syntax as s
from hitherto.query.cypher.values import value_of


@dataclass
class Rewritten:
    """One statement for the engine, and what must be made ready for it."""

    text: str = ""
    parameters: dict[str, Any] = field(default_factory=dict)
    asks_for: dict[str, str] = field(default_factory=dict)
    """The caller's parameters, each with its name in the text."""
    columns: list[str] = field(default_factory=list)
    writes: bool = False
    compares_vectors: bool = False
    labels: set[str] = field(default_factory=set)
    """The labels, the types and the keys that it asks for. One that nothing has may be a misspelling."""
    types: set[str] = field(default_factory=set)
    keys: set[str] = field(default_factory=set)
    lookups: set[str] = field(default_factory=set)
    """The keys by which it finds nodes."""

    def bound(self, given: Mapping[str, Any]) -> Rewritten:
        values = {ours: dialect.stored(value_of(name, given)) for name, ours in self.asks_for.items()}
        return replace(self, parameters=self.parameters | values)


class Holds(Enum):
    """What a variable is known to hold. The engine can do more with one that a pattern bound."""

    NODE = auto()
    EDGE = auto()
    PATH = auto()
    COPIES = auto()
    """Nodes or edges in a list or a map. The engine copies them there."""
    OLD_COPIES = auto()
    """Such copies, after a SET or REMOVE that they don't show."""
    ANYTHING = auto()


@dataclass(frozen=True)
class Scope:
    statement: Rewritten
    variables: dict[str, Holds] = field(default_factory=dict)
    nullable: frozenset[str] = frozenset()
    columns: tuple[tuple[s.Expression, str], ...] = ()
    """Expressions that have already been worked out, each with the variable that holds its value."""
    _numbers: list[None] = field(default_factory=list)

    def plus(self, *names: str, holds: Holds = Holds.ANYTHING, nullable: bool = True) -> Scope:
        return replace(
            self,
            variables=self.variables | dict.fromkeys(names, holds),
            columns=tuple(each for each in self.columns if s.variables_in(each[0]).isdisjoint(names)),
            nullable=self.nullable.union(names) if nullable else self.nullable.difference(names),
        )

    def only(self, *names: str) -> Scope:
        return replace(self, variables={name: self.holds(name) for name in names})

    def after_changes(self) -> Scope:
        return self.plus(
            *(n for n, holds in self.variables.items() if holds is Holds.COPIES), holds=Holds.OLD_COPIES
        )

    def holds(self, name: str) -> Holds:
        if name not in self.variables:
            raise QueryError(f"The variable `{name:.60}` is not defined.")
        return self.variables[name]

    def held_by(self, value: s.Expression) -> Holds:
        return self.holds(value.name) if isinstance(value, s.Variable) else Holds.ANYTHING

    def is_node(self, value: s.Expression) -> bool:
        return self.held_by(value) is Holds.NODE

    def named(self) -> list[str]:
        """The user's variables, in the order that `*` gives them."""
        return sorted(name for name in self.variables if not name.startswith(s.UNNAMED))

    def new_name(self) -> str:
        self._numbers.append(None)
        return f"{s.UNNAMED}n{len(self._numbers)}"

    def parameter(self, value: Any) -> str:
        """Text never stands in the engine's query, so nothing depends on how the engine reads quotes."""
        name = f"p{len(self.statement.parameters)}"
        self.statement.parameters[name] = dialect.stored(value)
        return f"${name}"

    def failure(self, message: str) -> str:
        """An expression that fails with this message: the engine quotes a date that it can't read."""
        return f"date({self.parameter(f'{dialect.FAILURE}{message}|')})"
