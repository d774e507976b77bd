"""An answer as a caller sees it: with names for ids, and sentences for spans."""

from __future__ import annotations

from dataclasses import dataclass, field

from hitherto.model.passages import Passage
from hitherto.model.results.core import Statement


@dataclass(frozen=True, slots=True)
class Proof:
    method: str = "none"
    answers: list[str] = field(default_factory=list)
    path: list[str] = field(default_factory=list)
    """The facts, or for an answer that was worked out from text, the working."""
    facts: list[Statement] = field(default_factory=list)
    support: list[str] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    """Where the support was said: one passage of each message."""
    confidence: float | None = None
    """None for no answer, and for a path that the reader has yet to bear out."""
    is_loose: bool = False
    """The question's words only resemble the path's."""

    @property
    def is_unchecked(self) -> bool:
        return bool(self.answers) and self.confidence is None

    @property
    def answer(self) -> str | None:
        return ", ".join(self.answers) or None
