"""Embed texts, check the vectors, and refuse to mix two embedders' vectors in one store."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hitherto.model.errors import ModelError
from hitherto.model.protocols import Embedder
from hitherto.store.unit_of_work import Tables

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

STORED_AS = "<f2"
SETTING = "embedder"


def unit_vectors(embedder: Embedder, texts: Sequence[str]) -> NDArray[np.float32]:
    """One row of unit length for each text. A row of zeros stays as it is, and is like nothing."""
    import numpy as np

    given = embedder.embed(texts)
    try:
        vectors = np.asarray(given, np.float32)
    except (TypeError, ValueError):
        raise ModelError(f"The embedder {embedder.name} must return one list of numbers per text.") from None
    if vectors.shape != (len(texts), embedder.dimensions):
        raise ModelError(
            f"The embedder {embedder.name} returned an array of shape {vectors.shape}, but must return "
            f"{(len(texts), embedder.dimensions)}: one vector per text, as long as its `dimensions`."
        )
    if not np.isfinite(vectors).all():
        raise ModelError(f"The embedder {embedder.name} returned NaN or infinity, but must return numbers.")
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1), np.float32)


def check_embedder(graph: Tables, embedder: Embedder) -> None:
    """Refuse an embedder other than the one that made this user's vectors."""
    recorded = graph.settings.get(SETTING)
    dimensions, _, name = str(recorded).partition(" ")
    # A model that has not run yet has no dimensions, and a text must not wait for it to be kept.
    if recorded and (name != embedder.name or str(embedder.dimensions) not in ("0", dimensions)):
        size = f" ({embedder.dimensions})" if embedder.dimensions else ""
        raise ModelError(
            f"This memory holds {dimensions}-dimension vectors from {name}, but the embedder is set to "
            f"{embedder.name}{size}. Open it with {name}, or run `hitherto reindex` to convert it. "
            "Nothing was changed."
        )


def record_embedder(graph: Tables, embedder: Embedder) -> None:
    check_embedder(graph, embedder)
    if graph.settings.get(SETTING) is None:
        graph.settings.set(SETTING, _signature(embedder))


def switch_embedder(graph: Tables, embedder: Embedder) -> None:
    """Drop any other embedder's vectors, all at once, so that two models' are never side by side."""
    if graph.settings.get(SETTING) != _signature(embedder):
        graph.passages.detach()
        graph.settings.set(SETTING, _signature(embedder))


def _signature(embedder: Embedder) -> str:
    return f"{embedder.dimensions} {embedder.name}"
