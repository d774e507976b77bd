"""One user's passages in memory: loaded once, then kept in step with the revision log.

It stands in for the database's own text search, whose statistics would span users, and which in SQLite
can't erase securely.
"""

from collections.abc import Collection, Sequence

import numpy as np

from hitherto.graph.vectors import SETTING, STORED_AS
from hitherto.model.errors import ModelError
from hitherto.model.passages import Trait
from hitherto.recall.search.arrays import Mask, Rows, Scores
from hitherto.recall.search.columns import NOBODY, Columns, Numbers
from hitherto.recall.search.postings import Postings
from hitherto.recall.search.windows import Threads
from hitherto.store.tables.passages import Entry
from hitherto.store.unit_of_work import Tables

_OPENS = Trait.OPENS.value
_NO_SCORES = np.empty(0, np.float32)
_SHORTLY_BEFORE = 200
"""In passages. Were there no limit, the oldest would always seem to say the most."""
_MOST_CHANGES = 5000
"""Past this many, loading afresh page by page takes less memory than catching up."""


class Index:
    """One row for each passage, in the order of arrival. Its owner sees that one thread uses it at a time."""

    def __init__(self) -> None:
        self._followed: tuple[int, int] | None = None
        self._clear(0)

    def _clear(self, room: int) -> None:
        self.sessions: Numbers = {None: NOBODY}
        self.speakers: Numbers = {None: NOBODY}
        self.columns = Columns.of([], self.sessions, self.speakers)
        self.terms = Postings()
        self.names = Postings()
        self.topics = Postings()
        """The first name in each text, which is most often what it is about."""
        self._threads: Threads | None = None
        self._news = _NO_SCORES
        # Spare rows take no memory until they are written to.
        self._vectors = np.zeros((2 * room, 0), np.float32)

    def __len__(self) -> int:
        return len(self.columns.seq)

    @property
    def threads(self) -> Threads:
        self._threads = self._threads or Threads.of(self.columns)
        return self._threads

    @property
    def news(self) -> Scores:
        """The logarithm of how many terms a passage holds that were not used shortly before it."""
        if (known := len(self._news)) < len(self):
            counts = np.bincount(self.terms.fresh(known, _SHORTLY_BEFORE), minlength=len(self))[known:]
            self._news = np.concatenate([self._news, np.log1p(counts, dtype=np.float32)])
        return self._news

    @property
    def unembedded(self) -> int:
        return len(self) - int(np.count_nonzero(self.columns.embedded))

    def rows(self, seqs: Collection[int]) -> Rows:
        return self.columns.rows(seqs)

    def similarity(self, vector: Scores) -> Scores:
        """The cosine with each passage: 0 for one that has no vector yet."""
        if self.unembedded == len(self):
            return np.zeros(len(self), np.float32)
        if len(vector) != self._vectors.shape[1]:
            raise ModelError("The embedder's vectors have changed in size. Run `hitherto reindex`.")
        return self._vectors[: len(self)] @ vector

    def vectors(self, rows: Rows) -> Scores:
        return self._vectors[rows]

    def follow(self, graph: Tables) -> None:
        """Catch up with a snapshot, which must be no older than the last."""
        log = graph.transaction
        followed, self._followed = self._followed, None  # so that a failure half-way leads to a fresh load
        continuous = followed and log.revised_at(followed[0]) == followed[1]
        since = log.changed_since(followed[0]) if followed and continuous else None
        changed = None if since is None or SETTING in since["settings"] else since["passages"]
        if changed is None or len(changed) > _MOST_CHANGES:
            self._clear(graph.passages.count())
            for page in graph.passages.pages():
                self._append(page)
        elif changed:
            self._update(graph, {int(seq) for seq in changed})
        if revised_at := log.revised_at(log.revision):
            self._followed = (log.revision, revised_at)

    def _update(self, graph: Tables, changed: set[int]) -> None:
        entries = graph.passages.entries(changed)
        if len(erased := self.rows(changed.difference(entry.seq for entry in entries))):
            self._keep(~np.isin(np.arange(len(self)), erased))
        last = self.columns.seq[-1] if len(self) else 0
        self._set_vectors([entry for entry in entries if entry.seq <= last])
        if added := [entry for entry in entries if entry.seq > last]:
            self._append(added)

    def _append(self, entries: Sequence[Entry]) -> None:
        self.terms.add(len(self), [entry.terms for entry in entries])
        self.names.add(len(self), [entry.names for entry in entries])
        self.topics.add(len(self), [each.names[:4] if each.traits & _OPENS else b"" for each in entries])
        self.columns = self.columns.followed_by(Columns.of(entries, self.sessions, self.speakers))
        self._threads = None
        if len(self) > len(self._vectors):
            full, self._vectors = self._vectors, np.zeros((2 * len(self), self._vectors.shape[1]), np.float32)
            self._vectors[: len(full)] = full
        self._set_vectors(entries)

    def _set_vectors(self, entries: Sequence[Entry]) -> None:
        if stored := {entry.seq: entry.vector for entry in entries if entry.vector}:
            vectors = np.frombuffer(b"".join(stored.values()), STORED_AS).reshape(len(stored), -1)
            if vectors.shape[1] != self._vectors.shape[1]:
                self._vectors = np.zeros((len(self._vectors), vectors.shape[1]), np.float32)
            rows = self.rows(stored)
            self._vectors[rows] = vectors
            self.columns.embedded[rows] = True

    def _keep(self, kept: Mask) -> None:
        for postings in (self.terms, self.names, self.topics):
            postings.keep(kept)
        self.columns = self.columns.where(kept)
        self._threads, self._news = None, _NO_SCORES
        self._vectors[: len(self)] = self._vectors[: len(kept)][kept]
        self._vectors[len(self) : len(kept)] = 0
