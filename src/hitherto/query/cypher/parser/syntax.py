"""The syntax tree. It can hold all the Cypher that is allowed, and nothing else."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

from hitherto.model.constraints import Constraint

UNNAMED = "\0"
"""Starts the name of a variable that we add. No query can hold this character."""


@dataclass(frozen=True)
class Value:
    """A literal. Two are the same if they are written the same."""

    source: str
    value: Any = field(compare=False)


@dataclass(frozen=True)
class Parameter:
    name: str


@dataclass(frozen=True)
class Variable:
    name: str


@dataclass(frozen=True)
class Property:
    of: Expression
    key: str


@dataclass(frozen=True)
class Index:
    of: Expression
    index: Expression


@dataclass(frozen=True)
class Slice:
    of: Expression
    start: Expression | None
    end: Expression | None


@dataclass(frozen=True)
class List:
    items: tuple[Expression, ...]


@dataclass(frozen=True)
class Map:
    entries: Entries
    of: Variable | None = None
    """Set for a map projection, such as `n {.name}`."""
    everything: bool = False


@dataclass(frozen=True)
class Call:
    """`count(*)` has no arguments."""

    name: str
    arguments: tuple[Expression, ...]
    distinct: bool = False


@dataclass(frozen=True)
class Unary:
    """NOT or a minus before its operand, or a test that starts with IS after it."""

    operator: str
    operand: Expression


@dataclass(frozen=True)
class Binary:
    operator: str
    left: Expression
    right: Expression


@dataclass(frozen=True)
class HasLabel:
    of: Expression
    label: str


@dataclass(frozen=True)
class Case:
    subject: Expression | None
    branches: tuple[tuple[Expression, Expression], ...]
    otherwise: Expression | None


@dataclass(frozen=True)
class Loop:
    """A list comprehension or, with a function, one of any, all, none and single."""

    function: str | None
    variable: str
    source: Expression
    where: Expression | None
    value: Expression | None


@dataclass(frozen=True)
class Reduce:
    total: str
    initial: Expression
    variable: str
    source: Expression
    step: Expression


@dataclass(frozen=True)
class Matches:
    """EXISTS or COUNT of a pattern, or COLLECT of a value for each match."""

    function: str
    match: Match
    value: Expression | None = None


_Leaf = Value | Parameter | Variable
_Operation = Property | Index | Slice | Call | Unary | Binary | HasLabel
Expression = _Leaf | _Operation | List | Map | Case | Loop | Reduce | Matches
Entries = tuple[tuple[str, Expression], ...]


@dataclass(frozen=True)
class NodePattern:
    variable: str | None
    labels: tuple[str, ...] = ()
    properties: Entries = ()
    where: Expression | None = None


@dataclass(frozen=True)
class EdgePattern:
    variable: str | None
    types: tuple[str, ...]
    direction: str
    """One of "<", ">" and ""."""
    hops: tuple[int, int | None] | None = None
    properties: Entries = ()
    where: Expression | None = None
    similarity: tuple[str, Expression] | None = None
    """The operator and the bound of `SIMILAR_TO > 0.85`."""


@dataclass(frozen=True)
class Pattern:
    nodes: tuple[NodePattern, ...]
    edges: tuple[EdgePattern, ...] = ()
    variable: str | None = None
    shortest: str | None = None

    @property
    def parts(self) -> tuple[NodePattern | EdgePattern, ...]:
        return (*self.nodes, *self.edges)


@dataclass(frozen=True)
class Match:
    patterns: tuple[Pattern, ...]
    where: Expression | None = None
    optional: bool = False


@dataclass(frozen=True)
class Unwind:
    source: Expression
    variable: str


@dataclass(frozen=True)
class Projection:
    """WITH or RETURN. Each item has its column's name."""

    keyword: str
    items: Entries
    star: bool = False
    distinct: bool = False
    order: tuple[tuple[Expression, bool], ...] = ()
    """Each key, and whether it is descending."""
    skip: Expression | None = None
    limit: Expression | None = None
    where: Expression | None = None


@dataclass(frozen=True)
class Subquery:
    query: Query
    imports: tuple[str, ...] | None
    """None where a leading WITH says what it imports."""
    star: bool = False


@dataclass(frozen=True)
class Assign:
    """`n.key = value`, `n[key] = value`, `n = map` or `n += map`. To remove a property is to assign null."""

    target: Variable | Property | Index
    operator: str
    value: Expression


@dataclass(frozen=True)
class Relabel:
    keyword: str
    variable: str
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Update:
    changes: tuple[Assign | Relabel, ...]


@dataclass(frozen=True)
class Create:
    patterns: tuple[Pattern, ...]


@dataclass(frozen=True)
class Merge:
    pattern: Pattern
    on_create: Update
    on_match: Update


@dataclass(frozen=True)
class Delete:
    targets: tuple[Expression, ...]
    detach: bool


@dataclass(frozen=True)
class Foreach:
    variable: str
    source: Expression
    clauses: tuple[Write, ...]


Write = Update | Create | Merge | Delete | Foreach
Clause = Match | Unwind | Projection | Subquery | Write


@dataclass(frozen=True)
class Query:
    """Each part is a run of clauses, and UNION joins the parts."""

    parts: tuple[tuple[Clause, ...], ...]
    keep_duplicates: bool = False


@dataclass(frozen=True)
class CreateConstraint:
    constraint: Constraint
    if_absent: bool


@dataclass(frozen=True)
class DropConstraint:
    name: str
    if_present: bool


@dataclass(frozen=True)
class Indexing:
    """CREATE INDEX or DROP INDEX. Indexes are made as they are needed, so it has nothing to do."""


@dataclass(frozen=True)
class ShowConstraints:
    pass


Statement = Query | CreateConstraint | DropConstraint | Indexing | ShowConstraints


def within(tree: object) -> Iterator[object]:
    """The tree and all its branches."""
    if isinstance(tree, tuple):
        for each in tree:
            yield from within(each)
    elif is_dataclass(tree) and not isinstance(tree, Value):
        yield tree
        yield from within(tuple(getattr(tree, each.name) for each in fields(tree)))


def variables_in(tree: object) -> set[str]:
    named = (each for each in within(tree) if isinstance(each, Variable | NodePattern | EdgePattern))
    return {name for each in named if (name := each.name if isinstance(each, Variable) else each.variable)}
