"""One user's passages as arrays: loaded once, then kept in step with the revision log.

It stands in for the database's own text search, whose statistics would span users, and which in SQLite
can't erase securely.
"""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from hitherto.recall.arrays import Mask, Rows, Scores
from hitherto.recall.embedding import STORED_AS
from hitherto.recall.postings import Postings
from hitherto.store.graph import Graph
from hitherto.store.passages import Entry

NONE = 0
"""The number of no session, and of no speaker."""

_COLUMNS = ("seq", "node", "at", "recorded_at", "session", "speaker", "length", "embedded")


class Index:
    """Row by row, in the order of arrival. Its owner keeps threads apart."""

    seq: NDArray[np.int64]
    node: NDArray[np.int64]
    at: NDArray[np.int64]
    recorded_at: NDArray[np.int64]
    session: NDArray[np.int64]
    speaker: NDArray[np.int64]
    length: NDArray[np.int64]
    embedded: NDArray[np.int64]

    def __init__(self) -> None:
        self._clear()

    def __len__(self) -> int:
        return len(self.seq)

    def follow(self, graph: Graph) -> None:
        """Catch up with a snapshot, which must be no older than the last."""
        log = graph.transaction
        followed, self._followed = self._followed, None  # A failure half-way leads to a fresh load.
        if followed is None or log.revised_at(followed[0]) != followed[1]:
            self._load(graph)
        elif changed := log.changed_since(followed[0])["passages"]:
            self._update(graph, {int(seq) for seq in changed})
        if revised_at := log.revised_at(log.revision):
            self._followed = (log.revision, revised_at)

    def rows(self, seqs: Collection[int]) -> Rows:
        """The rows of those passages that are here."""
        wanted = np.fromiter(seqs, np.int64)
        rows = self.seq.searchsorted(wanted[wanted <= self.seq[-1]]) if len(self) else np.empty(0, np.intp)
        return rows[np.isin(self.seq[rows], wanted)]

    def similarity(self, vector: Scores) -> Scores:
        """The cosine with each passage: 0 for one that has no vector yet."""
        if not self._vectors.shape[1]:
            return np.zeros(len(self), np.float32)
        return self._vectors[: len(self)] @ vector

    def _clear(self) -> None:
        self._followed: tuple[int, int] | None = None
        for column in _COLUMNS:
            setattr(self, column, np.empty(0, np.int64))
        self.terms = Postings()
        self.sessions: dict[str | None, int] = {None: NONE}
        self.speakers: dict[str | None, int] = {None: NONE}
        self.spoken = np.empty(0, np.intp)
        """The rows that are in a session, by session and then in the order said."""
        self._vectors = np.zeros((0, 0), np.float32)

    def _load(self, graph: Graph) -> None:
        self._clear()
        self._vectors = np.zeros((graph.passages.count() * 2, 0), np.float32)
        for page in graph.passages.pages():
            self._append(page)
        self._order()

    def _update(self, graph: Graph, changed: set[int]) -> None:
        entries = graph.passages.entries(changed)
        erased = self.rows(changed.difference(entry.seq for entry in entries))
        if len(erased):
            self._keep(~np.isin(np.arange(len(self)), erased))
        last = self.seq[-1] if len(self) else 0
        self._set_vectors([entry for entry in entries if entry.seq <= last])
        if added := [entry for entry in entries if entry.seq > last]:
            self._append(added)
        self._order()

    def _append(self, entries: Sequence[Entry]) -> None:
        seq, node, at, recorded_at, sessions, speakers, terms, _, _ = zip(*entries, strict=True)
        self.terms.add(len(self), terms)
        numbers = (_numbered(sessions, self.sessions), _numbered(speakers, self.speakers))
        added = (seq, node, at, recorded_at, *numbers, [len(each) // 4 for each in terms], [0] * len(seq))
        for column, values in zip(_COLUMNS, added, strict=True):
            setattr(self, column, np.concatenate([getattr(self, column), values]))
        if len(self) > len(self._vectors):
            # Spare rows cost nothing until they are written to.
            self._vectors, full = np.zeros((len(self) * 2, self._vectors.shape[1]), np.float32), self._vectors
            self._vectors[: len(full)] = full
        self._set_vectors(entries)

    def _set_vectors(self, entries: Sequence[Entry]) -> None:
        if stored := {entry.seq: entry.vector for entry in entries if entry.vector}:
            vectors = np.frombuffer(b"".join(stored.values()), STORED_AS).reshape(len(stored), -1)
            if vectors.shape[1] != self._vectors.shape[1]:
                self._vectors = np.zeros((len(self._vectors), vectors.shape[1]), np.float32)
            rows = self.seq.searchsorted(list(stored))
            self._vectors[rows] = vectors
            self.embedded[rows] = 1

    def _keep(self, kept: Mask) -> None:
        self.terms.keep(kept)
        for column in _COLUMNS:
            setattr(self, column, getattr(self, column)[kept])
        self._vectors[: len(self)] = self._vectors[: len(kept)][kept]
        self._vectors[len(self) : len(kept)] = 0

    def _order(self) -> None:
        rows = np.flatnonzero(self.session != NONE)
        self.spoken = rows[np.argsort(self.session[rows] << 40 | self.node[rows], kind="stable")]


def _numbered(names: Iterable[str | None], numbers: dict[str | None, int]) -> list[int]:
    return [numbers.setdefault(name, len(numbers)) for name in names]
