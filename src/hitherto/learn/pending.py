"""The job of embedding and reading a stored text, in a form that can be queued in the store."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields
from datetime import datetime
from typing import Any

from hitherto.model.graph import Literal
from hitherto.model.notes import GivenFact, Provenance

_FIELDS = tuple(each.name for each in fields(GivenFact))
_TIMES = ("valid_from", "valid_until")
MOST_TRIES = 3


@dataclass(frozen=True, slots=True)
class PendingJob:
    """A text's passages are always embedded. It may also come with facts, or be read for its own."""

    facts: tuple[GivenFact, ...] = ()
    read: bool = False
    provenance: Provenance = field(default_factory=Provenance)
    tries: int = 0
    """How often it was taken up and not finished. After `MOST_TRIES` it is set aside until `doctor` runs."""

    @property
    def is_set_aside(self) -> bool:
        return self.tries >= MOST_TRIES

    def dump(self) -> dict[str, Any]:
        marked = {} if self.provenance == Provenance() else {"provenance": asdict(self.provenance)}
        tried = {"tries": self.tries} if self.tries else {}
        return {"facts": list(map(_dumped, self.facts)), "read": self.read, **marked, **tried}

    @classmethod
    def load(cls, dumped: dict[str, Any]) -> PendingJob:
        provenance = Provenance(**dumped.get("provenance", {}))
        return cls(
            tuple(map(_fact, dumped["facts"])), dumped["read"], provenance, int(dumped.get("tries", 0))
        )


def _dumped(fact: GivenFact) -> dict[str, Any]:
    dumped = {name: getattr(fact, name) for name in _FIELDS}  # `asdict` copies deeply, at ten times the cost
    times = {time: dumped[time].isoformat() for time in _TIMES if dumped[time]}
    return {**dumped, **times, "object": fact.object if isinstance(fact.object, str) else asdict(fact.object)}


def _fact(dumped: dict[str, Any]) -> GivenFact:
    times = {time: datetime.fromisoformat(dumped[time]) for time in _TIMES if dumped[time]}
    target = dumped["object"]
    return GivenFact(
        **{**dumped, **times, "object": target if isinstance(target, str) else Literal(**target)}
    )
