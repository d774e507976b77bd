"""The arrays that ranking works on. Each has one place for each passage, or holds such places."""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]


def top(scores: Scores, among: Mask, count: int) -> Rows:
    """The rows with the highest scores, best first. Of two equal ones, the later comes first."""
    rows = np.flatnonzero(among)
    if len(rows) > count:
        values = scores[rows]
        rows = rows[values >= np.partition(values, -count)[-count]]
    return rows[np.argsort(scores[rows], kind="stable")[::-1][:count]]


def standardised(scores: Scores) -> Scores:
    """In standard deviations from the mean, so that unlike measures can be added."""
    spread = scores.std()
    return np.asarray((scores - scores.mean()) / spread, np.float32) if spread else np.zeros_like(scores)
