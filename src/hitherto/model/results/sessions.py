"""What short-term memory returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from hitherto.model.results.core import Remembered, Result

DOCUMENT = "document"
"""The role of a text that was shared in a session. Nobody in the session said it, so it sets no rules."""


@dataclass(frozen=True, slots=True)
class Message(Result):
    id: str
    session_id: str | None
    role: str | None
    content: str
    at: datetime
    speaker: str | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict)
    remembered: Remembered | None = None
    """What it taught. Only the call that added the message gives this."""


@dataclass(frozen=True, slots=True)
class Conversation(Result):
    id: str | None
    """None if there is no such session."""
    session_id: str
    messages: list[Message]
    has_earlier: bool = False


@dataclass(frozen=True, slots=True)
class Session(Result):
    """A conversation as an episode: what it was about, whom it involved, and what came next."""

    id: str
    session_id: str
    started_at: datetime
    updated_at: datetime
    message_count: int
    summary: str
    mentions: list[str]
    followed_by: str | None
    title: str | None = None
    archived: bool = False
    metadata: Mapping[str, Any] = field(default_factory=dict)
