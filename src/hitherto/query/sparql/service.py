"""SPARQL over one user's memory."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from hitherto.model.errors import InputError, QueryError
from hitherto.model.protocols import Embedder
from hitherto.model.queries import Limits, Rows
from hitherto.model.time import View
from hitherto.query import constraints
from hitherto.query.sparql import annotations, terms
from hitherto.query.sparql.engine import Change, Document, Formats, Request
from hitherto.query.sparql.guard import is_update
from hitherto.query.sparql.projection import Projection
from hitherto.query.sparql.vocabulary import FACT, name_in
from hitherto.query.sparql.writing import QuadWriter
from hitherto.store import Store


class Sparql:
    """Keeps the present projected, and the last other time that was asked about. Threads may share one."""

    def __init__(self, store: Store, user: str, embedder: Embedder) -> None:
        self._store, self._user, self._embedder = store, user, embedder
        self._lock = threading.Lock()
        self._present = Projection(View(), embedder)
        self._other: Projection | None = None

    def run(self, text: str | None, view: View, limits: Limits, *, write: bool) -> Rows:
        """Without a text, the schema."""
        request = Request(text or "", limits)
        if not is_update(request.text):
            rows: Rows = self._read(view, "rows" if text else "schema", request)
            return rows
        if not write:
            raise QueryError("This is an update, and writing is off. Allow it with `write`.")
        if view != View():
            raise InputError("An update changes the present, so it takes neither `as_of` nor `known_at`.")
        return self._update(request)

    def document(self, request: Request, view: View, formats: Formats) -> Document:
        """A query's result in one of the standard serialisations."""
        if is_update(request.text):
            raise QueryError("This is an update, and it was sent as a query.")
        document: Document = self._read(view, "document", request, formats)
        return document

    def close(self) -> None:
        """End the workers. A later query starts them again."""
        for projection in filter(None, (self._present, self._other)):
            projection.close()

    def _read(self, view: View, method: str, request: Request, *arguments: object) -> Any:
        with self._projection(view) as projection, self._store.read(self._user) as graph:
            return projection.call(graph, method, request, *arguments)

    def _update(self, request: Request) -> Rows:
        with self._projection(View()) as projection:
            # A first load is slow, and other writers shouldn't wait for it.
            with self._store.read(self._user) as graph:
                projection.follow(graph)
            with self._store.write(self._user) as graph:
                change: Change = projection.call(graph, "change", request)
                reading = annotations.read(terms.parsed(change.added))
                kept = _kept(change, reading)
                writer = QuadWriter(graph)
                writer.close(change.closed)
                writer.write(reading)
                constraints.enforce(graph)
        counts = {"added": len(writer.added), "closed": len(change.closed), "rated": len(reading.confidences)}
        done = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        stays = (
            f" Messages and history stay, and only `forget` erases them: {kept:,} triples." if kept else ""
        )
        return Rows([], [], f"Facts: {done}.{stays}" if done else "Nothing was changed.")

    @contextmanager
    def _projection(self, view: View) -> Iterator[Projection]:
        # The lock comes before the snapshot, so that a projection never meets one older than itself.
        with self._lock:
            if view != View() and not (self._other and self._other.view == view):
                if self._other:
                    self._other.close()
                self._other = Projection(view, self._embedder)
            yield self._other if view != View() and self._other else self._present


def _kept(change: Change, reading: annotations.Reading) -> int:
    """How much of the record a deletion swept up with its facts. One of the record alone is refused."""
    revised = {*change.closed, *reading.confidences}
    kept = sum(name_in(FACT, terms.subject_of(quad)) not in revised for quad in terms.parsed(change.recorded))
    if kept and not change.closed:
        raise QueryError(
            "The update deletes from the record (messages, annotations or a session's graph), which only "
            "`forget` erases. Delete a triple from the default graph to close its fact. Nothing was changed."
        )
    return kept
