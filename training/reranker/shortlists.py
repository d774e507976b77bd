"""Search each life with each of its questions, and record the shortlists: shortlists.py BUILD"""

import pickle
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime, time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hitherto import Memory
from hitherto.language.models.encoder import default_encoder
from hitherto.recall.search.features import shortlist
from hitherto.recall.search.index import Index
from hitherto.recall.search.pipeline import by_both
from hitherto.recall.search.query_analysis import read_query

sys.path.append(str(READER := Path(__file__).parents[1] / "reader"))
from lives import Life, read_lives

_FEWEST_NOTES = 12


class Asked(NamedTuple):
    text: str
    at: datetime
    seen: int
    evidence: Collection[int]
    related: Collection[int] = ()


def shortlists(items: Sequence[dict[str, Any]], questions: Iterable[Asked]) -> Iterator[dict[str, Any]]:
    with Memory(":memory:") as memory:
        memory.remember_many([item | {"learn": False} for item in items])
        with memory._store.read("default") as graph:
            index = Index()
            index.follow(graph)
            places = np.unique(index.columns.node, return_inverse=True)[1]
            for asked in questions:
                query = read_query(asked.text, filter(None, index.speakers), asked.at)
                vector, allowed = default_encoder().embed([query.meaning])[0], places < asked.seen
                scores = by_both(index, query, index.similarity(vector), allowed).scores
                found = shortlist(graph, index, query, vector, scores, allowed)
                yield {
                    "own": found.own,
                    "pairs": found.pairs.astype(np.float16),
                    "vectors": found.vectors.astype(np.float16),
                    "question": vector,
                    "places": places[found.rows],
                    "evidence": set(asked.evidence),
                    "is_evidence": np.isin(places[found.rows], list(asked.evidence)),
                    "is_related": np.isin(places[found.rows], list(asked.related)),
                }


def of_life(life: Life) -> Iterator[dict[str, Any]]:
    """A chat has a session for each day. Notes have none."""
    is_chat = any(note.speaker for note in life.notes)
    items = [
        {
            "text": note.text,
            "at": note.day,
            "speaker": note.speaker,
            "session": str(note.day) if is_chat else None,
        }
        for note in life.notes
    ]
    questions = (
        Asked(
            each.text,
            datetime.combine(each.day, time(12), UTC),
            each.seen,
            {number - 1 for number in each.evidence},
            [each.replaced.note - 1] if each.replaced else [],
        )
        for each in life.questions
        if each.evidence and each.seen >= _FEWEST_NOTES
    )
    return shortlists(items, questions)


if __name__ == "__main__":
    (folder := Path(sys.argv[1], "shortlists")).mkdir(parents=True, exist_ok=True)
    for path in sorted((READER / "lives").glob("*.txt")):
        if not (cache := folder / f"{path.stem}.pickle").exists():
            cache.write_bytes(pickle.dumps([each for life in read_lives(path)[0] for each in of_life(life)]))
