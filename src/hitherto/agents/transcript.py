"""A conversation as every provider and framework has it, once their own types are taken off."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Call:
    id: str
    name: str
    arguments: object
    """A mapping, or the model's JSON text."""


@dataclass(frozen=True, slots=True)
class Message:
    role: str
    """One of user, assistant and tool."""
    text: str = ""
    calls: tuple[Call, ...] = ()
    answers: str | None = None
    """The id of the call whose result this is."""
    failed: bool = False


def current_turn(messages: Sequence[Message]) -> tuple[str, Sequence[Message]]:
    """What the user said last, and all that has followed."""
    for place in reversed(range(len(messages))):
        if messages[place].role == "user":
            return messages[place].text, messages[place + 1 :]
    return "", messages


def as_text(output: object) -> str:
    """An agent's or a tool's output, which may be any object."""
    from pydantic_core import to_json

    return output if isinstance(output, str) else to_json(output, fallback=str).decode()
