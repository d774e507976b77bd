"""Set the graph's answer beside the reader's, and beside the best that vector search can offer."""

from collections.abc import Sequence

from hitherto.graph.vectors import unit_vectors
from hitherto.language.text.segments import sentences
from hitherto.language.text.terms import holds_phrase
from hitherto.model.protocols import Embedder
from hitherto.model.results.comparison import Compared, GraphArm, TextArm, VectorArm
from hitherto.model.results.core import Recalled

_SUPPORT = 3


def nearest_sentences(embedder: Embedder, query: str, texts: Sequence[str]) -> list[str]:
    """The sentences of the texts that are nearest in meaning to the query, best first."""
    found = list(dict.fromkeys(text[start:end] for text in texts for start, end in sentences(text)))
    if len(found) < 2:
        return found
    vectors = unit_vectors(embedder, [query, *found])
    return [found[place] for place in (vectors[1:] @ -vectors[0]).argsort(kind="stable")[:_SUPPORT]]


def compared(query: str, proven: Recalled, read: Recalled, nearest: Sequence[str], trouble: str) -> Compared:
    best = nearest[0] if nearest else None
    agree = bool(best and proven.answers and all(holds_phrase(best, value) for value in proven.answers))
    return Compared(
        query=query,
        graph=GraphArm(proven.answer, proven.support, proven.path),
        vector=VectorArm(best, list(nearest)),
        agree=agree,
        note=trouble or _verdict(proven, read, best, agree),
        text=TextArm(read.answer, read.support, read.path, read.confidence),
    )


def _verdict(proven: Recalled, read: Recalled, best: str | None, agree: bool) -> str:
    if read.answers and not proven.answers:
        return "The graph has no answer. The reader found one in the text."
    if not proven.answers:
        nearest = (
            "Vector search offers its nearest sentence, unproven." if best else "Nothing like it was said."
        )
        return f"The graph has no answer. {nearest}"
    if agree:
        return "The nearest sentence holds the graph's answer."
    if best is None:
        return "The graph has an answer, and vector search found nothing."
    if len(proven.support) > 1:
        return (
            f"The graph's answer rests on {len(proven.support)} sentences; the nearest one doesn't hold it."
        )
    return "The nearest sentence doesn't hold the graph's answer."
