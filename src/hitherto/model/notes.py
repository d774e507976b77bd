"""What a caller hands to `remember`, once it has been checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from hitherto.model.graph import Literal


@dataclass(frozen=True, slots=True)
class GivenFact:
    """A fact from the caller or from their extractor. The relation is a phrase or a name, in any case."""

    subject: str
    relation: str
    object: str | Literal
    """An entity's name, or a literal for a number, truth value or date."""
    negated: bool = False
    confidence: float = 1.0
    valid_from: datetime | None = None
    valid_until: datetime | None = None
    properties: Mapping[str, Any] = field(default_factory=dict)
    replace: bool = False
    """The subject's other values for this relation end where this one begins."""
    corrects: bool = False
    """They were a mistake, and never held. If `negated`, this very fact was."""


@dataclass(frozen=True, slots=True)
class Provenance:
    """How to mark what is learned from a text, and how sure it must be."""

    label: str | None = None
    """For each entity that the text adds, as are the properties in `node`."""
    node: Mapping[str, Any] = field(default_factory=dict)
    edge: Mapping[str, Any] = field(default_factory=dict)
    """Properties for each fact that it states."""
    min_confidence: float = 0


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    """Blank only if there are facts, which then make the text."""
    at: datetime | None = None
    """In the speaker's zone."""
    facts: tuple[GivenFact, ...] = ()
    speaker: str | None = None
    role: str | None = "user"
    """None for a structured write, which nobody said."""
    session: str | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict)
    learn: bool = True
    """Whether the text is read for facts. Given facts are learned either way."""
    key: str | None = None
    provenance: Provenance = field(default_factory=Provenance)


@dataclass(frozen=True, slots=True)
class Write:
    """A library call, in JSON values. It has its own time and key, so that it can be made late, or again."""

    call: str
    arguments: Mapping[str, Any]
