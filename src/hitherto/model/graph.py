"""What the store holds: nodes, the facts between them, and the sources that facts rest on."""

from __future__ import annotations

import hashlib
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, timezone
from enum import StrEnum
from typing import Any
from uuid import UUID

SELF = "00000000-0000-7000-8000-000000000000"
"""The entity that "I" means when no speaker is named. Ids are scoped by user, so each user has their own."""

# Facts that describe a node itself. No relation read from text or a query can start with "@".
NAME = "name"
ALIAS = "@alias"
LABEL = "@label"
SAME_AS = "@same_as"
CLOSED = "@closed"
"""Holds while the node counts as deleted."""
CONFIDENCE = "@confidence"
"""What `feedback` said of a memory."""
BOOKKEEPING = (NAME, ALIAS, LABEL, SAME_AS, CLOSED, CONFIDENCE)

OF_KIND = ("IS_A", "WORKS_AS")
"""The relations that say what something is."""
WRITTEN_AS = "@iri"
"""A fact's property: the RDF predicate, or class, that it came as, where its name doesn't give that back."""

GIVEN = "given"
"""The origin of a fact that a caller stated outright."""
MERGED = "merge"
"""The origin of a merge that a caller asked for."""

ENTITY_LABEL = "Entity"
ENTITY_TYPES = ("Person", "Organization", "Location", "Event", "Object")


def new_id() -> str:
    """A version 7 UUID. It starts with the time, so new rows sit together in every index."""
    head = time.time_ns() // 1_000_000 << 16 | 0x7000 | secrets.randbits(12)
    return str(UUID(int=head << 64 | 1 << 63 | secrets.randbits(62)))


class Kind(StrEnum):
    ENTITY = "entity"
    SESSION = "session"
    MESSAGE = "message"
    RULE = "rule"
    PREFERENCE = "preference"
    TRACE = "trace"
    STEP = "step"
    TOOL_CALL = "tool_call"


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    kind: Kind
    at: datetime
    """In UTC. Given in another zone, it leaves its offset in `utc_offset`."""
    text: str | None = None
    session: str | None = None
    """The name that the caller gave to the session that this node is, or is in."""
    speaker: str | None = None
    role: str | None = None
    parent: str | None = None
    iri: str | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict)
    utc_offset: int = 0
    """Seconds by which the speaker's clock was ahead of UTC."""

    def __post_init__(self) -> None:
        if offset := self.at.utcoffset():
            object.__setattr__(self, "utc_offset", int(offset.total_seconds()))
            object.__setattr__(self, "at", self.at.astimezone(UTC))

    @property
    def local_at(self) -> datetime:
        """`at` in the speaker's zone, or in UTC if none is known."""
        return self.at.astimezone(timezone(timedelta(seconds=self.utc_offset)))


@dataclass(frozen=True, slots=True)
class Entity:
    """An entity node with its present name and type."""

    id: str
    name: str
    type: str | None = None
    common: bool = False
    """It goes by a common noun ("the boiler") rather than by a name."""
    closed: bool = False
    """An exact write deleted it, and it is kept for its history."""


@dataclass(frozen=True, slots=True)
class Literal:
    """A value in its lexical form. The datatype is an XSD local name, a full IRI, or "list" for JSON."""

    text: str
    datatype: str = "string"
    language: str | None = None


SO = Literal("true", "boolean")
"""The value of a fact whose verb takes no object: "Dad drives"."""


@dataclass(frozen=True, slots=True)
class Triple:
    subject: str
    relation: str
    object: str | Literal
    """A node's id for an edge, or a literal for a property."""

    @property
    def nodes(self) -> tuple[str, ...]:
        return (self.subject, self.object) if isinstance(self.object, str) else (self.subject,)

    @property
    def digest(self) -> str:
        target = self.object
        parts = (
            (target,) if isinstance(target, str) else (target.datatype, target.language or "", target.text)
        )
        joined = "\0".join((self.subject, self.relation, *parts))
        return hashlib.blake2b(joined.encode(), digest_size=12).hexdigest()


@dataclass(frozen=True, slots=True)
class Fact:
    """One version of a fact. A revision retracts the version and adds the next under the same id."""

    id: str
    triple: Triple
    origin: str
    negated: bool = False
    confidence: float = 1.0
    valid_from: datetime | None = None
    valid_until: datetime | None = None
    properties: Mapping[str, Any] = field(default_factory=dict)
    graph: str | None = None
    recorded_at: datetime | None = None
    """Set by the store when the version is committed."""
    retracted_at: datetime | None = None

    def ended_by(self, moment: datetime) -> bool:
        return self.valid_until is not None and self.valid_until <= moment

    def begun_by(self, moment: datetime) -> bool:
        return self.valid_from is None or self.valid_from <= moment

    def believed_at(self, known_at: datetime | None) -> bool:
        """Whether this version had been recorded and not yet retracted. None is the present."""
        if known_at is None:
            return self.retracted_at is None
        recorded = self.recorded_at is not None and self.recorded_at <= known_at
        return recorded and (self.retracted_at is None or self.retracted_at > known_at)

    def holds_at(self, moment: datetime) -> bool:
        return self.begun_by(moment) and not self.ended_by(moment)


class Stance(StrEnum):
    """What a statement says of its triple."""

    HOLDS = "holds"
    DENIED = "denied"
    """Atlas does not use Redis."""
    ENDED = "ended"
    """Atlas no longer uses Redis."""
    WRONG = "wrong"
    """Actually it uses Valkey, not Redis: that never held, whatever was said before."""


class Sole(StrEnum):
    """The end of a triple that admits no rival: one home for a person, or one leader for a team."""

    OBJECT = "object"
    SUBJECT = "subject"


@dataclass(frozen=True, slots=True)
class Source:
    """One statement about a triple, and where it was made. Learned facts are worked out from these."""

    triple: Triple
    stance: Stance
    said_at: datetime
    origin: str
    sole: Sole | None = None
    valid_from: datetime | None = None
    """When what it says began, if that was stated. For ENDED, when the fact ended."""
    valid_until: datetime | None = None
    confidence: float = 1.0
    properties: Mapping[str, Any] = field(default_factory=dict)
    message: str | None = None
    span: tuple[int, int] | None = None
    """The sentence in the message's text. None once that sentence has been forgotten."""
    fact: str | None = None
    """The fact that it supports, ended or withdrew."""
    seq: int = 0
    """Its place in the order of arrival, set by the store."""
    recorded_at: datetime | None = None

    @property
    def start(self) -> datetime:
        return self.valid_from or self.said_at

    @property
    def is_extracted(self) -> bool:
        """An extractor read it in a sentence, and so it may be a misreading."""
        return self.span is not None and self.origin != GIVEN
