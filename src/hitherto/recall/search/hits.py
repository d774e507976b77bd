"""From scored passages to the memories that a caller gets."""

from collections.abc import Sequence

import numpy as np

from hitherto.model.graph import Node
from hitherto.model.passages import Passage
from hitherto.model.results.core import Recollection
from hitherto.recall.search.arrays import Mask, Scores, top
from hitherto.recall.search.index import Index
from hitherto.recall.search.recency import Hit
from hitherto.store.unit_of_work import Tables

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


def memories(graph: Tables, proving: Sequence[Passage], hits: Sequence[Hit], k: int) -> list[Recollection]:
    """At most `k`, one for each node: first those that prove the answer, then the hits."""
    above_all = hits[0].score + 1 if hits else 1.0
    chosen: dict[str, Hit] = {}
    for hit in (*(Hit(passage, above_all) for passage in proving), *hits):
        chosen.setdefault(hit.passage.node, hit)
    # A long proof may answer a question that was misread, so it can't crowd out the best hits.
    best = {hit.passage.node for hit in hits[: k // 2]}
    kept = set(sorted(chosen, key=lambda id: id not in best)[:k])
    nodes = graph.nodes.get(first := [id for id in chosen if id in kept])
    return [_recollection(nodes[id], chosen[id]) for id in first]


def _recollection(node: Node, hit: Hit) -> Recollection:
    text = node.text or ""
    piece = text[hit.passage.start : hit.passage.end]
    # A text of one passage comes back exactly as it was given, with the space around it.
    whole = len(text) < len(piece) + 80 and text.strip() == piece
    return Recollection(
        id=node.id,
        text=text if whole else piece,
        at=node.at,
        speaker=node.speaker,
        session=node.session,
        kind=node.kind.value,
        score=round(hit.score, 2),
        outdated=hit.outdated,
    )
