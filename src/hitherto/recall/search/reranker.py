"""Reorder the best passages with a small trained network, which weighs each beside the others."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from hitherto import language
from hitherto.language.models.runtime import Lazy, open_network
from hitherto.model.errors import ModelError
from hitherto.recall.search.arrays import Mask, Scores
from hitherto.recall.search.features import shortlist
from hitherto.recall.search.index import Index
from hitherto.recall.search.query_analysis import Query
from hitherto.recall.search.ranking import Ranking
from hitherto.store.unit_of_work import Tables

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

FILE = Path(language.__file__).with_name("data") / "reranker.onnx"


def reranked(
    graph: Tables, index: Index, query: Query, vector: Scores, ranking: Ranking, allowed: Mask
) -> Ranking:
    if np.count_nonzero(allowed) < 2:
        return ranking
    best = shortlist(graph, index, query, vector, ranking.scores, allowed)
    feed = {"own": best.own, "pairs": best.pairs, "vectors": best.vectors, "question": vector}
    changes: Scores = _NETWORK.get().run(None, feed)[0]
    scores = ranking.scores.copy()
    # None falls below a passage that was not on the shortlist.
    scores[best.rows] += changes - changes.min()
    return Ranking(scores, ranking.relevant)


def _load() -> "InferenceSession":
    try:
        return open_network(FILE)
    except ImportError:
        raise
    except Exception as error:  # onnxruntime raises direct subclasses of Exception.
        raise ModelError(f"The reranker {FILE} is missing or damaged. Reinstall hitherto.") from error


_NETWORK = Lazy(_load)
