"""Turn the network's scores into a well-formed tree and well-formed entities."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray


def best_tree(arcs: NDArray[np.float32]) -> list[int]:
    """Each word's head, from scores by child and head. Exactly one word, the root, is its own head."""
    scores = arcs - np.logaddexp.reduce(arcs, axis=1, keepdims=True)
    root = int(scores.diagonal().argmax())
    np.fill_diagonal(scores, -np.inf)
    heads: list[int] = scores.argmax(axis=1).tolist()
    heads[root] = root
    while len(attached := _under(root, heads)) < len(heads):
        # Break a cycle at the word that loses least by hanging on the tree instead.
        cycle = _cycle(min(set(range(len(heads))) - set(attached)), heads)
        losses = scores[cycle].max(axis=1, keepdims=True) - scores[np.ix_(cycle, attached)]
        child, head = divmod(int(losses.argmin()), len(attached))
        heads[cycle[child]] = attached[head]
    return heads


def best_entities(scores: NDArray[np.float32], labels: tuple[str, ...]) -> list[str]:
    """The likeliest labels in which each I-TYPE continues a B-TYPE or I-TYPE."""
    greedy = [labels[best] for best in scores.argmax(axis=1)]
    if all(map(_may_follow, ["O", *greedy], greedy)):
        return greedy

    steps = _steps(labels)
    totals = scores[0] + steps[labels.index("O")]
    origins = []
    for row in scores[1:]:
        routes = totals[:, None] + steps
        origins.append(routes.argmax(axis=0))
        totals = routes.max(axis=0) + row
    path = [int(totals.argmax())]
    for origin in reversed(origins):
        path.append(int(origin[path[-1]]))
    return [labels[best] for best in reversed(path)]


@cache
def _steps(labels: tuple[str, ...]) -> NDArray[np.float64]:
    allowed = [[_may_follow(before, label) for label in labels] for before in labels]
    return np.where(allowed, 0.0, -np.inf)


def _may_follow(before: str, label: str) -> bool:
    return label[0] != "I" or before[2:] == label[2:]


def _under(root: int, heads: Sequence[int]) -> list[int]:
    children: list[list[int]] = [[] for _ in heads]
    for child, head in enumerate(heads):
        if child != root:
            children[head].append(child)
    reached = [root]
    for word in reached:
        reached.extend(children[word])
    return reached


def _cycle(word: int, heads: Sequence[int]) -> list[int]:
    """The cycle that the heads above `word` run into."""
    path: list[int] = []
    while word not in path:
        path.append(word)
        word = heads[word]
    return path[path.index(word) :]
