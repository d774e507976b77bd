"""A benchmark in one shape, whatever format it came in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

Spellings = tuple[str, ...]
"""One value of an answer, in each form that counts as right."""


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    category: str = ""
    answers: tuple[Spellings, ...] | None = None
    """Every value of the right answer. Empty if that is "unknown", and None if answers aren't graded."""
    evidence: tuple[int | str, ...] = ()
    """The memories that it rests on: each by its place in the world, by its id, or by words from it."""
    as_of: datetime | None = None
    part: str = ""
    """The part of its suite, if that has parts whose categories are reported apart."""
    is_free_text: bool = False
    """Its answer is one text in whatever words its writer chose, and so is graded leniently."""


@dataclass(frozen=True, slots=True)
class World:
    """Questions, and what a fresh store is told before they are asked."""

    name: str
    memories: Sequence[Mapping[str, Any]] | None
    """Items for `remember_many`, or None to ask the user's own store."""
    questions: Sequence[Question]


@dataclass(frozen=True, slots=True)
class Suite:
    name: str
    worlds: Sequence[World]
    k: int
    measures: tuple[str, ...]
    """Those that suit its labels."""

    def __len__(self) -> int:
        return sum(len(world.questions) for world in self.worlds)

    def sampled(self, limit: int) -> Self:
        """At most `limit` questions, evenly spread, as files are often sorted by category."""
        total = len(self)
        chosen = {place * total // min(limit, total) for place in range(min(limit, total))}
        kept = (place in chosen for place in range(total))
        worlds = [
            replace(world, questions=[q for q in world.questions if next(kept)]) for world in self.worlds
        ]
        return replace(self, worlds=[world for world in worlds if world.questions])
