"""A `Memory` as a server holds it: in a shared store, and with the calls that only HTTP offers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from hitherto.graph.subgraph import subgraph
from hitherto.memory.arguments import checks, notes
from hitherto.memory.arguments.provenance import provenance
from hitherto.memory.facade import Memory
from hitherto.model.graph import ENTITY_LABEL
from hitherto.model.queries import TIMEOUT
from hitherto.model.results.core import Recalled, Remembered
from hitherto.model.results.subgraph import Subgraph
from hitherto.model.time import View, When, optional_moment
from hitherto.query.sparql.engine import Document, Formats, Request
from hitherto.server.explorer.calls import Explorer
from hitherto.store import Store


class _Borrowed(Store):
    """A store that outlives the memory that is given it."""

    def __init__(self, store: Store) -> None:
        self._store, self.location = store, store.location

    def read(self, user: str) -> Any:
        return self._store.read(user)

    def write(self, user: str, *, durable: bool = True) -> Any:
        return self._store.write(user, durable=durable)

    def erase(self, user: str, *, dry_run: bool = False) -> Any:
        return self._store.erase(user, dry_run=dry_run)

    def scrub(self) -> None:
        self._store.scrub()

    def close(self) -> None:
        """Left to its owner."""


class Tenant(Memory):
    """One user's memory in a store that is already open."""

    @classmethod
    def borrowing(
        cls,
        store: Store,
        user: str,
        ontology: Path | None = None,
        embedder: str | None = None,
        extractor: str | None = None,
    ) -> Self:
        """Closing it leaves the store open."""
        return cls._in(_Borrowed(store), user, ontology, embedder, extractor)

    @property
    def explorer(self) -> Explorer:
        return Explorer(self._core)

    def extract(
        self,
        text: str,
        *,
        default_node_label: str = ENTITY_LABEL,
        node_provenance: Mapping[str, Any] | None = None,
        edge_provenance: Mapping[str, Any] | None = None,
        min_confidence: float = 0,
        speaker: str | None = None,
        session: str | None = None,
        at: When | None = None,
        key: str | None = None,
    ) -> Remembered:
        """Remember a text, and mark what is learned from it with where it came from.

        Each entity that it adds gets the label and `node_provenance`, and each fact `edge_provenance`.
        """
        marks = provenance(default_node_label, node_provenance, edge_provenance, min_confidence)
        said = {"speaker": speaker, "session": session, "at": at, "key": key}
        note = notes.note({"text": checks.filled(text, "text", checks.LONGEST_TEXT), **said})
        return self._learner.remember([replace(note, provenance=marks)])[0]

    def subgraph(self, recalled: Recalled, known_at: When | None = None) -> Subgraph:
        with self._store.read(self.user) as graph:
            return subgraph(graph, recalled, optional_moment(known_at, "known_at"))

    def sparql_document(
        self,
        query: str,
        *,
        formats: Formats,
        default_graphs: Sequence[str],
        named_graphs: Sequence[str],
        as_of: When | None,
        known_at: When | None,
        timeout: float = TIMEOUT,
    ) -> Document:
        """A query's result, serialised for the SPARQL Protocol."""
        view = View(optional_moment(as_of, "as_of"), optional_moment(known_at, "known_at"))
        text = checks.filled(query, "query", checks.LONGEST_TEXT)
        request = Request(text, checks.limits(timeout), default_graphs, named_graphs)
        return self._sparql.document(request, view, formats)

    @property
    def has_engines(self) -> bool:
        return not vars(self).keys().isdisjoint(("_cypher", "_sparql"))

    @property
    def cached_passages(self) -> int:
        return self._recaller.cached_passages
