"""What `merge`, `unmerge`, `forget` and `reindex` return."""

from dataclasses import dataclass, field

from hitherto.model.results.core import Result, Statement


@dataclass(frozen=True, slots=True)
class Merged(Result):
    duplicate: str
    into: str
    merged: bool
    """Whether the two are one entity now: true after `merge`, false after `unmerge`."""
    facts: list[Statement] = field(default_factory=list)
    """The duplicate's current facts, as they now read."""
    note: str = ""


@dataclass(frozen=True, slots=True)
class Candidate(Result):
    """Something that a subject may have meant, to be forgotten by its id."""

    id: str
    kind: str
    text: str


@dataclass(frozen=True, slots=True)
class Forgotten(Result):
    """What was erased or, in a dry run, what would be."""

    removed_entity: str | None = None
    edges_removed: int = 0
    facts_removed: int = 0
    """Past and present facts, edges included."""
    memories_removed: int = 0
    """Memories that go whole. One that only loses a sentence is not counted."""
    entities: list[str] = field(default_factory=list)
    """Every entity that goes: the one asked for, its duplicates, and those that nothing else speaks of."""
    facts: list[Statement] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
    candidates: list[Candidate] = field(default_factory=list)
    dry_run: bool = False
    note: str = ""


@dataclass(frozen=True, slots=True)
class Reindexed(Result):
    embedder: str
    dimensions: int
    passages: int
    embedded: int
    """By this run. One that takes up an earlier one has fewer to do."""
