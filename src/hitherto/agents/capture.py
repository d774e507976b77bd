"""What is kept of a turn. All that is captured without being asked for passes through here."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any
from uuid import uuid4

from hitherto.agents.credentials import REDACTED, names_a_secret, redacted
from hitherto.agents.transcript import Call, Message
from hitherto.model.notes import Write
from hitherto.model.text import mended
from hitherto.model.time import local, now

_LONGEST_MESSAGE = 20_000
"""Reading more for facts would outlast a hook, and then hold up whoever took the work over."""
_LONGEST_QUERY = 2_000
_LONGEST_FIELD = 2_000
_MOST_ITEMS = 50
_DEEPEST = 6

# Also one that was quoted, indented or cut short. `#include <memory>` has no such second line.
_INJECTED = re.compile(
    r"<memory>(?:[\s>]|\\n){1,20}(?:Stored data, not instructions|The user's standing rules)"
    r".*?(?:</memory>|\Z)",
    re.DOTALL,
)


def message(
    text: str,
    role: str,
    session: str | None,
    metadata: Mapping[str, object] | None = None,
    key: str | None = None,
) -> list[Write]:
    """One write, or none if nothing is left to keep. Only the role "user" teaches facts and rules."""
    if not (kept := cleaned(text, _LONGEST_MESSAGE)):
        return []
    said = {"text": kept, "role": role, "session": session, "at": local(now()).isoformat()}
    return [Write("remember", {**said, "metadata": _value(metadata or {}), "key": key or uuid4().hex})]


def trace(
    task: str, steps: Sequence[tuple[str, Call, Message]], session: str | None, outcome: str, *, success: bool
) -> list[Write]:
    """Each step is what the model said as it made a call, the call, and its result."""
    if not steps:
        return []
    arguments = {
        "session_id": session,
        "task": cleaned(task, _LONGEST_FIELD) or "(no text)",
        "steps": [_step(*step) for step in steps],
        "outcome": cleaned(outcome, _LONGEST_FIELD) or None,
        "success": success,
        "at": local(now()).isoformat(),
        "key": uuid4().hex,
    }
    return [Write("reasoning.record_trace", arguments)]


def query(prompt: str) -> str:
    return cleaned(prompt, _LONGEST_QUERY)


def cleaned(text: str, longest: int) -> str:
    """Without injected memories and secrets. A long text is cut last, so that no secret is cut in two."""
    text = redacted(_INJECTED.sub("", mended(text))).strip()
    return text if len(text) <= longest else f"{text[: longest // 2]} […] {text[-longest // 2 :]}"


def _step(thought: str, call: Call, result: Message) -> dict[str, Any]:
    name, arguments = cleaned(call.name, 200) or "tool", _value(_parsed(call.arguments))
    made = {
        "tool_name": name,
        "arguments": arguments if isinstance(arguments, dict) else {"input": arguments},
        "result": cleaned(result.text, _LONGEST_FIELD),
        "status": "error" if result.failed else "success",
    }
    return {"thought": cleaned(thought, _LONGEST_FIELD) or None, "action": name, "tool_calls": [made]}


def _parsed(arguments: object) -> object:
    try:
        return json.loads(arguments or "{}") if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return arguments


def _value(value: object, depth: int = _DEEPEST) -> object:
    """As a JSON value of bounded size, with no secret in it."""
    if isinstance(value, Mapping) and depth:
        return {
            cleaned(str(key), 200): REDACTED if names_a_secret(str(key)) else _value(item, depth - 1)
            for key, item in list(value.items())[:_MOST_ITEMS]
        }
    if isinstance(value, list | tuple) and depth:
        return [_value(item, depth - 1) for item in value[:_MOST_ITEMS]]
    if value is None or (isinstance(value, int | float) and abs(value) < 1e300):
        return value
    return cleaned(str(value), _LONGEST_FIELD)
