"""Record a trace. Its steps hang from it by `parent`, as their tool calls hang from them.

A node's fields are its metadata. Its text repeats those that are prose, so that search finds them.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from hitherto.graph import traces
from hitherto.graph.entities import EntityLookup, meant_by, the_one
from hitherto.learn import searchable_nodes
from hitherto.model.errors import InputError, NotFoundError
from hitherto.model.graph import Kind, Node, new_id
from hitherto.model.results.reasoning import PROSE, Step, ToolCall, Trace
from hitherto.model.time import local
from hitherto.store.unit_of_work import Tables


def start_trace(
    graph: Tables,
    session: str | None,
    task: str,
    *,
    at: datetime | None = None,
    metadata: Mapping[str, Any] | None = None,
) -> Trace:
    node = Node(new_id(), Kind.TRACE, at or local(graph.transaction.at), session=session)
    return traces.as_trace(searchable_nodes.add(graph, _with(node, task=task, metadata=metadata or None)))


def add_step(
    graph: Tables,
    trace_id: str,
    *,
    thought: str | None = None,
    action: str | None = None,
    observation: str | None = None,
    facts: Collection[str] = (),
    entities: Collection[str] = (),
    at: datetime | None = None,
) -> Step:
    """`facts` are the ids of those relied on. `entities` are names or ids, beyond those in the text."""
    trace = traces.the(graph, Kind.TRACE, trace_id)
    if unknown := set(facts) - {fact.id for fact in graph.scans.versions(facts)}:
        raise NotFoundError(f"No fact has the id {min(unknown)!r:.80}. Take the ids from `recall`'s `facts`.")
    lookup = EntityLookup(graph)
    used = [the_one(name, meant_by(lookup, name)).id for name in entities]
    number = 1 + max(
        (step.metadata.get("step_number", 0) for step in graph.nodes.below([trace.id])), default=0
    )
    node = _with(
        _under(trace, Kind.STEP, at or local(graph.transaction.at)),
        step_number=number,
        thought=thought,
        action=action,
        observation=observation,
        facts=list(dict.fromkeys(facts)) or None,
    )
    searchable_nodes.add(graph, node)
    graph.mentions.add(node.id, used)
    return traces.as_step(node)


def record_tool_call(graph: Tables, step_id: str, call: ToolCall) -> ToolCall:
    step = traces.the(graph, Kind.STEP, step_id)
    fields = call.to_dict()
    node = replace(_under(step, Kind.TOOL_CALL, step.local_at), id=fields.pop("id"))
    return traces.as_tool_call(searchable_nodes.add(graph, _with(node, **fields)))


def complete_trace(
    graph: Tables,
    trace_id: str,
    *,
    outcome: str | None = None,
    success: bool | None = None,
    at: datetime | None = None,
) -> Trace:
    node = traces.the(graph, Kind.TRACE, trace_id)
    if "completed_at" in node.metadata:
        raise InputError(f"The trace {trace_id} is already complete, and its outcome stays. Start another.")
    completed_at = (at or graph.transaction.at).isoformat()
    node = searchable_nodes.put(
        graph, _with(node, outcome=outcome, success=success, completed_at=completed_at)
    )
    return traces.with_steps(graph, [node])[0]


def _under(parent: Node, kind: Kind, at: datetime) -> Node:
    return Node(new_id(), kind, at, session=parent.session, parent=parent.id)


def _with(node: Node, **fields: object) -> Node:
    metadata = {**node.metadata, **{name: value for name, value in fields.items() if value is not None}}
    prose = (metadata.get(name) for name in PROSE.get(node.kind, ()))
    return replace(node, metadata=metadata, text="\n".join(filter(None, prose)) or None)
