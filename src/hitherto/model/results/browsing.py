"""What `neighbors`, `entities`, `stats` and `history` return."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from hitherto.model.results.core import Result, Statement


@dataclass(frozen=True, slots=True)
class Neighbors(Result):
    entity: str | None
    """Its full name. None if the name fits no entity or several, and then the note says which."""
    outgoing: list[Statement] = field(default_factory=list, metadata={"json": "out"})
    incoming: list[Statement] = field(default_factory=list, metadata={"json": "in"})
    note: str = ""


@dataclass(frozen=True, slots=True)
class ListedEntity(Result):
    id: str
    type: str | None
    name: str
    merged: list[str] = field(default_factory=list)
    """The names of the duplicates that were merged into it."""


@dataclass(frozen=True, slots=True)
class Entities(Result):
    entities: list[ListedEntity]
    count: int


@dataclass(frozen=True, slots=True)
class Stats(Result):
    entities: int
    edges: int
    """Current facts that link two entities."""
    facts: int
    """All current facts: the edges, and those whose object is a value."""
    relations: int
    """Distinct relations among the current facts."""
    past_facts: int
    memories: int
    sessions: int
    pending: int
    """Memories that are kept, but wait for a model to embed or read them."""


Happening = Literal["learned", "closed", "retracted", "merged", "unmerged"]


@dataclass(frozen=True, slots=True)
class Event(Result):
    at: datetime
    """When it was said. When the fact held is on the fact."""
    event: Happening
    fact: Statement
    support: str | None = None
    """The sentence that brought it about, if there was one and it is still kept."""


@dataclass(frozen=True, slots=True)
class History(Result):
    entity: str | None
    events: list[Event] = field(default_factory=list)
    note: str = ""
