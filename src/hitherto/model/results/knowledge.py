"""What long-term memory returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from hitherto.model.results.core import Result, Statement

GIVEN = "long_term"
"""The origin of what a caller wrote about an entity."""
DESCRIPTION = "description"


@dataclass(frozen=True, slots=True)
class Profile(Result):
    """An entity with its present values."""

    id: str
    name: str
    type: str | None
    created_at: datetime
    subtype: str | None = None
    description: str | None = None
    aliases: list[str] = field(default_factory=list)
    attributes: Mapping[str, Any] = field(default_factory=dict)
    added: bool = False
    """The call that returned it made it, rather than matched one that was known."""


@dataclass(frozen=True, slots=True)
class Preference(Result):
    id: str
    category: str
    preference: str
    at: datetime
    context: str | None = None
    added: bool = False


@dataclass(frozen=True, slots=True)
class Rule(Result):
    id: str
    text: str
    at: datetime
    speaker: str | None = None
    message_id: str | None = None
    """The message that laid it down. None for a rule that was added as such."""
    replaced_by: str | None = None


@dataclass(frozen=True, slots=True)
class Feedback(Result):
    id: str
    confidence: float
    facts: list[Statement]
    """The facts whose confidence it set, as they now stand."""
    memories: list[str]
    """The ids of the memories whose rank it moves."""


@dataclass(frozen=True, slots=True)
class Evidence(Result):
    """One statement that a fact rests on."""

    fact: Statement
    stance: str
    at: datetime
    origin: str
    message_id: str | None = None
    session_id: str | None = None
    speaker: str | None = None
    sentence: str | None = None


@dataclass(frozen=True, slots=True)
class Duplicate(Result):
    """Two entities that may be one. `merge` takes their ids in this order."""

    duplicate: Profile
    into: Profile
    score: float
    reason: str


@dataclass(frozen=True, slots=True)
class Central(Result):
    id: str
    name: str
    score: float
