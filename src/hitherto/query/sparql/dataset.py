"""The projection itself: an in-memory Oxigraph store, and which fact stands behind each of its quads."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

import pyoxigraph as ox

from hitherto.query.sparql import terms
from hitherto.query.sparql.terms import Line
from hitherto.query.sparql.vocabulary import HI

Entry = tuple[str, Sequence[Line], str]
"""A description on its way to the worker: its id, what it states, and its record as N-Quads."""

_Triple = tuple[str, str, str]


class Difference(NamedTuple):
    added: list[ox.Quad]
    removed: list[ox.Quad]


class Dataset:
    def __init__(self) -> None:
        self.store = ox.Store()
        self._entries: dict[str, Entry] = {}
        self._stating: dict[_Triple, list[tuple[str, Line]]] = {}

    def put(self, entries: Sequence[Entry]) -> None:
        """Each entry takes the place of the one with its id."""
        gone = [self._withdraw(self._entries.pop(id)) for id, _, _ in entries if id in self._entries]
        self._remove(terms.parsed("".join(gone)))
        for entry in entries:
            id, stated, record = entry
            if stated or record:
                self._entries[id] = entry
            for line in stated:
                self._stating.setdefault(_as_held(line), []).append((id, line))
        text = "".join(terms.n_quads(stated) + record for _, stated, record in entries)
        self.store.extend(terms.parsed(text))

    def facts_behind(self, quad: ox.Quad) -> list[str]:
        held = terms.line_of(quad)
        return [id for id, line in self._stating.get(held[:3], ()) if line.graph == held.graph]

    def as_written(self, triple: ox.Triple) -> ox.Triple:
        """The engine holds 0.90 as 0.9, and an xsd:int as an xsd:integer."""
        texts = terms.line_of(ox.Quad(triple.subject, triple.predicate, triple.object))[:3]
        written = self._stating[texts][0][1] if texts in self._stating else None
        if written is None or written.object == texts[2]:
            return triple
        return next(iter(terms.parsed(terms.n_quads([written])))).triple

    def try_out(self, change: Callable[[ox.Store], None], reach: Iterable[ox.Quad] | None) -> Difference:
        """What a change would do. Only the change log may move the store, so it is left as it was.

        The engine doesn't report what it changed. Unless the change's `reach` is known, all is compared.
        """
        if reach is not None:
            part = ox.Store()
            part.extend([quad for quad in reach if quad in self.store])
            return _difference(part, change)
        difference = _difference(self.store, change)
        self.store.extend(difference.removed)
        self._remove(difference.added)
        self._drop_if_empty(self.store.named_graphs())
        return difference

    def _withdraw(self, entry: Entry) -> str:
        """Returns the quads that no other entry has."""
        id, stated, record = entry
        alone = []
        for line in stated:
            key = _as_held(line)
            self._stating[key].remove((id, line))
            if all(other.graph != line.graph for _, other in self._stating[key]):
                alone.append(line)
            if not self._stating[key]:
                del self._stating[key]
        return terms.n_quads(alone) + record

    def _remove(self, quads: Iterable[ox.Quad]) -> None:
        graphs = set()
        for quad in quads:
            self.store.remove(quad)
            graphs.add(quad.graph_name)
        self._drop_if_empty(graph for graph in graphs if not isinstance(graph, ox.DefaultGraph))

    def _drop_if_empty(self, graphs: Iterable[ox.NamedNode | ox.BlankNode]) -> None:
        """The memory has no empty graphs, so a projection that has followed it must not either."""
        for graph in list(graphs):
            if next(self.store.quads_for_pattern(None, None, None, graph), None) is None:
                self.store.remove_graph(graph)


def _difference(store: ox.Store, change: Callable[[ox.Store], None]) -> Difference:
    def lines() -> Iterator[bytes]:
        return BytesIO(store.dump(format=ox.RdfFormat.N_QUADS) or b"")

    unmatched = set(lines())
    change(store)
    added = []
    for line in lines():
        if line in unmatched:
            unmatched.remove(line)
        else:
            added.append(line)
    return Difference(*(list(terms.parsed(b"".join(sorted(each)))) for each in (added, unmatched)))


@lru_cache(10_000)
def normal_form(term: str) -> str:
    """A term as the engine gives it back."""
    store = ox.Store()
    store.extend(terms.parsed(f"<{HI}> <{HI}> {term} ."))
    return terms.text_of(next(iter(store)).object)


def _as_held(line: Line) -> _Triple:
    return line.subject, line.predicate, normal_form(line.object) if '"^^<' in line.object else line.object
