"""What is left to do for a text once it has been kept, in a form that can wait in the store."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from hitherto.model.graph import Literal
from hitherto.model.notes import GivenFact

_TIMES = ("valid_from", "valid_until")


@dataclass(frozen=True, slots=True)
class Work:
    """A text's passages are always embedded. It may also come with facts, or be read for its own."""

    facts: tuple[GivenFact, ...] = ()
    read: bool = False

    def dump(self) -> dict[str, Any]:
        facts = [asdict(fact) for fact in self.facts]
        for fact in facts:
            fact.update({time: fact[time].isoformat() for time in _TIMES if fact[time]})
        return {"facts": facts, "read": self.read}

    @classmethod
    def load(cls, dumped: dict[str, Any]) -> Work:
        return cls(tuple(map(_fact, dumped["facts"])), dumped["read"])


def _fact(dumped: dict[str, Any]) -> GivenFact:
    times = {time: datetime.fromisoformat(dumped[time]) for time in _TIMES if dumped[time]}
    target = dumped["object"]
    return GivenFact(
        **{**dumped, **times, "object": target if isinstance(target, str) else Literal(**target)}
    )
