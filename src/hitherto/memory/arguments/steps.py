"""The arguments of a trace's steps and tool calls, checked."""

import json
import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

from hitherto.memory.arguments import checks
from hitherto.model.errors import InputError
from hitherto.model.graph import new_id
from hitherto.model.results.reasoning import STATUSES, ToolCall
from hitherto.model.time import optional_zoned

_PROSE = ("thought", "action", "observation")
_STEP_KEYS = (*_PROSE, "facts", "entities", "at", "tool_calls")
_CALL_KEYS = ("tool_name", "arguments", "result", "status", "duration_ms", "error")


def step(given: object) -> tuple[dict[str, Any], list[ToolCall]]:
    """The keywords of `learn.traces.add_step`, and the step's tool calls."""
    fields = _fields(given, "A step", _STEP_KEYS)
    calls = checks.several(fields.get("tool_calls", ()), "tool_calls", "a list of dicts")
    checked = {
        **{name: checks.prose(fields.get(name), name) for name in _PROSE},
        "facts": _fact_ids(fields.get("facts", ())),
        "entities": checks.names(fields.get("entities", ()), "entities"),
        "at": optional_zoned(fields.get("at"), "at"),
    }
    return checked, checks.each(calls, "tool_calls", tool_call)


def tool_call(given: object) -> ToolCall:
    fields = _fields(given, "A tool call", _CALL_KEYS)
    error = checks.prose(fields.get("error"), "error")
    return ToolCall(
        id=new_id(),
        tool_name=checks.name(fields.get("tool_name"), "tool_name"),
        arguments=checks.json_object(fields.get("arguments"), "arguments"),
        result=json.loads(checks.json_text(fields.get("result"), "result")),
        status=checks.choice(fields.get("status", "error" if error else "success"), "status", STATUSES),
        duration_ms=_duration(fields.get("duration_ms")),
        error=error,
    )


def _fields(given: object, what: str, keys: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(given, Mapping):
        raise InputError(f"{what} must be a dict with any of {', '.join(keys)}, not {type(given).__name__}.")
    checks.known_keys(given, keys)
    return {key: value for key, value in given.items() if value is not None}


def _fact_ids(facts: object) -> tuple[str, ...]:
    """`recall`'s facts may be handed on as they are."""
    listed = [facts] if isinstance(facts, str) else checks.several(facts, "facts", "a list of facts or ids")
    ids = (each.get("id") if isinstance(each, Mapping) else getattr(each, "id", each) for each in listed)
    return checks.names(ids, "facts")


def _duration(value: object) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= checks.real(value) < math.inf:
        raise InputError(f"`duration_ms` must be a number from 0 up, not {value!r:.60}.")
    return value if isinstance(value, int) else float(value)
