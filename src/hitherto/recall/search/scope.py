"""The filters of one search."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from hitherto.graph.projects import Project
from hitherto.model.graph import Kind
from hitherto.model.time import View


@dataclass(frozen=True, slots=True)
class Scope:
    view: View = field(default_factory=View)
    about: Sequence[str] = ()
    session: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    kind: Kind | None = None
    among: Collection[str] | None = None
    """The ids of the only nodes to search."""
    project: Project | None = None
