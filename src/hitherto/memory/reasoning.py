"""`Memory.reasoning`: traces of how tasks were done."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from hitherto.graph import traces
from hitherto.graph.audit import audit
from hitherto.learn import traces as writing
from hitherto.memory.arguments import checks
from hitherto.memory.arguments import steps as checked
from hitherto.memory.core import Core
from hitherto.memory.recording import SyncRecording
from hitherto.model.errors import NotFoundError
from hitherto.model.graph import Kind
from hitherto.model.results.core import Statement
from hitherto.model.results.reasoning import Audit, Step, ToolCall, ToolStats, Trace
from hitherto.model.time import When, optional_moment, optional_zoned
from hitherto.recall.search.scope import Scope
from hitherto.store.unit_of_work import Tables


class Reasoning:
    def __init__(self, core: Core) -> None:
        self._core = core

    def trace(
        self, session_id: str | None, task: str, *, metadata: Mapping[str, Any] | None = None
    ) -> SyncRecording:
        """Record a trace in a `with` block. An exception completes it as a failure, and is raised on."""
        return SyncRecording(self, session_id, task, metadata)

    def start_trace(
        self,
        session_id: str | None,
        task: str,
        *,
        metadata: Mapping[str, Any] | None = None,
        at: When | None = None,
    ) -> Trace:
        with self._core.write() as graph:
            started = _start(graph, session_id, task, metadata, at)
        return self._core.logged("start_trace", started)

    def add_step(
        self,
        trace_id: str,
        *,
        thought: str | None = None,
        action: str | None = None,
        observation: str | None = None,
        facts: Iterable[str | Statement] = (),
        entities: str | Iterable[str] = (),
        at: When | None = None,
    ) -> Step:
        """`facts` are those that it relied on, as `recall` gave them or by id. `audit` checks them."""
        prose = {"thought": thought, "action": action, "observation": observation}
        fields, _ = checked.step({**prose, "facts": facts, "entities": entities, "at": at})
        with self._core.write() as graph:
            step = writing.add_step(graph, checks.name(trace_id, "trace_id"), **fields)
        return self._core.logged("add_step", step)

    def record_tool_call(
        self,
        step_id: str,
        tool_name: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        result: object = None,
        status: str | None = None,
        duration_ms: float | None = None,
        error: str | None = None,
    ) -> ToolCall:
        """Left out, `status` is "error" if there is an `error`, and else "success"."""
        made = {"tool_name": tool_name, "arguments": arguments, "duration_ms": duration_ms}
        call = checked.tool_call({**made, "result": result, "status": status, "error": error})
        with self._core.write() as graph:
            call = writing.record_tool_call(graph, checks.name(step_id, "step_id"), call)
        return self._core.logged("record_tool_call", call)

    def complete_trace(
        self,
        trace_id: str,
        *,
        outcome: str | None = None,
        success: bool | None = None,
        at: When | None = None,
    ) -> Trace:
        with self._core.write() as graph:
            completed = _complete(graph, checks.name(trace_id, "trace_id"), outcome, success, at)
        return self._core.logged("complete_trace", completed)

    def record_trace(
        self,
        session_id: str | None,
        task: str,
        *,
        steps: Iterable[Mapping[str, Any]] = (),
        outcome: str | None = None,
        success: bool | None = None,
        metadata: Mapping[str, Any] | None = None,
        at: When | None = None,
        key: str | None = None,
    ) -> Trace:
        """Write a finished trace whole, or not at all. A second call with the same `key` changes nothing.

        A step is a dict of `add_step`'s arguments, whose `tool_calls` are dicts of `record_tool_call`'s.
        """
        listed = checks.each(checks.several(steps, "steps", "a list of dicts"), "steps", checked.step)
        with self._core.write() as graph:
            if (key := checks.optional_name(key, "key")) and (id := graph.keys.node(key)):
                if node := traces.find(graph, Kind.TRACE, id):
                    return traces.with_steps(graph, [node])[0]
                raise NotFoundError(
                    "This key was used before, for something that is no trace or was forgotten."
                )
            trace = _start(graph, session_id, task, metadata, at)
            began = traces.the(graph, Kind.TRACE, trace.id).local_at
            for fields, calls in listed:
                step = writing.add_step(graph, trace.id, **{**fields, "at": fields["at"] or began})
                for call in calls:
                    writing.record_tool_call(graph, step.id, call)
            if key:
                graph.keys.add(key, trace.id)
            ended = max([trace.started_at, *(fields["at"] for fields, _ in listed if fields["at"])])
            completed = _complete(graph, trace.id, outcome, success, ended)
        return self._core.logged("record_trace", completed)

    def get_trace_with_steps(self, trace_id: str) -> Trace | None:
        with self._core.read() as graph:
            node = traces.find(graph, Kind.TRACE, checks.name(trace_id, "trace_id"))
            return traces.with_steps(graph, [node])[0] if node else None

    def list_traces(
        self,
        *,
        session_id: str | None = None,
        task: str | None = None,
        outcome: str | None = None,
        success: bool | None = None,
        since: When | None = None,
        until: When | None = None,
        limit: int = 100,
        offset: int = 0,
    ) -> list[Trace]:
        """The newest first. `task` and `outcome` are parts of those texts, in any case."""
        since, until = checks.interval(since, until)
        with self._core.read() as graph:
            found = traces.listed(
                graph,
                session=checks.optional_name(session_id, "session_id"),
                task=checks.prose(task, "task"),
                outcome=checks.prose(outcome, "outcome"),
                success=checks.optional_flag(success, "success"),
                since=since,
                until=until,
            )
            return traces.with_steps(graph, found[checks.page(limit, offset)])

    def get_similar_traces(self, task: str, *, limit: int = 5, success_only: bool = True) -> list[Trace]:
        """Traces of like tasks, the closest first. `success_only` drops the failed and unfinished."""
        among = None
        if checks.flag(success_only, "success_only"):
            with self._core.read() as graph:
                ended = (each for each in map(traces.as_trace, traces.listed(graph)) if each.completed_at)
                ids = [each.id for each in ended if each.success is not False]
                among = ids + [step.id for step in graph.nodes.below(ids)]
        ids = [each.id for each in self._core.search(task, Scope(kind=Kind.TRACE, among=among), limit)]
        with self._core.read() as graph:
            nodes = graph.nodes.get(ids)
            return traces.with_steps(graph, [nodes[id] for id in ids if id in nodes])

    def get_tool_stats(self, tool_name: str | None = None) -> list[ToolStats]:
        """The most used tool first."""
        with self._core.read() as graph:
            return traces.tool_stats(graph, checks.optional_name(tool_name, "tool_name"))

    def audit(self, trace_id: str) -> Audit:
        """What data a trace used, by what logic and in what sequence, and what has changed since."""
        self._core.learner.catch_up()  # which links its text to the entities that it names
        with self._core.read() as graph:
            return audit(graph, checks.name(trace_id, "trace_id").strip())


def _start(graph: Tables, session_id: str | None, task: str, metadata: object, at: When | None) -> Trace:
    return writing.start_trace(
        graph,
        checks.optional_name(session_id, "session_id"),
        checks.filled(task, "task", checks.LONGEST_JSON),
        at=optional_zoned(at, "at"),
        metadata=checks.json_object(metadata, "metadata"),
    )


def _complete(graph: Tables, id: str, outcome: str | None, success: bool | None, at: When | None) -> Trace:
    return writing.complete_trace(
        graph,
        id,
        outcome=checks.prose(outcome, "outcome"),
        success=checks.optional_flag(success, "success"),
        at=optional_moment(at, "at"),
    )
