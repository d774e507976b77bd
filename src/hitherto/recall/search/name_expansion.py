"""Expand a search by one hop: from the best passages to others about the entities that they name.

"Where was the film's director born?" matches the film's passage, and shares nothing with the director's.
"""

from collections.abc import Iterator

import numpy as np

from hitherto.recall.search.arrays import Mask, Rows, top
from hitherto.recall.search.index import Index
from hitherto.recall.search.query_analysis import Query
from hitherto.recall.search.ranking import Ranking

_SEEDS = 3
_TO_TOPIC = 0.9
_TO_MENTION = 0.5
_MOST_SHARERS = 20


def follow_names(index: Index, query: Query, ranking: Ranking, allowed: Mask) -> Ranking:
    """Draw each linked passage part of the way up to its seed's score, so that it never passes the seed."""
    own = ranking.scores
    scores, relevant = own.copy(), ranking.relevant.copy()
    for seed in top(own, allowed & ranking.relevant, _SEEDS):
        for name in set(np.frombuffer(index.columns.names[seed], "<u4").tolist()).difference(query.terms):
            for rows, pull in _links(index, seed, name):
                scores[rows] = np.maximum(scores[rows], own[rows] + pull * (own[seed] - own[rows]))
                relevant[rows] = True
    return Ranking(scores, relevant)


def _links(index: Index, seed: int, name: int) -> Iterator[tuple[Rows, float]]:
    """The passages that open with a name or mention it. The more that share it, the weaker the pull."""
    # A name of one word is also a term, so it is found however it was typed.
    as_word = index.terms.rows(name)
    if len(as_word) > _MOST_SHARERS:
        return
    mentions = _others(as_word if len(as_word) else index.names.rows(name), seed)
    topics = _others(index.topics.rows(name), seed)
    if 0 < len(mentions) <= _MOST_SHARERS:
        yield mentions, _TO_MENTION / len(mentions)
    if 0 < len(topics) <= _MOST_SHARERS:
        # One word may be a mere first name, or the start of a sentence, so all who use it count.
        yield topics, _TO_TOPIC / max(len(topics), len(mentions) if len(as_word) else 0)


def _others(rows: Rows, seed: int) -> Rows:
    return np.unique(rows[rows != seed])
