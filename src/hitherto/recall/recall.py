"""The three reads that take a question: recall, context and compare."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from hitherto.model.comparison import Compared
from hitherto.model.errors import ModelError
from hitherto.model.protocols import Embedder
from hitherto.model.results import Recalled, Recollection
from hitherto.model.time import View
from hitherto.recall.compare import compared, nearest_sentences
from hitherto.recall.context import RECENT_TURNS, block, current_facts
from hitherto.recall.embedding import check_embedder, unit_vectors
from hitherto.recall.proof import Proof, prove
from hitherto.recall.scope import Scope
from hitherto.store.graph import Graph

if TYPE_CHECKING:
    from hitherto.recall.index import Index
    from hitherto.store.sqlite import Store

_CONTEXT_MEMORIES = 20
_COMPARED_MEMORIES = 3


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
    ) -> Recalled:
        with self._snapshot() as graph:
            return self._recall(graph, query, method, k, Scope(view or View(), about, session, since, until))

    def context(self, query: str | None = None, *, session: str | None = None, budget: int = 1500) -> str:
        with self._snapshot() as graph:
            recalled = self._recall(graph, query, "auto", _CONTEXT_MEMORIES, Scope()) if query else None
            facts = current_facts(graph, query, recalled)
            turns = graph.nodes.latest_messages(session, RECENT_TURNS)
            return block(facts, recalled.memories if recalled else [], turns, budget)

    def compare(self, query: str) -> Compared:
        with self._snapshot() as graph:
            proven = self._recall(graph, query, "graph", 1, Scope())
            nearest = self._recall(graph, query, "vector", _COMPARED_MEMORIES, Scope())
        if nearest.method == "keyword":
            return compared(query, proven, [], nearest.note)
        sentences = nearest_sentences(self._embedder, query, [each.text for each in nearest.memories])
        return compared(query, proven, sentences, proven.note or nearest.note)

    def _recall(self, graph: Graph, query: str, method: str, k: int, scope: Scope) -> Recalled:
        if method in ("auto", "hybrid", "vector"):
            check_embedder(graph, self._embedder)
        proof, note = Proof(), ""
        try:
            if method in ("auto", "graph"):
                proof = prove(graph, query, scope.view)
        except ModelError as error:
            note = f"No answer was sought, because the parser is missing. {error}"
        search = "hybrid" if method == "auto" else "keyword" if note else method
        try:
            found = self._search(graph, query, search, proof, scope, k)
        except ModelError as error:
            search, note = "keyword", f"Searched by keyword only, because there is no model. {error}"
            found = self._search(graph, query, search, proof, scope, k)
        served = "graph" if proof.answers or proof.facts else search if found else "none"
        return Recalled(
            proof.answers, proof.answer, served, proof.path, proof.facts, proof.support, found, note
        )

    def _search(
        self, graph: Graph, query: str, method: str, proof: Proof, scope: Scope, k: int
    ) -> list[Recollection]:
        from hitherto.recall.memories import memories
        from hitherto.recall.search import rank

        index = self._index
        index.follow(graph)
        if not len(index):
            return []
        vector = unit_vectors(self._embedder, [query])[0] if method in ("hybrid", "vector") else None
        ranking = rank(index, query, vector, by_words=method in ("hybrid", "keyword"))
        return memories(graph, index, ranking, proof.passages, scope, k)

    @cached_property
    def _index(self) -> Index:
        from hitherto.recall.index import Index  # It brings numpy, which most commands can do without.

        return Index()

    @contextmanager
    def _snapshot(self) -> Iterator[Graph]:
        # The lock comes first, so that the index never meets a snapshot older than itself.
        with self._lock, self._store.read(self._user) as graph:
            yield graph
