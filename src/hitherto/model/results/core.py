"""What the public calls return. Field names are the same in the library, `--json` and the MCP tools."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import date, datetime, time
from typing import Any

from hitherto.model.time import iso


class Result:
    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON values, with times as ISO strings."""
        return {
            each.metadata.get("json", each.name): plain(getattr(self, each.name))
            for each in fields(self)  # type: ignore[arg-type]
        }


def plain(value: object) -> object:
    match value:
        case Result():
            return value.to_dict()
        case datetime():
            return iso(value)
        case date() | time():
            return value.isoformat()
        case float() if not math.isfinite(value):
            return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
        case list() | tuple():
            return [plain(item) for item in value]
        case Mapping():
            return {key: plain(item) for key, item in value.items()}
    return value


@dataclass(frozen=True, slots=True)
class Statement(Result):
    """A fact, with names in place of ids."""

    id: str
    src: str
    rel: str
    dst: str
    negated: bool = False
    valid_from: datetime | None = None
    valid_until: datetime | None = None
    confidence: float = 1.0
    properties: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.src} --{'NOT ' if self.negated else ''}{self.rel}--> {self.dst}"


@dataclass(frozen=True, slots=True)
class Remembered(Result):
    id: str
    learned: list[Statement] = field(default_factory=list)
    """The facts that the text states, new or known."""
    retired: list[Statement] = field(default_factory=list)
    """The facts that it closed or corrected."""
    entities_added: int = 0
    relations_added: int = 0
    stored_raw: bool = True
    note: str = ""


@dataclass(frozen=True, slots=True)
class Recollection(Result):
    """A stored text that bears on a query. Of a long text, `text` is the passage that does."""

    id: str
    text: str
    at: datetime
    speaker: str | None
    session: str | None
    kind: str
    score: float
    outdated: bool


@dataclass(frozen=True, slots=True)
class Recalled(Result):
    answers: list[str]
    answer: str | None
    method: str
    path: list[str]
    facts: list[Statement]
    support: list[str]
    memories: list[Recollection]
    note: str = ""
    confidence: float | None = None
    """How likely the answer is to be right, from 0 to 1. None if there is no answer."""
