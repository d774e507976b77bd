"""Follow the change log: how a projection or a server finds out what it has missed."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from hitherto.store.unit_of_work import Tables

Changed = Mapping[str, set[str]]
"""The ids that were added, changed or erased, by table. A table without any is left out."""


@dataclass(frozen=True, slots=True)
class Position:
    revision: int
    revised_at: int
    """It tells this log from another with as many revisions, such as that of a restored backup."""
    moment: datetime
    """The follower holds what was true then."""


def position_of(graph: Tables) -> Position:
    transaction = graph.transaction
    return Position(transaction.revision, transaction.revised_at(transaction.revision) or 0, transaction.at)


def changed_since(graph: Tables, position: Position | None) -> Changed | None:
    """None if the follower must start anew. A fact also counts as changed when its time has come or gone."""
    transaction = graph.transaction
    if position is None or (transaction.revised_at(position.revision) or 0) != position.revised_at:
        return None
    changed = transaction.changed_since(position.revision)
    changed["facts"] |= graph.facts.turning(position.moment, transaction.at)
    return {table: ids for table, ids in changed.items() if ids}
