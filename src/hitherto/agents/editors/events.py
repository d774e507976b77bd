"""What an editor hands a hook on standard input. Claude Code and Codex share the shape."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hitherto.model.errors import InputError

START, PROMPT, STOP = EVENTS = ("SessionStart", "UserPromptSubmit", "Stop")
"""Not SessionEnd, which is given too little time, and whose transcript may lack the last reply."""

_FROM_THE_USER = ("", "user", "sdk")
# For the versions that don't yet give a prompt's source.
_NOTICES = ("<task-notification", "<teammate-message", "<channel ", "<system-reminder")


@dataclass(frozen=True, slots=True)
class Event:
    name: str
    session: str
    folder: Path
    role: str
    text: str
    """The prompt or the reply."""
    key: str
    """The same whenever this event is delivered, and different when the same words are said again."""


def event(given: str) -> Event | None:
    """None for an event that is not one of ours."""
    try:
        fields = json.loads(given)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or not (name := _string(fields, "hook_event_name")):
        raise InputError("Standard input is not an editor's event: a JSON object with `hook_event_name`.")
    if name not in EVENTS:
        return None
    if not (session := _string(fields, "session_id")).strip():
        raise InputError(f"The {name} event has no `session_id`.")
    text = _string(fields, "last_assistant_message" if name == STOP else "prompt")
    key = hashlib.sha256(json.dumps([session, _turn(fields), name, text]).encode()).hexdigest()
    role = "assistant" if name == STOP else "user" if _is_the_users(fields, text) else "system"
    return Event(name, session, Path(_string(fields, "cwd")), role, text, key)


def _turn(fields: dict[str, Any]) -> str:
    if id := _string(fields, "prompt_id") or _string(fields, "turn_id"):
        return id
    with suppress(OSError, ValueError):
        if (transcript := Path(_string(fields, "transcript_path"))).is_file():
            return str(transcript.stat().st_size)
    return ""


def _is_the_users(fields: dict[str, Any], prompt: str) -> bool:
    """A subagent's brief and a background task's report arrive as prompts too, and must teach nothing."""
    injected = _string(fields, "source") not in _FROM_THE_USER or prompt.lstrip().startswith(_NOTICES)
    return not (injected or fields.get("agent_id"))


def _string(fields: dict[str, Any], name: str) -> str:
    return value if isinstance(value := fields.get(name), str) else ""
