"""What ranking knows of each passage, one array for each property."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hitherto.model.passages import Trait
from hitherto.recall.search.arrays import Mask, Rows
from hitherto.store.tables.passages import Entry

NOBODY = 0
"""The number of no session, and of no speaker."""

Numbers = dict[str | None, int]


@dataclass(frozen=True, slots=True)
class Columns:
    seq: NDArray[np.int64]
    node: NDArray[np.int64]
    at: NDArray[np.int64]
    recorded_at: NDArray[np.int64]
    session: NDArray[np.int64]
    speaker: NDArray[np.int64]
    length: NDArray[np.float32]
    names: NDArray[np.object_]
    traits: NDArray[np.int16]
    embedded: Mask

    @classmethod
    def of(cls, entries: Sequence[Entry], sessions: Numbers, speakers: Numbers) -> Columns:
        """A session or speaker that has no number yet is given the next."""
        return cls(
            seq=np.array([entry.seq for entry in entries], np.int64),
            node=np.array([entry.node_seq for entry in entries], np.int64),
            at=np.array([entry.at for entry in entries], np.int64),
            recorded_at=np.array([entry.recorded_at for entry in entries], np.int64),
            session=_numbered((entry.session for entry in entries), sessions),
            speaker=_numbered((entry.speaker for entry in entries), speakers),
            length=np.array([len(entry.terms) // 4 for entry in entries], np.float32),
            names=np.array([entry.names for entry in entries], np.object_),
            traits=np.array([entry.traits for entry in entries], np.int16),
            embedded=np.zeros(len(entries), np.bool_),
        )

    def rows(self, seqs: Collection[int]) -> Rows:
        """The rows of those passages that are here."""
        wanted = np.fromiter(seqs, np.int64)
        rows = self.seq.searchsorted(wanted)
        return rows[rows < self.seq.searchsorted(wanted, side="right")]

    def having(self, trait: Trait) -> Mask:
        return (self.traits & trait.value) > 0

    def followed_by(self, later: Columns) -> Columns:
        return Columns(*map(np.concatenate, zip(self._arrays(), later._arrays(), strict=True)))

    def where(self, kept: Mask | Rows) -> Columns:
        return Columns(*(array[kept] for array in self._arrays()))

    def _arrays(self) -> list[NDArray[Any]]:
        return [getattr(self, field.name) for field in fields(self)]


def _numbered(names: Iterable[str | None], numbers: Numbers) -> NDArray[np.int64]:
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64)
