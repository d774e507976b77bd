"""The sentence encoder, all-MiniLM-L6-v2 in int8: vectors for search, and word states for the parser."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from hitherto.language.models.download import Pin, fetched
from hitherto.language.models.runtime import Lazy, open_network
from hitherto.model.errors import ModelError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from onnxruntime import InferenceSession
    from tokenizers import Encoding, Tokenizer

    from hitherto.language.text.segments import Span

MAX_PIECES = 256
"""The encoder reads this many word pieces of a text, about 190 English words, and ignores the rest."""

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_NETWORK = "onnx/model_quantized.onnx"
_TOKENIZER = "tokenizer.json"
# Stored vectors and the parser's weights fit these very files.
_PIN = Pin(
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        _NETWORK: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        _TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
)
_MAX_CHARACTERS = 32 * MAX_PIECES
_CACHED_PIECES = 64
_CACHED_TEXTS = 64
_SURROGATE = re.compile("[\ud800-\udfff]")


class Encoder:
    """Loads its files at first use, and raises `ModelError` if it can't. Threads may share one."""

    name = "all-MiniLM-L6-v2"
    dimensions = 384

    def __init__(self) -> None:
        self._model = Lazy(_load)
        self._recent = lru_cache(_CACHED_TEXTS)(self._run)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One vector of unit length for each text."""
        import numpy as np

        vectors = np.empty((len(texts), self.dimensions), np.float32)
        # In int8 a text's vector depends on the others in its batch, and batches are no faster.
        for row, text in enumerate(texts):
            total = self._states(self._pieces(text)).sum(axis=0)
            vectors[row] = total / np.linalg.norm(total)
        return vectors

    def word_states(self, text: str, spans: Sequence[Span]) -> NDArray[np.float32]:
        """For each span, the mean state of the word pieces that overlap it, or zeros if none does."""
        import numpy as np

        pieces = self._pieces(text)
        words, offsets = np.array(spans), np.array(pieces.offsets)
        overlap = ((offsets[:, 0] < words[:, 1:]) & (offsets[:, 1] > words[:, :1])).astype(np.float32)
        overlap /= np.maximum(overlap.sum(axis=1, keepdims=True), 1)
        return overlap @ self._states(pieces)

    def knows(self, word: str) -> bool:
        """Whether the word is common enough to be one word piece, as "google" is and "halvorsen" is not."""
        return len(self._pieces(word).ids) == 3  # between the two pieces that open and close a text

    def _pieces(self, text: str) -> Encoding:
        tokenizer, _ = self._model.get()
        return tokenizer.encode(_SURROGATE.sub("\ufffd", text[:_MAX_CHARACTERS]))

    def _states(self, pieces: Encoding) -> NDArray[np.float32]:
        ids = tuple(pieces.ids)
        return self._recent(ids) if len(ids) <= _CACHED_PIECES else self._run(ids)

    def _run(self, ids: tuple[int, ...]) -> NDArray[np.float32]:
        import numpy as np

        _, network = self._model.get()
        row = np.array([ids], np.int64)
        feed = {"input_ids": row, "attention_mask": np.ones_like(row), "token_type_ids": np.zeros_like(row)}
        states: NDArray[np.float32] = network.run(None, feed)[0][0]
        return states


def default_encoder() -> Encoder:
    """The encoder that the whole process shares."""
    return _DEFAULT


def _load() -> tuple[Tokenizer, InferenceSession]:
    folder = fetched(_REPOSITORY, [_NETWORK, _TOKENIZER], pin=_PIN)
    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
        network = open_network(folder / _NETWORK)
    except ImportError:
        raise
    except Exception as error:  # Both libraries raise direct subclasses of Exception.
        raise ModelError(
            f"The encoder's files in {folder} can't be loaded. Delete that folder to download them again."
        ) from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_PIECES)
    return tokenizer, network


_DEFAULT = Encoder()
