"""The filters of one search."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from hitherto.model.time import View


@dataclass(frozen=True, slots=True)
class Scope:
    view: View = field(default_factory=View)
    about: Sequence[str] = ()
    session: str | None = None
    since: datetime | None = None
    until: datetime | None = None
