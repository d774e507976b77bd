"""What the explorer's page draws and lists. None of it is public."""

from dataclasses import dataclass
from datetime import datetime

from hitherto.model.browsing import Event
from hitherto.model.knowledge import Evidence
from hitherto.model.results import Result, Statement


@dataclass(frozen=True, slots=True)
class Figure(Result):
    """An entity, as a node of the picture."""

    id: str
    name: str
    type: str | None


@dataclass(frozen=True, slots=True)
class Link(Result):
    """A fact with the ids of its ends, since two entities may share a name."""

    fact: Statement
    subject: str
    object: str | None
    """None for a value."""


@dataclass(frozen=True, slots=True)
class Scene(Result):
    """A piece of the graph that is small enough to draw, with its past as well as its present."""

    figures: list[Figure]
    links: list[Link]
    now: datetime


@dataclass(frozen=True, slots=True)
class Dossier(Result):
    """One entity, with the first so many of its facts, and their history and sources."""

    entity: Figure
    aliases: list[str]
    merged: list[Figure]
    relations: dict[str, int]
    """How many facts it has in each, shown or not."""
    scene: Scene
    evidence: list[Evidence]
    events: list[Event]
    has_earlier_events: bool
