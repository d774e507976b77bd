"""What the explorer's page draws and lists. None of it is public."""

from dataclasses import dataclass
from datetime import datetime

from hitherto.model.results.browsing import Event
from hitherto.model.results.core import Result, Statement
from hitherto.model.results.knowledge import Evidence


@dataclass(frozen=True, slots=True)
class SceneNode(Result):
    """An entity, as a node of the picture."""

    id: str
    name: str
    type: str | None


@dataclass(frozen=True, slots=True)
class SceneEdge(Result):
    """A fact with the ids of its ends, since two entities may share a name."""

    fact: Statement
    subject: str
    object: str | None
    """None for a value."""


@dataclass(frozen=True, slots=True)
class Scene(Result):
    """A piece of the graph that is small enough to draw, with its past as well as its present."""

    figures: list[SceneNode]
    links: list[SceneEdge]
    now: datetime


@dataclass(frozen=True, slots=True)
class EntityDetail(Result):
    """One entity, with the first so many of its facts, and their history and sources."""

    entity: SceneNode
    aliases: list[str]
    merged: list[SceneNode]
    relations: dict[str, int]
    """How many facts it has in each, shown or not."""
    scene: Scene
    evidence: list[Evidence]
    events: list[Event]
    has_earlier_events: bool
