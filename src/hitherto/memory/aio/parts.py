"""The three memories of an `AsyncMemory`: each of their calls, run on a worker thread."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Mapping
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from hitherto.memory.aio.threads import to_thread
from hitherto.memory.long_term import LongTerm
from hitherto.memory.reasoning import Reasoning
from hitherto.memory.recording import AsyncRecording
from hitherto.memory.short_term import ShortTerm

P = ParamSpec("P")
R = TypeVar("R")
Part = TypeVar("Part")


class _Threaded(Generic[Part]):
    def __init__(self, part: Part) -> None:
        self._part = part


def _threaded(
    method: Callable[Concatenate[Part, P], R],
) -> Callable[Concatenate[_Threaded[Part], P], Coroutine[Any, Any, R]]:
    @wraps(method)
    async def call(self: _Threaded[Part], /, *args: P.args, **kwargs: P.kwargs) -> R:
        return await to_thread(method, self._part, *args, **kwargs)

    return call


class AsyncShortTerm(_Threaded[ShortTerm]):
    add_message = _threaded(ShortTerm.add_message)
    get_conversation = _threaded(ShortTerm.get_conversation)
    search_messages = _threaded(ShortTerm.search_messages)
    get_session = _threaded(ShortTerm.get_session)
    list_sessions = _threaded(ShortTerm.list_sessions)
    update_session = _threaded(ShortTerm.update_session)
    delete_message = _threaded(ShortTerm.delete_message)
    clear_session = _threaded(ShortTerm.clear_session)


class AsyncLongTerm(_Threaded[LongTerm]):
    add_entity = _threaded(LongTerm.add_entity)
    add_fact = _threaded(LongTerm.add_fact)
    add_relationship = _threaded(LongTerm.add_relationship)
    get_entity_by_name = _threaded(LongTerm.get_entity_by_name)
    get_related_entities = _threaded(LongTerm.get_related_entities)
    search_entities = _threaded(LongTerm.search_entities)
    get_provenance = _threaded(LongTerm.get_provenance)
    add_preference = _threaded(LongTerm.add_preference)
    search_preferences = _threaded(LongTerm.search_preferences)
    add_rule = _threaded(LongTerm.add_rule)
    list_rules = _threaded(LongTerm.list_rules)
    find_duplicates = _threaded(LongTerm.find_duplicates)
    get_central_entities = _threaded(LongTerm.get_central_entities)
    get_communities = _threaded(LongTerm.get_communities)
    get_path = _threaded(LongTerm.get_path)


class AsyncReasoning(_Threaded[Reasoning]):
    start_trace = _threaded(Reasoning.start_trace)
    add_step = _threaded(Reasoning.add_step)
    record_tool_call = _threaded(Reasoning.record_tool_call)
    complete_trace = _threaded(Reasoning.complete_trace)
    record_trace = _threaded(Reasoning.record_trace)
    get_trace_with_steps = _threaded(Reasoning.get_trace_with_steps)
    list_traces = _threaded(Reasoning.list_traces)
    get_similar_traces = _threaded(Reasoning.get_similar_traces)
    get_tool_stats = _threaded(Reasoning.get_tool_stats)
    audit = _threaded(Reasoning.audit)

    def trace(
        self, session_id: str | None, task: str, *, metadata: Mapping[str, Any] | None = None
    ) -> AsyncRecording:
        """Record a trace in an `async with` block."""
        return AsyncRecording(self._part, session_id, task, metadata)
