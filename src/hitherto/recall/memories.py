"""From scored passages to the memories that a caller gets."""

from collections.abc import Mapping, Sequence

import numpy as np

from hitherto.model.graph import Node
from hitherto.model.passages import Passage
from hitherto.model.results import Recollection
from hitherto.model.time import View
from hitherto.recall.arrays import Mask, Scores, top
from hitherto.recall.index import Index
from hitherto.recall.outdated import outdated
from hitherto.store.graph import Graph

_OUTDATED_PENALTY = 3
_SPARE = 10
"""Memories looked at beyond `k`, since they may pass an outdated one."""


def best_passages(index: Index, scores: Scores, among: Mask, k: int) -> dict[int, float]:
    """The score of the best passage of each of the best nodes, by the passage's seq."""
    count = k + _SPARE
    depth = 2 * count
    while True:
        rows = top(scores, among, depth)
        _, firsts = np.unique(index.columns.node[rows], return_index=True)
        if len(firsts) >= count or len(rows) < depth:
            rows = rows[np.sort(firsts)[:count]]
            return dict(zip(index.columns.seq[rows].tolist(), scores[rows].tolist(), strict=True))
        depth *= 8  # One long text has filled the first ranks by itself.


def memories(
    graph: Graph, proving: Sequence[Passage], found: Mapping[int, float], view: View, k: int
) -> list[Recollection]:
    """At most `k`, one for each node: first those that prove the answer, then the rest by score."""
    proven = {passage.node for passage in proving}
    others = [passage for passage in graph.passages.get(found) if passage.node not in proven]
    stale = outdated(graph, others, view)
    scores = {seq: score - _OUTDATED_PENALTY * (seq in stale) for seq, score in found.items()}
    others.sort(key=lambda passage: (scores[passage.seq], passage.seq), reverse=True)
    scores |= {passage.seq: max(found.values(), default=0.0) + 1 for passage in proving}

    chosen = [*proving, *others][:k]
    nodes = graph.nodes.get({passage.node for passage in chosen})
    return [_recollection(nodes[each.node], each, scores[each.seq], each.seq in stale) for each in chosen]


def _recollection(node: Node, passage: Passage, score: float, outdated: bool) -> Recollection:
    text = node.text or ""
    piece = text[passage.start : passage.end]
    # A text of one passage comes back exactly as it was given, with the space around it.
    whole = len(text) < len(piece) + 80 and text.strip() == piece
    return Recollection(
        id=node.id,
        text=text if whole else piece,
        at=node.at,
        speaker=node.speaker,
        session=node.session,
        kind=node.kind.value,
        score=round(score, 2),
        outdated=outdated,
    )
