"""The worker's side: run queries and try out updates on the projection."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pyoxigraph as ox

from hitherto.model.errors import QueryError
from hitherto.model.queries import Limits, Rows
from hitherto.query.sparql import guard, terms
from hitherto.query.sparql.data_blocks import as_spelt, within_reach
from hitherto.query.sparql.dataset import Dataset, Entry
from hitherto.query.sparql.functions import Functions, Pair, Scores
from hitherto.query.sparql.summary import summary
from hitherto.query.sparql.vocabulary import PREFIXES, SESSION

Result = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples


@dataclass(frozen=True, slots=True)
class Request:
    text: str
    limits: Limits = field(default_factory=Limits)
    default_graphs: Sequence[str] = ()
    named_graphs: Sequence[str] = ()
    """If either is given, the two take the place of the query's own FROM and FROM NAMED."""


class Formats(NamedTuple):
    """The media types to serialise in: one for SELECT and ASK, one for CONSTRUCT and DESCRIBE."""

    table: str
    graph: str


class Document(NamedTuple):
    media_type: str
    content: bytes


class Change(NamedTuple):
    added: bytes
    """As N-Quads."""
    closed: list[str]
    """The facts behind the triples that were deleted."""
    recorded: bytes
    """The deleted quads that stand for no current fact: messages, annotations and sessions' graphs."""


class Engine:
    """A call with a request returns its result, and the pairs that must be scored before that counts."""

    def __init__(self) -> None:
        self._dataset = Dataset()

    def put(self, entries: Sequence[Entry]) -> None:
        self._dataset.put(entries)

    def schema(self, _request: Request, _scores: Scores) -> tuple[Rows, set[Pair]]:
        return summary(self._dataset.store), set()

    def rows(self, request: Request, scores: Scores) -> tuple[Rows, set[Pair]]:
        return self._query(request, scores, lambda result: self._rows(result, request.limits))

    def document(self, request: Request, scores: Scores, formats: Formats) -> tuple[Document, set[Pair]]:
        return self._query(request, scores, lambda result: self._document(result, request.limits, formats))

    def change(self, request: Request, scores: Scores) -> tuple[Change, set[Pair]]:
        guard.check(request.text, update=True)
        functions = Functions(self._dataset.store, scores)

        def update(store: ox.Store) -> None:
            store.update(request.text, prefixes=PREFIXES, custom_functions=functions.by_iri())

        with _explained(request.text):
            added, removed = self._dataset.try_out(update, within_reach(request.text))
        if len(added) > request.limits.rows:
            raise QueryError(
                f"The update adds more than {request.limits.rows:,} triples. Nothing was changed."
            )
        closed, recorded = [], []
        for quad in removed:
            past = str(quad.graph_name).startswith(f"<{SESSION}")
            if not past and (facts := self._dataset.facts_behind(quad)):
                closed += facts
            else:
                recorded.append(quad)
        return Change(
            _n_quads(list(as_spelt(added, request.text))), closed, _n_quads(recorded)
        ), functions.unscored

    def _query(
        self, request: Request, scores: Scores, read: Callable[[Result], Any]
    ) -> tuple[Any, set[Pair]]:
        guard.check(request.text, update=False)
        functions = Functions(self._dataset.store, scores)
        options: dict[str, Any] = {"prefixes": PREFIXES, "custom_functions": functions.by_iri()}
        with _explained(request.text):
            if request.default_graphs or request.named_graphs:
                options["default_graph"] = list(map(ox.NamedNode, request.default_graphs))
                options["named_graphs"] = list(map(ox.NamedNode, request.named_graphs))
            return read(self._dataset.store.query(request.text, **options)), functions.unscored

    def _rows(self, result: Result, limits: Limits) -> Rows:
        if isinstance(result, ox.QueryBoolean):
            return Rows(["ask"], [[bool(result)]])
        if isinstance(result, ox.QueryTriples):
            triples = self._triples(result, limits)
            return Rows(
                ["subject", "predicate", "object"], [list(map(terms.plain, each)) for each in triples]
            )
        columns = [variable.value for variable in result.variables]
        return Rows(columns, limits.take(list(map(terms.plain, solution)) for solution in result))

    def _document(self, result: Result, limits: Limits, formats: Formats) -> Document:
        if isinstance(result, ox.QueryTriples):
            format = ox.RdfFormat.from_media_type(formats.graph)
            return Document(formats.graph, ox.serialize(self._triples(result, limits), format=format) or b"")
        table = ox.QueryResultsFormat.from_media_type(formats.table)
        return Document(formats.table, result.serialize(format=table) or b"")

    def _triples(self, result: ox.QueryTriples, limits: Limits) -> list[ox.Triple]:
        return list(map(self._dataset.as_written, dict.fromkeys(limits.take(result))))


@contextmanager
def _explained(text: str) -> Iterator[None]:
    try:
        yield
    except SyntaxError as error:
        raise guard.unparsed(text, error) from None
    except (RuntimeError, OSError, ValueError) as error:
        cause = str(error).rstrip(".")[:300]
        hints = {
            "custom function": " The functions beyond the standard's are hi:matches and hi:similarity.",
            "does not exist": " A graph exists while it holds a triple. Add SILENT to ignore that.",
        }
        hint = next((hint for sign, hint in hints.items() if sign in cause), "")
        raise QueryError(f"{cause}.{hint}") from None


def _n_quads(quads: list[ox.Quad]) -> bytes:
    return ox.serialize(quads, format=ox.RdfFormat.N_QUADS) or b""
