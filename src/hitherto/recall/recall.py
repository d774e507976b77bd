"""The three reads that take a question: recall, context and compare."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING

from hitherto.graph.projects import Project
from hitherto.graph.vectors import check_embedder
from hitherto.language.text.cues import is_question
from hitherto.model.errors import ModelError
from hitherto.model.graph import Kind
from hitherto.model.protocols import Embedder
from hitherto.model.results.comparison import Compared
from hitherto.model.results.core import Recalled, Recollection
from hitherto.model.time import View
from hitherto.recall.answer.paths.proof import prove
from hitherto.recall.answer.proof import Proof
from hitherto.recall.compare import compared, nearest_sentences
from hitherto.recall.context.gather import material, relevant_material
from hitherto.recall.context.render import block
from hitherto.recall.search.grouping import gathered, without_unlike_traces
from hitherto.recall.search.scope import Scope
from hitherto.store.unit_of_work import Tables

if TYPE_CHECKING:
    from hitherto.recall.search.hits import Ranked
    from hitherto.recall.search.index import Index
    from hitherto.store import Store

_CONTEXT_MEMORIES = 20
_COMPARED_MEMORIES = 3
_LEADS = 8
_LONGEST_PHRASE = 10


@dataclass(frozen=True, slots=True)
class Found:
    """A question part of the way through `recall`."""

    asked: str
    served: str
    """The method that ranked the passages."""
    ranked: Ranked
    proof: Proof
    notes: list[str]

    @property
    def needs_reading(self) -> bool:
        if self.proof.answers:
            return self.proof.is_unchecked
        return self.asked in ("auto", "text") and self.ranked.query.is_question


class Recaller:
    """Reads one user's memory. Threads may share one."""

    def __init__(self, store: Store, user: str, embedder: Embedder) -> None:
        self._store = store
        self._user = user
        self._embedder = embedder
        # It is taken before a snapshot, so that the index never meets a snapshot older than itself.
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
        return self._recall(query, method, k, Scope(view or View(), about, session, since, until, kind))

    def search(self, query: str, scope: Scope, k: int) -> list[Recollection]:
        return self._recall(query, "hybrid", k, scope).memories

    def context(
        self,
        query: str | None = None,
        *,
        session: str | None = None,
        budget: int = 1500,
        project: str | None = None,
        relevant_only: bool = False,
    ) -> str:
        """It never waits for the reader: its caller is a model, which reads for itself."""
        with self._lock, self._store.read(self._user) as graph:
            scope = Scope(project=None if project is None else Project.named(graph, project))
            recalled = None
            if query:
                found = self._search(graph, query, "auto", scope)
                recalled = self._result(graph, query, found, _CONTEXT_MEMORIES, scope)
            gather = relevant_material if relevant_only else material
            return block(gather(graph, query, recalled, session, scope.project), budget)

    def compare(self, query: str) -> Compared:
        proven = self._recall(query, "graph", 1, Scope())
        read = self._recall(query, "text", 1, Scope())
        nearest = self._recall(query, "vector", _COMPARED_MEMORIES, Scope())
        texts = [memory.text for memory in nearest.memories] if nearest.method == "vector" else []
        sentences = nearest_sentences(self._embedder, query, texts)
        return compared(query, proven, read, sentences, proven.note or read.note or nearest.note)

    def _recall(self, query: str, method: str, k: int, scope: Scope) -> Recalled:
        """Search, read, and answer. The method "text", for `compare`, is the reader without the graph."""
        with self._lock, self._store.read(self._user) as graph:
            found = self._search(graph, query, method, scope)
            if not found.needs_reading:
                return self._result(graph, query, found, k, scope)
        found = self._read(query, found, scope)
        with self._store.read(self._user) as graph:
            return self._result(graph, query, found, k, scope)

    def _search(self, graph: Tables, query: str, method: str, scope: Scope) -> Found:
        from hitherto.recall.search.pipeline import holding, rank

        if method not in ("keyword", "graph"):
            check_embedder(graph, self._embedder)
        index = self._index
        index.follow(graph)

        path, notes = Proof(), []
        try:
            if method == "graph" or (method == "auto" and _may_ask(query)):
                leads = partial(holding, graph, index, view=scope.view, k=_LEADS)
                path = prove(graph, query, scope.view, leads)
        except ModelError as error:
            notes.append(f"No answer was sought. {error}")

        served = method if method in ("keyword", "vector") else "hybrid"
        if method == "graph" and (not path.is_unchecked or not _suits(self._embedder, graph)):
            served = "keyword"
        try:
            ranked = rank(graph, index, query, served, self._embedder, scope)
        except ModelError as error:
            served, notes = "keyword", [f"Searched by keyword only. {error}"]
            ranked = rank(graph, index, query, served, self._embedder, scope)
        if served != "keyword" and method != "graph" and index.unembedded:
            notes.append(
                f"Passages that await a vector, and were not searched by meaning: {index.unembedded}."
            )
        return Found(method, served, ranked, path, notes)

    def _read(self, query: str, found: Found, scope: Scope) -> Found:
        from hitherto.language.reader.network import default_network
        from hitherto.recall.answer.answerer import Answerer

        answerer = Answerer(default_network(), self._indexed, query, scope.view, found.ranked, found.proof)
        try:
            proof, relevance = answerer.answer()
        except ModelError as error:
            return replace(found, proof=Proof(), notes=[*found.notes, f"No answer was sought. {error}"])
        if found.asked == "graph" and proof.method != "graph":
            proof = Proof()
        return replace(found, ranked=found.ranked.judged(relevance), proof=proof)

    def _result(self, graph: Tables, query: str, found: Found, k: int, scope: Scope) -> Recalled:
        from hitherto.recall.search.hits import memories

        proof, proof_only = found.proof, found.asked == "graph" and not found.notes
        best = partial(memories, graph, found.ranked, scope.view, proof.passages, proof_only=proof_only)
        recollected = without_unlike_traces(self._embedder, query, gathered(graph, best, query, scope, k))
        return Recalled(
            answers=proof.answers,
            answer=proof.answer,
            method=proof.method if proof.answers or proof.facts else found.served if recollected else "none",
            path=proof.path,
            facts=proof.facts,
            support=proof.support,
            memories=recollected,
            note=" ".join(found.notes),
            confidence=proof.confidence if proof.answers else None,
        )

    @property
    def cached_passages(self) -> int:
        return len(self._index) if "_index" in vars(self) else 0

    @cached_property
    def _index(self) -> Index:
        from hitherto.recall.search.index import Index  # It brings numpy, which most commands can do without.

        return Index()

    @contextmanager
    def _indexed(self) -> Iterator[tuple[Tables, Index]]:
        with self._lock, self._store.read(self._user) as graph:
            self._index.follow(graph)
            yield graph, self._index


def _may_ask(query: str) -> bool:
    """A few words, such as "Dana's manager", may have a path though they are no question."""
    return is_question(query) or len(query.split()) <= _LONGEST_PHRASE


def _suits(embedder: Embedder, graph: Tables) -> bool:
    try:
        check_embedder(graph, embedder)
    except ModelError:
        return False
    return True
