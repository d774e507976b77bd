"""`Memory`: one user's view of a store."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from hitherto.graph import browse
from hitherto.graph.history import history
from hitherto.learn.forget.forgetter import Forgetter
from hitherto.learn.remember import Learner
from hitherto.learn.resolution import ontology_check
from hitherto.learn.resolution.merge import merge, unmerge
from hitherto.learn.revision.feedback import feedback
from hitherto.memory import components
from hitherto.memory.arguments import checks, notes
from hitherto.memory.arguments.ontology import OntologyLike, read_ontology
from hitherto.memory.core import Core
from hitherto.memory.long_term import LongTerm
from hitherto.memory.reasoning import Reasoning
from hitherto.memory.short_term import ShortTerm
from hitherto.model.errors import InputError
from hitherto.model.graph import Kind
from hitherto.model.protocols import Embedder, Extractor, FactLike
from hitherto.model.queries import TIMEOUT, Rows
from hitherto.model.results.browsing import Entities, History, Neighbors, Stats
from hitherto.model.results.comparison import Compared
from hitherto.model.results.core import Recalled, Remembered
from hitherto.model.results.exchange import Exported, Imported
from hitherto.model.results.knowledge import Feedback
from hitherto.model.results.upkeep import Candidate, Forgotten, Merged
from hitherto.model.time import Outlook, View, When, optional_moment, optional_zoned
from hitherto.recall.recall import Recaller
from hitherto.store import Store, open_store

if TYPE_CHECKING:
    from hitherto.query.cypher.service import Cypher
    from hitherto.query.sparql.service import Sparql

METHODS = ("auto", "graph", "vector", "keyword", "hybrid")
KINDS = ("message", "session", "preference", "trace")
_MOST_CANDIDATES = 20


class Memory:
    """A graph memory, bound to one user for life. Threads may share it, and processes may share its file.

    `db` is a path, ":memory:" or a postgresql:// URL. Left out, it is `HITHERTO_DB`, or else a file in the
    user's data folder. Times are ISO strings, dates or datetimes, and one without a zone is UTC.
    `ontology` is a YAML file of types and relations, or a dict of the same. The store remembers it.
    """

    def __init__(
        self,
        db: str | os.PathLike[str] | None = None,
        *,
        user: str = "default",
        ontology: OntologyLike | None = None,
        embedder: str | Embedder | None = None,
        extractor: str | Extractor | None = None,
    ) -> None:
        self._start(lambda: open_store(components.store_location(db)), user, ontology, embedder, extractor)

    @classmethod
    def _in(
        cls,
        store: Store,
        user: str,
        ontology: OntologyLike | None,
        embedder: str | Embedder | None,
        extractor: str | Extractor | None,
    ) -> Self:
        """A memory in a store that is already open."""
        memory = cls.__new__(cls)
        memory._start(lambda: store, user, ontology, embedder, extractor)
        return memory

    def _start(
        self,
        opening: Callable[[], Store],
        user: str,
        ontology: OntologyLike | None,
        embedder: str | Embedder | None,
        extractor: str | Extractor | None,
    ) -> None:
        """The store is opened after the checks, so that a bad argument creates no file."""
        self._user = checks.name(user, "user")
        embedding, extracting = components.embedder(embedder), components.extractor(extractor)
        self._ontology = None if ontology is None else read_ontology(ontology)
        self._store = opening()
        self._keep_ontology()
        self._learner = Learner(self._store, user, embedding, extracting)
        self._embedder = embedding
        self._recaller = Recaller(self._store, user, embedding)
        self._forgetter = Forgetter(self._store, user)
        self._core = Core(self._store, user, self._learner, self._recaller, self._forgetter)

    @property
    def user(self) -> str:
        return self._user

    @property
    def short_term(self) -> ShortTerm:
        """Sessions and their messages."""
        return ShortTerm(self._core)

    @property
    def long_term(self) -> LongTerm:
        """Entities, facts, preferences and rules."""
        return LongTerm(self._core)

    @property
    def reasoning(self) -> Reasoning:
        """Traces of how tasks were done."""
        return Reasoning(self._core)

    def remember(
        self,
        text: str = "",
        *,
        facts: Iterable[FactLike] = (),
        speaker: str | None = None,
        role: str = "user",
        session: str | None = None,
        at: When | None = None,
        metadata: Mapping[str, Any] | None = None,
        learn: bool | None = None,
        key: str | None = None,
    ) -> Remembered:
        """Keep `text` word for word, and learn the facts that it states and those given as `facts`.

        Only a user's text is read for facts, unless `learn` says otherwise. A second call with the same
        `key` changes nothing.
        """
        said = {"text": text, "facts": facts, "speaker": speaker, "role": role, "session": session, "at": at}
        note = notes.note({**said, "metadata": metadata, "learn": learn, "key": key})
        return self._learner.remember([note])[0]

    def remember_many(self, items: Iterable[Mapping[str, Any]]) -> list[Remembered]:
        """Remember each item, a dict of `remember`'s arguments, in order. If one is bad, none is written."""
        return self._learner.remember(notes.notes(items))

    def recall(
        self,
        query: str,
        *,
        method: str = "auto",
        k: int = 10,
        as_of: When | None = None,
        known_at: When | None = None,
        about: str | Iterable[str] = (),
        session: str | None = None,
        since: When | None = None,
        until: When | None = None,
        kind: str | None = None,
    ) -> Recalled:
        """Answer a question with its proof, or leave `answers` empty, and give the `k` closest memories.

        The result's `method` is "graph" for an answer from facts, and "text" for one read from sentences.
        `support` holds the sentences, `path` the facts or the working, and `confidence` is from 0 to 1.

        `as_of` asks what was true at a time, and `known_at` what the memory believed at a time.
        `kind` keeps to one kind of memory: with "session", each memory is a whole session and its summary.
        """
        since, until = checks.interval(since, until)
        return self._caught_up().recall(
            checks.query(query),
            method=checks.choice(method, "method", METHODS),
            k=checks.positive(k, "k"),
            view=View(optional_zoned(as_of, "as_of"), optional_moment(known_at, "known_at")),
            about=checks.names(about, "about"),
            session=checks.optional_name(session, "session"),
            since=since,
            until=until,
            kind=None if kind is None else Kind(checks.choice(kind, "kind", KINDS)),
        )

    def context(
        self,
        query: str | None = None,
        *,
        session: str | None = None,
        budget: int = 1500,
        project: str | None = None,
        relevant_only: bool = False,
    ) -> str:
        """A block for a prompt, within `budget` tokens: rules, facts, memories, turns and like traces.

        `project` leaves out other projects' sessions. `relevant_only` gives only what bears on the query.
        """
        asked = "" if query is None else checks.string(query, "query", checks.LONGEST_QUERY)
        return self._caught_up().context(
            asked.strip() or None,
            session=checks.optional_name(session, "session"),
            budget=checks.positive(budget, "budget"),
            project=checks.optional_name(project, "project"),
            relevant_only=checks.flag(relevant_only, "relevant_only"),
        )

    def compare(self, query: str) -> Compared:
        """Put one question to the graph, the reader (`text`) and vector search, side by side."""
        return self._caught_up().compare(checks.query(query))

    def neighbors(self, entity: str) -> Neighbors:
        """The current facts that leave and reach an entity, given by name or id."""
        with self._store.read(self._user) as graph:
            return browse.neighbors(graph, checks.name(entity, "entity"))

    def entities(self, filter: str = "") -> Entities:
        """The entities whose name or type holds `filter`, in any case."""
        with self._store.read(self._user) as graph:
            return browse.entities(graph, checks.string(filter, "filter", checks.LONGEST_NAME))

    def stats(self) -> Stats:
        """Counts of what this user's memory holds."""
        with self._store.read(self._user) as graph:
            return browse.stats(graph)

    def history(
        self, entity: str | None = None, *, since: When | None = None, until: When | None = None
    ) -> History:
        """What was learned, closed, retracted and merged, in the order in which it was said."""
        with self._store.read(self._user) as graph:
            return history(graph, checks.optional_name(entity, "entity"), *checks.interval(since, until))

    def cypher(
        self,
        query: str | None = None,
        params: Mapping[str, Any] | None = None,
        *,
        write: bool = False,
        as_of: When | None = None,
        known_at: When | None = None,
        history: bool = False,
        timeout: float = TIMEOUT,
    ) -> Rows:
        """Run Cypher, which may change the memory only with `write`. Without a query, describe the schema.

        It sees what is true now, or at `as_of`. With `history` it also sees what has ended.
        """
        view = View(optional_moment(as_of, "as_of"), optional_moment(known_at, "known_at"))
        outlook, limits = Outlook(view, checks.flag(history, "history")), checks.limits(timeout)
        if not isinstance(params, Mapping | None):
            raise checks.wrong_type(params, "params", "a dict")
        text = None if query is None else checks.filled(query, "query", checks.LONGEST_JSON)
        self._learner.catch_up()
        return self._cypher.run(text, params or {}, outlook, limits, write=checks.flag(write, "write"))

    def sparql(
        self,
        query: str | None = None,
        *,
        write: bool = False,
        as_of: When | None = None,
        known_at: When | None = None,
        timeout: float = TIMEOUT,
    ) -> Rows:
        """Run a SPARQL query or, with `write`, an update. Without a query, describe the schema."""
        view = View(optional_moment(as_of, "as_of"), optional_moment(known_at, "known_at"))
        text = None if query is None else checks.filled(query, "query", checks.LONGEST_TEXT)
        return self._sparql.run(text, view, checks.limits(timeout), write=checks.flag(write, "write"))

    def merge(self, duplicate: str, into: str) -> Merged:
        """Treat two entities as one, under the name of `into`. No fact is rewritten."""
        with self._store.write(self._user) as graph:
            return merge(graph, checks.name(duplicate, "duplicate"), checks.name(into, "into"))

    def unmerge(self, duplicate: str) -> Merged:
        """Undo a merge. The duplicate gets its own facts back."""
        with self._store.write(self._user) as graph:
            return unmerge(graph, checks.name(duplicate, "duplicate"))

    def feedback(self, id: str, confidence: float) -> Feedback:
        """Say how far a fact or a memory is to be trusted, from 0 to 1. Below 0.5 it ranks lower."""
        with self._core.write() as graph:
            given = feedback(graph, checks.name(id, "id").strip(), checks.confidence(confidence))
        return self._core.logged("feedback", given)

    def forget(
        self,
        subject: str | None = None,
        *,
        id: str | None = None,
        session: str | None = None,
        everything: bool = False,
        dry_run: bool = False,
    ) -> Forgotten:
        """Erase for good one of: an entity by name; a memory, fact or entity by id; a session; everything.

        A subject that is not exactly one entity removes nothing, and returns `candidates` to forget by id.
        """
        checks.flag(dry_run, "dry_run")
        match subject, id, session, checks.flag(everything, "everything"):
            case _, None, None, False if subject is not None:
                return self._forget_subject(checks.name(subject, "subject"), dry_run)
            case None, _, None, False if id is not None:
                return self._forgetter.id(checks.name(id, "id"), dry_run=dry_run)
            case None, None, _, False if session is not None:
                return self._forgetter.session(checks.name(session, "session"), dry_run=dry_run)
            case None, None, None, True:
                forgotten = self._forgetter.everything(dry_run=dry_run)
                if not dry_run:
                    self._keep_ontology()
                return forgotten
        raise InputError(
            "Say what to forget with exactly one of `subject`, `id`, `session` and `everything`."
        )

    def import_(
        self,
        path: str | os.PathLike[str],
        *,
        encoding: str | None = None,
        dates: str | None = None,
        progress: Callable[[str, int], None] | None = None,
    ) -> Imported:
        """Bring in a file, a folder or a zip archive. A repeat adds only what is new.

        `encoding` and `dates` ("dmy" or "mdy") serve where a file leaves them in doubt. `progress` is called
        with the file that is being read and the number of records so far.
        """
        from hitherto.memory.arguments import transfer

        return transfer.import_(self._store, self._user, self._learner, path, encoding, dates, progress)

    def export(self, path: str | os.PathLike[str]) -> Exported:
        """Write this user's memory in the format that the file's name gives. Only `.jsonl` is lossless."""
        from hitherto.memory.arguments import transfer

        self._learner.catch_up()
        return transfer.export(self._store, self._user, path)

    def close(self) -> None:
        """Let go of the file. Every acknowledged write is already in it."""
        if "_cypher" in vars(self):
            self._cypher.close()
        if "_sparql" in vars(self):
            self._sparql.close()
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _keep_ontology(self) -> None:
        if self._ontology:
            ontology_check.keep(self._store, self._user, self._ontology)

    def _forget_subject(self, name: str, dry_run: bool) -> Forgotten:
        """If no entity has the name, offer the memories that have its words."""
        result = self._forgetter.subject(name, dry_run=dry_run)
        if result.removed_entity or result.candidates:
            return result
        found = self._recaller.recall(name, method="keyword", k=_MOST_CANDIDATES).memories
        candidates = [Candidate(each.id, each.kind, each.text) for each in found]
        hint = " These memories match: forget any of them by id." if candidates else ""
        return replace(result, candidates=candidates, note=result.note + hint)

    @cached_property
    def _cypher(self) -> Cypher:
        from hitherto.query.cypher.service import Cypher

        return Cypher(self._store, self._user)

    @cached_property
    def _sparql(self) -> Sparql:
        from hitherto.query.sparql.service import Sparql

        return Sparql(self._store, self._user, self._embedder)

    def _caught_up(self) -> Recaller:
        self._learner.catch_up()
        return self._recaller
