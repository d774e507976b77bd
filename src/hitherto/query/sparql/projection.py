"""Keep a worker's dataset equal to one view of the memory, and put requests to it."""

import time
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from hitherto.model.errors import QueryError
from hitherto.model.protocols import Embedder
from hitherto.model.time import View
from hitherto.query.following import Position, changed_since, position_of
from hitherto.query.sparql import terms
from hitherto.query.sparql.describing import Describer, Description
from hitherto.query.sparql.engine import Request
from hitherto.query.sparql.functions import Pair
from hitherto.query.sparql.staleness import stale
from hitherto.query.worker import Worker
from hitherto.store.unit_of_work import Tables

_BATCH = 2000


class Projection:
    """Its owner sees that one thread uses it at a time, and with snapshots that never go back."""

    def __init__(self, view: View, embedder: Embedder) -> None:
        self.view, self._embedder = view, embedder
        self._worker = Worker("hitherto.query.sparql.engine:Engine")
        self._position: Position | None = None

    def follow(self, graph: Tables) -> None:
        position, self._position = self._position, None  # so that a failure half-way leads to a fresh load
        changed = changed_since(graph, position if self._worker.running else None)
        if changed != {}:
            describer = Describer(graph, self.view)
            if (outdated := stale(graph, changed)) is None:
                self._worker.stop()
                self._put(describer.everything())
            else:
                self._put(chain(describer.nodes(outdated.nodes), describer.facts(outdated.facts)))
        self._position = position_of(graph)

    def call(self, graph: Tables, method: str, request: Request, *arguments: object) -> Any:
        """One of the engine's methods, on this snapshot. It is run again for as long as it lacks scores."""
        self.follow(graph)
        scores: dict[Pair, float] = {}
        limits, deadline = request.limits, time.monotonic() + request.limits.seconds
        while True:
            result, unscored = self._worker.call(method, request, scores, *arguments, limits=limits)
            if not unscored:
                return result
            from hitherto.query.sparql import similarity  # It brings numpy.

            scores |= similarity.scores(graph, self._embedder, unscored)
            if (left := deadline - time.monotonic()) <= 0:
                raise QueryError(f"The query was stopped after {request.limits.seconds:g} s. Narrow it.")
            limits = replace(limits, seconds=round(left, 1) + 0.1)

    def close(self) -> None:
        self._worker.stop()

    def _put(self, descriptions: Iterable[Description]) -> None:
        entries = ((each.id, each.stated, terms.n_quads(each.record)) for each in descriptions)
        while True:
            self._worker.call("put", batch := list(islice(entries, _BATCH)))
            if len(batch) < _BATCH:
                return
