"""The three reads that take a question: recall, context and compare."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING

from hitherto.graph.projects import Project
from hitherto.graph.vectors import check_embedder
from hitherto.model.errors import ModelError
from hitherto.model.graph import Kind
from hitherto.model.protocols import Embedder
from hitherto.model.results.comparison import Compared
from hitherto.model.results.core import Recalled, Recollection
from hitherto.model.time import View
from hitherto.recall.answer.paths.proof import Proof, prove
from hitherto.recall.compare import compared, nearest_sentences
from hitherto.recall.context.gather import material, relevant_material
from hitherto.recall.context.render import block
from hitherto.recall.search.grouping import gathered, without_unlike_traces
from hitherto.recall.search.scope import Scope
from hitherto.store.unit_of_work import Tables

if TYPE_CHECKING:
    from hitherto.recall.search.index import Index
    from hitherto.store import Store

_CONTEXT_MEMORIES = 20
_COMPARED_MEMORIES = 3
_LEADS = 8


class Recaller:
    """Reads one user's memory. Threads may share one."""

    def __init__(self, store: Store, user: str, embedder: Embedder) -> None:
        self._store = store
        self._user = user
        self._embedder = embedder
        self._lock = threading.Lock()

    def recall(
        self,
        query: str,
        *,
        method: str = "auto",
        k: int = 10,
        view: View | None = None,
        about: Sequence[str] = (),
        session: str | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        kind: Kind | None = None,
    ) -> Recalled:
        scope = Scope(view or View(), about, session, since, until, kind)
        with self._snapshot() as graph:
            return self._recall(graph, query, method, k, scope)

    def search(self, query: str, scope: Scope, k: int) -> list[Recollection]:
        with self._snapshot() as graph:
            return self._recall(graph, query, "hybrid", k, scope).memories

    def context(
        self,
        query: str | None = None,
        *,
        session: str | None = None,
        budget: int = 1500,
        project: str | None = None,
        relevant_only: bool = False,
    ) -> str:
        with self._snapshot() as graph:
            scope = Scope(project=None if project is None else Project.named(graph, project))
            recalled = self._recall(graph, query, "auto", _CONTEXT_MEMORIES, scope) if query else None
            gather = relevant_material if relevant_only else material
            return block(gather(graph, query, recalled, session, scope.project), budget)

    def compare(self, query: str) -> Compared:
        with self._snapshot() as graph:
            proven = self._recall(graph, query, "graph", 1, Scope())
            nearest = self._recall(graph, query, "vector", _COMPARED_MEMORIES, Scope())
        texts = [memory.text for memory in nearest.memories] if nearest.method == "vector" else []
        sentences = nearest_sentences(self._embedder, query, texts)
        return compared(query, proven, sentences, proven.note or nearest.note)

    def _recall(self, graph: Tables, query: str, method: str, k: int, scope: Scope) -> Recalled:
        from hitherto.recall.search.pipeline import holding, search

        if method in ("auto", "hybrid", "vector"):
            check_embedder(graph, self._embedder)
        index = self._index
        index.follow(graph)

        proof, notes = Proof(), []
        try:
            if method in ("auto", "graph"):
                proof = prove(
                    graph, query, scope.view, partial(holding, graph, index, view=scope.view, k=_LEADS)
                )
        except ModelError as error:
            notes.append(f"No answer was sought. {error}")
        served = "hybrid" if method == "auto" else "keyword" if notes else method

        def find(how: str) -> list[Recollection]:
            searching = partial(search, graph, index, query, how, self._embedder, proof.passages, scope)
            return without_unlike_traces(self._embedder, query, gathered(graph, searching, query, scope, k))

        try:
            found = find(served)
        except ModelError as error:
            served, notes = "keyword", [f"Searched by keyword only. {error}"]
            found = find(served)
        if served in ("hybrid", "vector") and index.unembedded:
            notes.append(
                f"Passages that await a vector, and were not searched by meaning: {index.unembedded}."
            )

        return Recalled(
            answers=proof.answers,
            answer=proof.answer,
            method="graph" if proof.answers or proof.facts else served if found else "none",
            path=proof.path,
            facts=proof.facts,
            support=proof.support,
            memories=found,
            note=" ".join(notes),
        )

    @property
    def cached_passages(self) -> int:
        return len(self._index) if "_index" in vars(self) else 0

    @cached_property
    def _index(self) -> Index:
        from hitherto.recall.search.index import Index  # It brings numpy, which most commands can do without.

        return Index()

    @contextmanager
    def _snapshot(self) -> Iterator[Tables]:
        # The lock comes first, so that the index never meets a snapshot older than itself.
        with self._lock, self._store.read(self._user) as graph:
            yield graph
