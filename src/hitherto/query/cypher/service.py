"""Cypher over one user's memory."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from hitherto.graph.vectors import SETTING as EMBEDDER
from hitherto.model.errors import InputError, QueryError
from hitherto.model.queries import Limits, Rows
from hitherto.model.time import PRESENT, Outlook
from hitherto.query import constraints
from hitherto.query.cypher import schema
from hitherto.query.cypher.commit import commit
from hitherto.query.cypher.kglite.scope import Rewritten
from hitherto.query.cypher.parser import syntax as s
from hitherto.query.cypher.projection import project
from hitherto.query.cypher.scripts import Scripts
from hitherto.query.cypher.vectors import vectors, with_new_vectors, with_text
from hitherto.query.following import Position, changed_since, position_of
from hitherto.query.worker import Worker
from hitherto.store import Store
from hitherto.store.unit_of_work import Tables

_VECTORS_AT_ONCE = 5_000
_SCHEMA_NOTE = "Each property is shown with one of its values, or its type."


class Cypher:
    """Keeps the present projected, and the last other outlook that was asked for. Threads may share one."""

    def __init__(self, store: Store, user: str) -> None:
        self._store, self._user = store, user
        self._lock, self._scripts = threading.Lock(), Scripts()
        self._present, self._other = _Follower(), _Follower()

    def run(
        self,
        text: str | None,
        parameters: Mapping[str, Any],
        outlook: Outlook,
        limits: Limits,
        *,
        write: bool,
    ) -> Rows:
        """Without a text, the schema."""
        if text is None:
            return Rows(schema.COLUMNS, self._read(outlook, (), "schema"), _SCHEMA_NOTE)
        queries, commands = self._scripts.prepare(text, parameters)
        if commands == [s.ShowConstraints()] and not queries:
            return self._constraints()
        if s.ShowConstraints() in commands:
            raise QueryError("Send SHOW CONSTRAINTS on its own.")
        if not commands and not any(query.writes for query in queries):
            rows: Rows = self._read(outlook, queries, "read", queries, limits, limits=limits)
            return rows
        if not write:
            raise QueryError("This query writes, and writing is off. Allow it with `write`.")
        if outlook != PRESENT:
            raise InputError("A write changes the present, so it takes no `as_of`, `known_at` or `history`.")
        return self._write(queries, commands, limits)

    def close(self) -> None:
        """End the workers. A later query starts them again."""
        self._present.worker.stop()
        self._other.worker.stop()

    def _constraints(self) -> Rows:
        with self._store.read(self._user) as graph:
            kept = constraints.constraints(graph)
        rows = [[each.name, "UNIQUENESS", [each.label], list(each.keys)] for each in kept]
        return Rows(["name", "type", "labelsOrTypes", "properties"], rows)

    def _read(
        self,
        outlook: Outlook,
        queries: Sequence[Rewritten],
        method: str,
        *arguments: object,
        limits: Limits | None = None,
    ) -> Any:
        follower = self._present if outlook == PRESENT else self._other
        # The lock comes before the snapshot, so that a projection never meets one older than itself.
        with self._lock:
            with self._store.read(self._user) as graph:
                follower.follow(graph, outlook, queries)
            return follower.worker.call(method, *arguments, limits=limits)

    def _write(self, queries: Sequence[Rewritten], commands: Sequence[s.Statement], limits: Limits) -> Rows:
        with self._lock, self._present.writing():
            # A first load is slow, and other writers shouldn't wait for it.
            with self._store.read(self._user) as graph:
                self._present.follow(graph, PRESENT, queries)
            with self._store.write(self._user) as graph:
                rows, notes = Rows([], []), []
                if queries:
                    self._present.follow(graph, PRESENT, queries)
                    rows, changes = self._present.worker.call("write", queries, limits, limits=limits)
                    notes.append(commit(graph, changes))
                notes += [_obey(graph, command) for command in commands]
                constraints.enforce(graph)
        return replace(rows, note=" ".join(filter(None, notes)) or "Nothing was changed.")


class _Follower:
    """A worker, and how far its projection and its vectors have followed the change log."""

    def __init__(self) -> None:
        self.worker = Worker("hitherto.query.cypher.kglite.replica:Replica")
        self._outlook = PRESENT
        self._position: Position | None = None
        self._vectors: Position | None = None

    def follow(self, graph: Tables, outlook: Outlook, queries: Sequence[Rewritten]) -> None:
        known = self._position if self.worker.running and outlook == self._outlook else None
        # Until it is done, so that after a failure or Ctrl-C the next query starts anew.
        self._position, self._outlook = None, outlook
        changed = changed_since(graph, known)
        if changed and self._vectors and EMBEDDER in changed.get("settings", ()):
            changed = None  # Every vector that the worker holds is another model's.
        if changed != {}:
            patch = project(graph, changed, outlook)
            self._vectors = None if patch.whole else self._vectors
            self.worker.call("apply", patch)
        self._position = position_of(graph)
        if any(query.compares_vectors for query in queries):
            self._follow_vectors(graph)

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self._vectors = None  # a message that was deleted, and then put back, has lost its vector
            raise

    def _follow_vectors(self, graph: Tables) -> None:
        """They are large, so they are loaded only once a query compares them."""
        changed = changed_since(graph, self._vectors)
        nodes = with_text(graph) if changed is None else list(with_new_vectors(graph, changed))
        for start in range(0, len(nodes), _VECTORS_AT_ONCE):
            self.worker.call("add_vectors", vectors(graph, nodes[start : start + _VECTORS_AT_ONCE]))
        self._vectors = self._position


def _obey(graph: Tables, command: s.Statement) -> str:
    match command:
        case s.CreateConstraint(constraint, if_absent) if constraints.add(
            graph, constraint, if_absent=if_absent
        ):
            return f"Added the constraint `{constraint.name}`."
        case s.DropConstraint(name, if_present) if constraints.drop(graph, name, if_present=if_present):
            return f"Dropped the constraint `{name}`."
        case s.Indexing():
            return "Indexes are made as queries need them."
    return ""
