"""What a text asserts, before its names have been matched to entities."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from hitherto.model.graph import SELF, Literal, Sole, Stance

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Role:
    """Someone's tie to a thing, by which a text can point at it: "Kuba's teacher"."""

    owner: Mention
    relation: str
    converse: bool = False
    plural: bool = False


@dataclass(frozen=True, slots=True)
class Mention:
    name: str
    type: str | None = None
    kinds: frozenset[str] = frozenset()
    common: bool = False
    """It is a common noun rather than a name."""
    may_be_short: bool = False
    """It may be the start of a longer name. "Halvorsen" may; "Google" is a name in its own right."""
    role: Role | None = None
    id: str | None = None
    """The entity, if that is already settled."""


USER = Mention("user", "Person", frozenset({"person"}), id=SELF)


@dataclass(frozen=True, slots=True, eq=False)
class Replacement:
    """A caller's word that the other values at one end must go. The claims that it keeps share one."""

    end: Sole
    corrects: bool = False
    kept: tuple[Mention | Literal, ...] = ()
    """The values that were given together, none of which replaces another."""


@dataclass(frozen=True, slots=True)
class Claim:
    subject: Mention
    relation: str
    object: Mention | Literal
    stance: Stance = Stance.HOLDS
    sole: Sole | None = None
    replaces: Sole | None = None
    """Words like "now" say that it replaces something: the lone rival at this end, if there is just one."""
    corrects: bool = False
    """What it replaces was a mistake, rather than something that has changed."""
    valid_from: datetime | None = None
    valid_until: datetime | None = None
    dated: bool = False
    """It tells of the moment when the fact began, rather than only that it holds."""
    past: bool = False
    """It is ENDED only in that it is told in the past tense, so it closes nothing that still holds."""
    news: bool = False
    """It is told as how things now stand, and its date is only as exact as speech is."""
    confidence: float = 1.0
    properties: Mapping[str, Any] = field(default_factory=dict)
    replacement: Replacement | None = None


@dataclass(frozen=True, slots=True)
class Naming:
    """My name is Alex. Agnieszka goes by Aga."""

    entity: Mention
    name: str
    alias: bool = False


@dataclass(frozen=True, slots=True)
class Parting:
    """Tom left Globex: whatever tied the two has ended. With no `other`, the subject's job has."""

    subject: Mention
    other: Mention | None = None
    at: datetime | None = None
    otherwise: Claim | None = None
    """What to learn if no tie is known."""
    post: str = ""
    """What the subject stepped down as."""


@dataclass(frozen=True, slots=True)
class Succession:
    """`new` takes the place that `old` had with `pivot`. Either may be left for the memory to work out."""

    new: Mention | Literal
    old: Mention | None = None
    pivot: Mention | None = None
    topic: str = ""
    """Words that hint at the relation: "insurance", or "as the solutions engineer"."""
    duty: bool = False
    """What changes hands is an office, rather than a choice of tool, plan or supplier."""
    at: datetime | None = None
    failing_that: tuple[Succession, ...] = ()
    """Other readings, tried in order."""
    otherwise: tuple[Claim, ...] = ()
    """What to learn if no reading fits a known fact."""


@dataclass(frozen=True, slots=True)
class Update:
    """A message tells of an addition or a change, perhaps in words that name no known relation."""

    speaker: Mention
    values: Mapping[Mention | Literal, Span]
    """All that it names, each with its sentence."""
    words: frozenset[str]
    """Its nouns and verbs, in their plain forms."""
    adds: bool
    corrects: bool
    moves: bool
    """It says that something was moved or switched."""


Assertion = Claim | Naming | Parting | Succession | Update


@dataclass(frozen=True, slots=True)
class Said:
    """An assertion, and the sentence that makes it."""

    assertion: Assertion
    span: Span | None
