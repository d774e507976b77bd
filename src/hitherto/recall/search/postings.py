"""An inverted index from hashed terms to rows, as sorted arrays."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hitherto.recall.search.arrays import Mask, Rows

_ROW = np.uint64(0xFFFFFFFF)
_MOST_RECENT = 50_000


class Postings:
    """One key for each occurrence, the term above the row. A write sorts only the recent keys."""

    def __init__(self) -> None:
        self._settled = self._recent = np.empty(0, np.uint64)

    def add(self, first_row: int, packed: Sequence[bytes]) -> None:
        """Add the terms of consecutive rows, which follow all that came before."""
        terms = np.frombuffer(b"".join(packed), "<u4").astype(np.uint64)
        rows = np.arange(first_row, first_row + len(packed), dtype=np.uint64)
        keys = terms << 32 | rows.repeat([len(each) // 4 for each in packed])
        self._recent = np.sort(np.concatenate([self._recent, keys]))
        if len(self._recent) > _MOST_RECENT:
            # The stable sort finds the two sorted runs and merges them.
            self._settled = np.sort(np.concatenate([self._settled, self._recent]), kind="stable")
            self._recent = np.empty(0, np.uint64)

    def keep(self, kept: Mask) -> None:
        """Drop the other rows, and number those that stay afresh."""
        renumbered = (np.cumsum(kept) - 1).astype(np.uint64)
        self._settled, self._recent = (
            (keys & ~_ROW | renumbered[keys & _ROW])[kept[keys & _ROW]]
            for keys in (self._settled, self._recent)
        )

    def rows(self, term: int) -> Rows:
        """The rows that hold a term, in order, each as often as it holds it."""
        bounds = np.array([term << 32, term << 32 | 0xFFFFFFFF], np.uint64)
        found = [keys[slice(*keys.searchsorted(bounds).tolist())] for keys in (self._settled, self._recent)]
        return _rows(np.concatenate(found))

    def counts(self, terms: NDArray[np.uint32]) -> NDArray[np.intp]:
        """How often each term occurs."""
        first = terms.astype(np.uint64) << 32
        settled, recent = (
            keys.searchsorted(first | _ROW) - keys.searchsorted(first)
            for keys in (self._settled, self._recent)
        )
        return np.asarray(settled + recent)

    def fresh(self, first_row: int, within: int) -> Rows:
        """From that row on, each row once for each of its terms that the `within` rows before it lack."""
        since = np.uint64(max(first_row - within, 0))
        keys = np.concatenate([each[each & _ROW >= since] for each in (self._settled, self._recent)])
        keys.sort(kind="stable")
        rows = _rows(keys[np.diff(keys, prepend=np.uint64(0)) > within])
        return rows[rows >= first_row]


def _rows(keys: NDArray[np.uint64]) -> Rows:
    return (keys & _ROW).astype(np.intp)
