"""Embedders other than the built-in one: an ONNX model from the hub or a folder, or an endpoint.

None is loaded or asked before its first text, so each has 0 `dimensions` until then.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hitherto.language.models.clients import Service
from hitherto.language.models.download import fetched, models_folder
from hitherto.language.models.encoder import MAX_PIECES
from hitherto.language.models.runtime import Lazy, open_network
from hitherto.model.errors import InputError, ModelError
from hitherto.model.protocols import Embedder

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

_REPOSITORY = re.compile(r"[A-Za-z0-9][\w-]*/[A-Za-z0-9][\w.-]*", re.ASCII)
_NETWORKS = ("onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_POOLING = "1_Pooling/config.json"
_BATCH = 32
"""Texts in one request: the most that Hugging Face's own server takes by default."""


def named(name: str) -> Embedder:
    sdk, _, model = name.partition(":")
    if sdk == "openai" and model.strip():
        return Endpoint(Service.named(sdk, model.strip(), "HITHERTO_EMBEDDER"))
    if os.path.isdir(folder := os.path.expanduser(name)):  # noqa: PTH111, PTH112 (`Path` raises on odd names)
        return _from_folder(Path(folder).resolve())
    if _REPOSITORY.fullmatch(name):
        return _from_hub(name)
    raise InputError(
        f"No embedder is called {name!r:.80}. "
        "Give builtin, a hub model as OWNER/NAME, a folder, or openai:MODEL."
    )


class Endpoint:
    def __init__(self, service: Service) -> None:
        self._service = service
        self.name, self.dimensions = service.name, 0

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        vectors: list[list[float]] = []
        with self._service.client() as client:
            for start in range(0, len(texts), _BATCH):
                reply = client.embeddings.create(
                    model=self._service.model, input=texts[start : start + _BATCH], encoding_format="float"
                )
                vectors += [each.embedding for each in sorted(reply.data, key=lambda each: each.index)]
                self.dimensions = self.dimensions or len(vectors[0])
        return vectors


class Network:
    def __init__(self, name: str, folder: Callable[[], Path]) -> None:
        self._model = Lazy(lambda: _load(folder()))
        self.name, self.dimensions = name, 0

    def embed(self, texts: Sequence[str]) -> list[Any]:
        model = self._model.get()
        try:
            vectors = [_vector(text, *model) for text in texts]
        except Exception as error:  # onnxruntime raises direct subclasses of Exception.
            raise ModelError(f"{self.name} is no model of text embeddings: it can't be run.") from error
        self.dimensions = len(vectors[0]) if vectors else self.dimensions
        return vectors


@cache  # so that all the users of a server share one copy
def _from_folder(folder: Path) -> Network:
    _network_in(folder)
    return Network(str(folder), lambda: folder)


@cache
def _from_hub(repository: str) -> Network:
    folder = models_folder() / repository.replace("/", "--")
    return Network(repository, partial(fetched, repository, [_NETWORKS[0], _TOKENIZER], [_POOLING], folder))


def _network_in(folder: Path) -> Path:
    found = [folder / name for name in _NETWORKS if (folder / name).is_file()]
    if not (found and (folder / _TOKENIZER).is_file()):
        raise ModelError(f"{folder} must hold {_TOKENIZER}, and {' or '.join(_NETWORKS)}.")
    return found[0]


def _load(folder: Path) -> tuple[Tokenizer, InferenceSession, slice]:
    from tokenizers import Tokenizer

    path = _network_in(folder)
    try:
        tokenizer, network = Tokenizer.from_file(str(folder / _TOKENIZER)), open_network(path)
        pooled = _pooled(folder / _POOLING)
    except Exception as error:  # Both libraries raise direct subclasses of Exception.
        raise ModelError(f"The embedder's files in {folder} can't be loaded.") from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_PIECES)
    return tokenizer, network, pooled


def _pooled(file: Path) -> slice:
    """The word pieces whose mean state is the text's vector."""
    modes = json.loads(file.read_bytes()) if file.is_file() else {}
    if modes.get("pooling_mode_cls_token") or modes.get("pooling_mode") == "cls":
        return slice(1)
    is_last = modes.get("pooling_mode_lasttoken") or modes.get("pooling_mode") == "lasttoken"
    return slice(-1 if is_last else 0, None)


def _vector(text: str, tokenizer: Tokenizer, network: InferenceSession, pooled: slice) -> Any:
    import numpy as np

    row = np.array([tokenizer.encode(text).ids], np.int64)
    offered = {"input_ids": row, "attention_mask": np.ones_like(row), "token_type_ids": np.zeros_like(row)}
    feed = {each.name: offered[each.name] for each in network.get_inputs()}
    # A network that does its own pooling may have further layers after that.
    ready = [each.name for each in network.get_outputs() if each.name == "sentence_embedding"]
    states = network.run(ready or None, feed)[0][0]
    return states if states.ndim == 1 else states[pooled].mean(axis=0)
