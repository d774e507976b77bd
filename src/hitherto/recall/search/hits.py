"""From scored passages to the memories that a caller gets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from hitherto.model.graph import Node
from hitherto.model.passages import Passage
from hitherto.model.results.core import Recollection
from hitherto.model.time import View
from hitherto.recall.search.arrays import Mask, Scores, top
from hitherto.recall.search.columns import Columns
from hitherto.recall.search.query_analysis import Query
from hitherto.recall.search.ranking import Ranking
from hitherto.recall.search.recency import Hit, prefer_current
from hitherto.store.unit_of_work import Tables

_SPARE = 10
"""Memories looked at beyond `k`, since they may pass an outdated one."""
_READER = 3
_LEAST_LOGIT, _MOST_LOGIT = -3, 3
_LIKELY = 0.3


@dataclass(frozen=True, slots=True)
class Ranked:
    """Every passage's score. It needs no lock, since the index replaces its columns and never alters them."""

    query: Query
    columns: Columns
    ranking: Ranking
    in_scope: Mask
    allowed: Mask
    """In scope, and said by `as_of`."""

    @classmethod
    def of_nothing(cls, query: Query, columns: Columns) -> Ranked:
        none = np.zeros(0, np.bool_)
        return cls(query, columns, Ranking(np.zeros(0, np.float32), none), none, none)

    def is_allowed(self, passage: Passage) -> bool:
        return bool(self.allowed[self.columns.rows([passage.seq])].any())

    def judged(self, relevance: Mapping[int, float]) -> Ranked:
        """With the reader's probability, by seq, that each of some passages is evidence."""
        scores, relevant = self.ranking.scores.copy(), self.ranking.relevant.copy()
        for seq, probability in relevance.items():
            row = self.columns.rows([seq])
            logit = np.log((probability + 1e-6) / (1 + 1e-6 - probability))
            scores[row] += _READER * (np.clip(logit, _LEAST_LOGIT, _MOST_LOGIT) - _LEAST_LOGIT)
            relevant[row] |= probability > _LIKELY
        return replace(self, ranking=Ranking(scores, relevant))


def best_passages(columns: Columns, scores: Scores, among: Mask, k: int) -> dict[int, float]:
    """The score of the best passage of each of the best nodes, by the passage's seq."""
    count = k + _SPARE
    depth = 2 * count
    while True:
        rows = top(scores, among, depth)
        _, firsts = np.unique(columns.node[rows], return_index=True)
        if len(firsts) >= count or len(rows) < depth:
            rows = rows[np.sort(firsts)[:count]]
            return dict(zip(columns.seq[rows].tolist(), scores[rows].tolist(), strict=True))
        depth *= 8  # One long text has filled the first ranks by itself.


def memories(
    graph: Tables, ranked: Ranked, view: View, proving: Sequence[Passage], k: int, *, proof_only: bool
) -> list[Recollection]:
    """At most `k`, one for each node: first those that prove the answer, then the best of the rest."""
    hits = [] if proof_only else _hits(graph, ranked, view, k)
    above_all = hits[0].score + 1 if hits else 1.0
    proof = [
        Hit(each, above_all) for each in proving if ranked.in_scope[ranked.columns.rows([each.seq])].any()
    ]
    chosen: dict[str, Hit] = {}
    for hit in (*proof, *hits):
        chosen.setdefault(hit.passage.node, hit)
    # A long proof may answer a question that was misread, so it can't crowd out the best hits.
    best = {hit.passage.node for hit in hits[: k // 2]}
    nodes = graph.nodes.get(sorted(chosen, key=lambda id: id not in best)[:k])
    return [_recollection(nodes[id], hit) for id, hit in chosen.items() if id in nodes]


def _hits(graph: Tables, ranked: Ranked, view: View, k: int) -> list[Hit]:
    found = best_passages(ranked.columns, ranked.ranking.scores, ranked.ranking.relevant & ranked.allowed, k)
    return prefer_current(graph, found, set(ranked.query.terms), view, ranked.is_allowed)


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
