"""Convert a user's vectors to another embedder's. A passage without a vector is all the state it needs."""

from collections.abc import Callable, Sequence

from hitherto.graph.vectors import switch_embedder, unit_vectors
from hitherto.learn import indexing
from hitherto.model.passages import Passage
from hitherto.model.protocols import Embedder
from hitherto.model.results.upkeep import Reindexed
from hitherto.store import Store
from hitherto.store.unit_of_work import Tables

_BATCH = 64


def reindex(store: Store, user: str, embedder: Embedder, progress: Callable[[int], object]) -> Reindexed:
    unit_vectors(embedder, ["ready"])  # The old vectors go only once the new model has been seen to work.
    with store.write(user) as graph:
        if total := graph.passages.count():
            switch_embedder(graph, embedder)
    embedded = last = 0
    while True:
        with store.read(user) as graph:
            texts = _texts(graph, graph.passages.next_unembedded(last, _BATCH))
        if not texts:
            return Reindexed(embedder.name, embedder.dimensions, total, embedded)
        vectors = indexing.embed(embedder, texts)
        with store.write(user, durable=False) as graph:
            # A text may have been forgotten while the model ran.
            still = _texts(graph, graph.passages.get(texts))
            indexing.attach(graph, embedder, {seq: vectors[seq] for seq, _ in still.items() & texts.items()})
        embedded, last = embedded + len(texts), max(texts)
        progress(embedded)


def _texts(graph: Tables, passages: Sequence[Passage]) -> dict[int, str]:
    nodes = graph.nodes.get({passage.node for passage in passages})
    return {each.seq: (nodes[each.node].text or "")[each.start : each.end] for each in passages}
