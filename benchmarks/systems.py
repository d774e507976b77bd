"""The systems under test, behind one interface. Each imports its library late, in its own environment."""

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partialmethod
from pathlib import Path
from typing import Any

Item = dict[str, Any]

_ENCODER = "Xenova/all-MiniLM-L6-v2"
_DIMENSIONS = 384
_K = 10


class Hitherto:
    def __init__(self, folder: Path, model: Path) -> None:
        from hitherto import Memory

        self._db = folder / "memory.db"
        self._memory = Memory(self._db)

    def fill(self, items: Sequence[Item]) -> None:
        self._memory.remember_many(items)

    def multiply(self, times: int) -> None:
        """Copy each message with its passages and vectors, but no facts, into a session of its own."""
        from hitherto.model.graph import Kind, new_id
        from hitherto.store import open_store

        with closing(open_store(self._db)) as store, store.write("default") as graph:
            messages = graph.nodes.get(graph.scans.ids(Kind.MESSAGE))
            passages = graph.passages.of(messages)
            entries = graph.passages.entries([passage.seq for passage in passages])
            for lap in range(1, times):
                copies = {id: new_id() for id in messages}
                for id in dict.fromkeys(passage.node for passage in passages):
                    session = messages[id].session and f"{messages[id].session}/{lap}"
                    graph.nodes.add(replace(messages[id], id=copies[id], session=session))
                for passage, entry in zip(passages, entries, strict=True):
                    span = passage.start, passage.end
                    graph.passages.add(copies[passage.node], span, entry.terms, entry.names, entry.traits)
                added = graph.passages.of(copies.values())
                graph.passages.attach({new.seq: old.vector for new, old in zip(added, entries, strict=True)})

    def write(self, item: Item) -> None:
        self._memory.remember(**item)

    def write_many(self, items: Sequence[Item]) -> None:
        self._memory.remember_many(items)

    def search(self, query: str, method: str = "auto") -> None:
        if note := self._memory.recall(query, method=method, k=_K).note:
            raise SystemExit(note)

    def context(self, query: str) -> None:
        self._memory.context(query)

    def close(self) -> None:
        self._memory.close()


class Floor:
    """The least that any vector memory does: embed a text and, for a search, scan every vector once."""

    def __init__(self, size: int) -> None:
        import numpy as np

        from hitherto.language.models.encoder import Encoder

        # An encoder of its own, since the shared one remembers the texts that hitherto has just seen.
        self._encoder = Encoder()
        self._vectors = np.random.default_rng(0).random((size, _DIMENSIONS), np.float32)

    def write_many(self, items: Sequence[Item]) -> None:
        self._encoder.embed([item["text"] for item in items])

    def search(self, query: str) -> None:
        (self._vectors @ self._encoder.embed([query])[0]).argpartition(-_K)


class Mem0:
    """Without an LLM: raw text into local Qdrant, with its BM25 and the very same encoder file."""

    def __init__(self, folder: Path, model: Path) -> None:
        os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=str(folder), HF_HUB_OFFLINE="1")
        _use_local_models(model)
        from mem0 import Memory

        qdrant = {"path": str(folder / "qdrant"), "embedding_model_dims": _DIMENSIONS, "on_disk": True}
        self._memory = Memory.from_config(
            {
                "llm": {
                    "provider": "openai",
                    "config": {"api_key": "unused", "openai_base_url": "http://127.0.0.1:0"},
                },
                "embedder": {"provider": "fastembed", "config": {"model": _ENCODER}},
                "vector_store": {"provider": "qdrant", "config": qdrant},
                "history_db_path": str(folder / "history.db"),
            }
        )

    def fill(self, items: Sequence[Item]) -> None:
        for item in items:
            self.write(item)

    def write(self, item: Item) -> None:
        self._memory.add(item["text"], user_id="default", infer=False)

    def search(self, query: str) -> None:
        self._memory.search(query, top_k=_K, filters={"user_id": "default"})

    def close(self) -> None:
        if not self._memory.vector_store._get_bm25_encoder():
            raise SystemExit("Mem0 ran without its BM25 model, so its times are not its own.")
        self._memory.vector_store.client.close()


def _use_local_models(model: Path) -> None:
    """Mem0 passes fastembed nothing but a model's name, so the folder and thread count are bound here."""
    import fastembed
    from fastembed.common.model_description import ModelSource, PoolingType

    source = ModelSource(hf=_ENCODER)
    fastembed.TextEmbedding.add_custom_model(
        _ENCODER, PoolingType.MEAN, True, source, _DIMENSIONS, model_file="onnx/model_quantized.onnx"
    )
    stop_words = (Path(__file__).parents[1] / "src/hitherto/language/data/stop-words.txt").read_text("utf-8")
    local = {"specific_model_path": str(model)}
    dense, sparse = fastembed.TextEmbedding, fastembed.SparseTextEmbedding
    dense.__init__ = partialmethod(dense.__init__, threads=1, **local)
    sparse.__init__ = partialmethod(sparse.__init__, stopwords=stop_words.partition("\n")[2].split(), **local)
