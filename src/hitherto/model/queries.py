"""What a Cypher or SPARQL query returns, and how far it may go."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from hitherto.model.errors import QueryError
from hitherto.model.results.core import Result

T = TypeVar("T")

TIMEOUT = 30.0


@dataclass(frozen=True, slots=True)
class Rows(Result):
    columns: list[str]
    rows: list[list[Any]]
    """Plain values, one for each column. A node or an edge is a dict."""
    note: str = ""
    """What a write changed, or why a result may be empty."""


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: float = TIMEOUT
    megabytes: int = 1024
    """On top of what the projection takes."""
    rows: int = 100_000

    def take(self, rows: Iterable[T]) -> list[T]:
        """All the rows, or an error: a result that is cut short would be a wrong answer."""
        taken = list(islice(rows, self.rows + 1))
        if len(taken) > self.rows:
            raise self.too_many_rows()
        return taken

    def too_many_rows(self) -> QueryError:
        return QueryError(f"The query gives more than {self.rows:,} rows. Add a LIMIT. Nothing was changed.")
