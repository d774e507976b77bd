"""What a format reads from a file. Each record says where it was found, for the report."""

from __future__ import annotations

import hashlib
import json
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hitherto.exchange.tally import Tally
from hitherto.model.graph import Literal
from hitherto.model.results.exchange import Skipped
from hitherto.store.unit_of_work import Tables


@dataclass(frozen=True, slots=True)
class Memo:
    """Something to remember."""

    where: str
    key: str
    arguments: Mapping[str, Any]
    """Those of `remember`. They are checked as any caller's are."""
    fact: str | None = None
    """The id that its fact had in the memory that exported it, which may be this one."""


@dataclass(frozen=True, slots=True)
class GraphNode:
    where: str
    key: str
    name: str | None
    labels: Sequence[str] = ()
    by_name: bool = False
    """Its format knows things by name alone, so an entity that already has the name is the same one."""


@dataclass(frozen=True, slots=True)
class GraphFact:
    """An edge or a property. A node is given by the key of a `GraphNode` that came before."""

    where: str
    subject: str
    relation: str
    object: str | Literal
    replaces: bool = False
    """It is the property's only value, so one that an earlier edition of the file gave is closed."""


@dataclass(frozen=True, slots=True)
class PastTrace:
    where: str
    key: str
    task: str
    steps: Sequence[Mapping[str, str | None]]
    """Each has a thought, an action and an observation."""
    outcome: str | None


@dataclass(frozen=True, slots=True)
class Bulk:
    """A write of the format's own making. It has a transaction to itself, and keeps its own count."""

    where: str
    write: Callable[[Tables, Tally], None]


Record = Memo | GraphNode | GraphFact | PastTrace | Bulk | Skipped
Records = Iterable[Record]


def key(*parts: object) -> str:
    """What tells a record from all others, whichever file brings it. No version may change it."""
    return "import:" + hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()


def spelling(text: str) -> str:
    """For a key: the same whichever way an editor has saved the text's accents and spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())
