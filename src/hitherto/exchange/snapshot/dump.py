"""A memory as lines. The same memory gives the same lines, whichever back end holds it."""

from base64 import b64encode
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from hitherto.exchange.snapshot import lines
from hitherto.exchange.snapshot.lines import Line
from hitherto.model.graph import Kind, Source
from hitherto.store.tables.snapshot import StoredFact, StoredNode
from hitherto.store.unit_of_work import Tables

Numbered = TypeVar("Numbered", StoredNode, StoredFact, Source)


def dump(graph: Tables) -> Iterator[Line]:
    seqs = graph.snapshot.seqs()
    yield lines.Header(lines.VERSION, len(seqs))
    count = 0
    for line in _body(graph, seqs):
        count += 1
        yield line
    yield lines.End(count)


def _body(graph: Tables, seqs: Sequence[int]) -> Iterator[Line]:
    whole = graph.snapshot

    def ranked(row: Numbered) -> Numbered:
        """Without gaps, or the numbers would double each time that two memories took in each other."""
        return replace(row, seq=bisect(seqs, row.seq))

    yield from (lines.Setting(name, value) for value, name in whole.settings())
    yield from (lines.Key(digest, id) for id, digest in whole.write_keys())
    yield from (ranked(node) for kind in Kind for node in whole.nodes(kind))
    yield from (ranked(fact) for fact in whole.facts())
    yield from (ranked(source) for source in whole.sources())
    yield from (lines.Mention(node, entity, place) for place, node, entity in whole.mentions())
    for node, start, end, vector, _ in whole.passages():
        yield lines.Passage(node, (start, end), b64encode(vector).decode() if vector else None)
    yield from (lines.Pending(node, work) for node, work in sorted(graph.erasure_search.pending().items()))
    erased = whole.erased()
    for table in ("nodes", "facts"):
        yield from (lines.Erased(table, id) for id in sorted(erased[table]))
