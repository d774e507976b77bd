"""One hop through names: from the best passages to others about the people and things that they name.

"Where was the film's director born?" matches the film's passage, and shares nothing with the director's.
"""

import numpy as np

from hitherto.recall.arrays import Mask, top
from hitherto.recall.index import Index
from hitherto.recall.query import Query
from hitherto.recall.ranking import Ranking

_SEEDS = 3
_TO_TOPIC = 0.8
_TO_MENTION = 0.5
_MOST_NAMESAKES = 20


def follow_names(index: Index, query: Query, ranking: Ranking, allowed: Mask) -> Ranking:
    """Draw linked passages part of the way up to the seed. The commoner the name, the less each gains."""
    own = ranking.scores
    scores, relevant = own.copy(), ranking.relevant.copy()
    for seed in top(own, allowed & ranking.relevant, _SEEDS):
        for name in set(np.frombuffer(index.columns.names[seed], "<u4").tolist()).difference(query.terms):
            # A name of one word is also a term, so it is found however it was typed.
            mentions = index.terms.rows(name)
            mentions = mentions if len(mentions) else index.names.rows(name)
            for rows, pull in ((index.topics.rows(name), _TO_TOPIC), (mentions, _TO_MENTION)):
                if len(rows) <= _MOST_NAMESAKES and len(rows := np.unique(rows[rows != seed])):
                    drawn = own[rows] + pull / len(rows) * (own[seed] - own[rows])
                    scores[rows] = np.maximum(scores[rows], drawn)
                    relevant[rows] = True
    return Ranking(scores, relevant)
