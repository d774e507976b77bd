"""Traces of how a task was done. A trace holds steps, and a step holds tool calls."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from hitherto.model.graph import Kind
from hitherto.model.results.browsing import Event
from hitherto.model.results.core import Result, Statement

FAILED = ("failure", "error", "timeout")
STATUSES = ("success", *FAILED, "cancelled", "pending")

PROSE = {Kind.TRACE: ("task", "outcome"), Kind.STEP: ("thought", "action", "observation")}
"""The fields of a node's metadata that make up its searchable text."""


@dataclass(frozen=True, slots=True)
class ToolCall(Result):
    id: str
    tool_name: str
    arguments: Mapping[str, Any]
    result: Any = None
    status: str = "success"
    duration_ms: float | None = None
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Step(Result):
    id: str
    trace_id: str
    step_number: int
    at: datetime
    thought: str | None = None
    action: str | None = None
    observation: str | None = None
    facts: list[str] = field(default_factory=list)
    """The ids of the facts that it relied on."""
    tool_calls: list[ToolCall] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Trace(Result):
    id: str
    session_id: str | None
    task: str
    started_at: datetime
    outcome: str | None = None
    success: bool | None = None
    completed_at: datetime | None = None
    steps: list[Step] = field(default_factory=list)
    metadata: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ToolStats(Result):
    name: str
    total_calls: int
    successful_calls: int
    failed_calls: int
    success_rate: float
    avg_duration_ms: float | None


@dataclass(frozen=True, slots=True)
class Change(Result):
    """What has become of a fact since a trace relied on it."""

    id: str
    change: str
    """One of closed, retracted, revised and forgotten."""
    then: Statement | None
    now: list[Statement]
    """The fact as it stands, or those that took its place."""


@dataclass(frozen=True, slots=True)
class Audit(Result):
    trace: Trace
    """The logic and the sequence: each thought, action, tool call and observation, in order."""
    facts: list[Statement]
    """The data, as it was believed when it was used."""
    entities: list[str]
    changed: list[Change]
    since: list[Event]
    """All that has been learned, closed or retracted about those entities since the trace began."""
