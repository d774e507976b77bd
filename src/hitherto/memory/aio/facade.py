"""`AsyncMemory`: each of `Memory`'s calls, run on a worker thread."""

from __future__ import annotations

import os
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from hitherto.memory.aio.parts import AsyncLongTerm, AsyncReasoning, AsyncShortTerm
from hitherto.memory.aio.threads import to_thread
from hitherto.memory.arguments.ontology import OntologyLike
from hitherto.memory.facade import Memory
from hitherto.model.protocols import Embedder, Extractor

P = ParamSpec("P")
R = TypeVar("R")


def _threaded(
    method: Callable[Concatenate[Memory, P], R],
) -> Callable[Concatenate[AsyncMemory, P], Coroutine[Any, Any, R]]:
    @wraps(method)
    async def call(self: AsyncMemory, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return await to_thread(method, self._memory, *args, **kwargs)

    return call


class AsyncMemory:
    """`Memory` for asyncio, with the same arguments and results. A cancelled write may still be made."""

    def __init__(
        self,
        db: str | os.PathLike[str] | None = None,
        *,
        user: str = "default",
        ontology: OntologyLike | None = None,
        embedder: str | Embedder | None = None,
        extractor: str | Extractor | None = None,
    ) -> None:
        self._memory = Memory(db, user=user, ontology=ontology, embedder=embedder, extractor=extractor)
        self.short_term = AsyncShortTerm(self._memory.short_term)
        self.long_term = AsyncLongTerm(self._memory.long_term)
        self.reasoning = AsyncReasoning(self._memory.reasoning)

    remember = _threaded(Memory.remember)
    remember_many = _threaded(Memory.remember_many)
    recall = _threaded(Memory.recall)
    context = _threaded(Memory.context)
    compare = _threaded(Memory.compare)
    neighbors = _threaded(Memory.neighbors)
    entities = _threaded(Memory.entities)
    stats = _threaded(Memory.stats)
    history = _threaded(Memory.history)
    cypher = _threaded(Memory.cypher)
    sparql = _threaded(Memory.sparql)
    merge = _threaded(Memory.merge)
    unmerge = _threaded(Memory.unmerge)
    feedback = _threaded(Memory.feedback)
    forget = _threaded(Memory.forget)
    import_ = _threaded(Memory.import_)
    export = _threaded(Memory.export)
    close = _threaded(Memory.close)

    @property
    def user(self) -> str:
        return self._memory.user

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()
