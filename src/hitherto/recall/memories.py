"""From a ranking of passages to the memories that a caller gets."""

from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from hitherto.model.results import Recollection
from hitherto.recall.arrays import Mask, Rows, Scores, top
from hitherto.recall.filters import said_by_then, within
from hitherto.recall.index import Index
from hitherto.recall.outdated import outdated
from hitherto.recall.scope import Scope
from hitherto.recall.search import Ranking
from hitherto.store.graph import Graph
from hitherto.store.passages import Passage

_OUTDATED_PENALTY = 1.0
_SPARE = 10
"""Memories looked at beyond `k`, which may pass an outdated one."""


def memories(
    graph: Graph, index: Index, ranking: Ranking, proving: Sequence[Passage], scope: Scope, k: int
) -> list[Recollection]:
    """The `k` best, one for each node: first those that prove the answer, then the rest by score."""
    allowed = within(scope, index, graph)
    proving = [each for each in proving if allowed[index.seq.searchsorted(each.seq)]][:k]
    rows = _best_of_each(
        index, ranking.scores, allowed & ranking.relevant & said_by_then(scope, index), k + _SPARE
    )
    scores = dict(zip(index.seq[rows].tolist(), ranking.scores[rows].tolist(), strict=True))
    proven = {each.node for each in proving}
    found = [each for each in reversed(graph.passages.get(scores)) if each.node not in proven]
    stale = outdated(graph, found, scope.view)
    for seq in stale:
        scores[seq] -= _OUTDATED_PENALTY
    found.sort(key=lambda each: -scores[each.seq])
    scores |= dict.fromkeys(map(attrgetter("seq"), proving), max(scores.values(), default=0.0) + 1)

    chosen = [*proving, *found][:k]
    nodes = graph.nodes.get({each.node for each in chosen})
    return [
        Recollection(
            id=node.id,
            text=_shown(node.text or "", each),
            at=node.at,
            speaker=node.speaker,
            session=node.session,
            kind=node.kind.value,
            score=round(scores[each.seq], 3),
            outdated=each.seq in stale,
        )
        for each in chosen
        for node in [nodes[each.node]]
    ]


def _best_of_each(index: Index, scores: Scores, among: Mask, count: int) -> Rows:
    """The best passage of each of the best nodes. One long text may fill the first ranks by itself."""
    depth = count * 2
    while True:
        rows = top(scores, among, depth)
        _, firsts = np.unique(index.node[rows], return_index=True)
        if len(firsts) >= count or len(rows) < depth:
            return rows[np.sort(firsts)[:count]]
        depth *= 8


def _shown(text: str, passage: Passage) -> str:
    """A text of one passage comes back exactly as it was given, with the space around it."""
    piece = text[passage.start : passage.end]
    return text if len(text) - len(piece) < 80 and text.strip() == piece else piece
