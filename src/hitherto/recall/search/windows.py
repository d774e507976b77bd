"""Group passages into threads: one for each session, and one for each passage outside any."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hitherto.recall.search.arrays import Mask, Rows, Scores
from hitherto.recall.search.columns import NOBODY, Columns

_STEPS = (-1, 1, -2, 2)


@dataclass(frozen=True, slots=True)
class Threads:
    thread: Rows
    """Each row's thread, numbered from 0."""
    near: Rows
    """For each of four steps, the row that far along the thread, or the row itself past the thread's end."""
    thread_length: NDArray[np.float32]
    window_length: NDArray[np.float32]

    @classmethod
    def of(cls, columns: Columns) -> Threads:
        key = np.where(columns.session == NOBODY, columns.seq, -columns.session)
        # By node rather than by row, since a text that is cut again after a forget arrives anew.
        order = np.lexsort((columns.node, key))
        rows = np.arange(len(order))
        thread = np.empty_like(rows)
        thread[order] = np.cumsum(np.diff(key[order], prepend=key[order[:1]]) != 0)
        near = np.tile(rows, (len(_STEPS), 1))
        for neighbours, step in zip(near, _STEPS, strict=True):
            here, there = (order[:-step], order[step:]) if step > 0 else (order[-step:], order[:step])
            neighbours[here] = np.where(thread[here] == thread[there], there, here)
        window_length = columns.length + (columns.length[near] * (near != rows)).sum(axis=0)
        return cls(thread, near, np.bincount(thread, columns.length).astype(np.float32), window_length)

    def windows(self, rows: Rows) -> Rows:
        """The rows, and once for each of them, its neighbours."""
        near = self.near[:, rows]
        return np.concatenate([rows, near[near != rows]])

    def best_near(self, scores: Scores) -> Scores:
        return np.asarray(np.maximum(scores, scores.take(self.near).max(axis=0)))

    def handed_on(self, scores: Scores, givers: Mask) -> Scores:
        """For the passage that follows a giver, the giver's score. For any other, 0."""
        rows = np.flatnonzero(givers)
        following = self.near[_STEPS.index(1), rows]
        handed = np.zeros_like(scores)
        handed[following[following != rows]] = scores[rows[following != rows]]
        return handed
