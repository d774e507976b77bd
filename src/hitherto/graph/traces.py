"""Read traces back from their nodes. Any field may be missing: `forget` takes those that name someone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from statistics import fmean

from hitherto.language.text.terms import folded
from hitherto.model.errors import NotFoundError
from hitherto.model.graph import Kind, Node
from hitherto.model.results.reasoning import FAILED, Step, ToolCall, ToolStats, Trace
from hitherto.model.time import optional_moment
from hitherto.store.unit_of_work import Tables


def find(graph: Tables, kind: Kind, id: str) -> Node | None:
    node = graph.nodes.get([id]).get(id)
    return node if node and node.kind is kind else None


def the(graph: Tables, kind: Kind, id: str) -> Node:
    if node := find(graph, kind, id):
        return node
    raise NotFoundError(f"No {kind} has the id {id!r:.80}.")


def listed(
    graph: Tables,
    *,
    session: str | None = None,
    task: str | None = None,
    outcome: str | None = None,
    success: bool | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
) -> list[Node]:
    """The traces that pass every filter, newest first."""

    def passes(trace: Trace) -> bool:
        return (
            folded(task or "") in folded(trace.task)
            and folded(outcome or "") in folded(trace.outcome or "")
            and success in (None, trace.success)
            and (since or trace.started_at) <= trace.started_at <= (until or trace.started_at)
        )

    return [node for node in reversed(graph.nodes.of_kind(Kind.TRACE, session)) if passes(as_trace(node))]


def with_steps(graph: Tables, nodes: Sequence[Node]) -> list[Trace]:
    steps = graph.nodes.below([node.id for node in nodes])
    below: defaultdict[str | None, list[Node]] = defaultdict(list)
    for child in (*steps, *graph.nodes.below([step.id for step in steps])):
        below[child.parent].append(child)
    return [as_trace(node, (as_step(step, below[step.id]) for step in below[node.id])) for node in nodes]


def tool_stats(graph: Tables, name: str | None) -> list[ToolStats]:
    """The most used tool first."""
    by_tool: defaultdict[str, list[ToolCall]] = defaultdict(list)
    for call in map(as_tool_call, graph.nodes.of_kind(Kind.TOOL_CALL)):
        if name in (None, call.tool_name):
            by_tool[call.tool_name].append(call)
    return sorted(map(_stats, by_tool.values()), key=lambda stats: (-stats.total_calls, stats.name))


def _stats(calls: Sequence[ToolCall]) -> ToolStats:
    successes = sum(call.status == "success" for call in calls)
    durations = [call.duration_ms for call in calls if call.duration_ms is not None]
    return ToolStats(
        name=calls[0].tool_name,
        total_calls=len(calls),
        successful_calls=successes,
        failed_calls=sum(call.status in FAILED for call in calls),
        success_rate=successes / len(calls),
        avg_duration_ms=fmean(durations) if durations else None,
    )


def as_trace(node: Node, steps: Iterable[Step] = ()) -> Trace:
    field = node.metadata.get
    return Trace(
        id=node.id,
        session_id=node.session,
        task=field("task", ""),
        started_at=node.at,
        outcome=field("outcome"),
        success=field("success"),
        completed_at=optional_moment(field("completed_at"), "completed_at"),
        steps=list(steps),
        metadata=field("metadata", {}),
    )


def as_step(node: Node, calls: Iterable[Node] = ()) -> Step:
    field = node.metadata.get
    return Step(
        id=node.id,
        trace_id=node.parent or "",
        step_number=field("step_number", 0),
        at=node.at,
        thought=field("thought"),
        action=field("action"),
        observation=field("observation"),
        facts=field("facts", []),
        tool_calls=list(map(as_tool_call, calls)),
    )


def as_tool_call(node: Node) -> ToolCall:
    field = node.metadata.get
    return ToolCall(
        id=node.id,
        tool_name=field("tool_name", ""),
        arguments=field("arguments", {}),
        result=field("result"),
        status=field("status", "pending"),
        duration_ms=field("duration_ms"),
        error=field("error"),
    )
