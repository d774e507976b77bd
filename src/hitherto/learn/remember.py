"""`remember`: keep what was said, then run the models, then learn from it."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from hitherto.graph.ontology import lexicon_of
from hitherto.language.extraction import given
from hitherto.language.extraction import pipeline as extraction
from hitherto.language.lexicon.relations import Lexicon
from hitherto.learn import budget, indexing, projects, rules, searchable_nodes
from hitherto.learn.apply_claims import Absorber
from hitherto.learn.context import ExtractionContext, context_of
from hitherto.learn.pending import PendingJob
from hitherto.learn.provenance import mark_new_entities
from hitherto.learn.resolution.entities import Resolver
from hitherto.learn.write_log import logged
from hitherto.model.claims import Said
from hitherto.model.errors import HithertoError, ModelError, StoreError
from hitherto.model.graph import Kind, Node, new_id
from hitherto.model.notes import GivenFact, Note
from hitherto.model.protocols import Embedder
from hitherto.model.results.core import Remembered
from hitherto.model.time import local
from hitherto.store import Store
from hitherto.store.deadline import OverdueError
from hitherto.store.unit_of_work import Tables

_LEASE = timedelta(minutes=10)
"""How long a writer has to finish its own work before any other process may take it up."""
_NEVER = datetime.max.replace(tzinfo=UTC)
_BATCH = 200
_LONG = 2_000
"""Work on a text of more characters stops when the time budget is spent. A shorter one is finished."""
_PASSAGES_AT_ONCE = 4
_OUT_OF_TIME = "Stored, and found by keyword. There was no time for the rest, which will catch up."
_WAITING = "This key was already remembered, and its text still waits to be read."

_LOG = logging.getLogger("hitherto")


@dataclass(frozen=True, slots=True)
class OwnExtractor:
    name: str
    read: Callable[[Node, Lexicon], tuple[list[GivenFact], list[str]]]
    """The facts of a message, and remarks on what was left out."""


class Learner:
    def __init__(
        self,
        store: Store,
        user: str,
        embedder: Embedder,
        extractor: OwnExtractor | None = None,
    ) -> None:
        self._store, self._user, self._embedder, self._extractor = store, user, embedder, extractor
        self._under_way: set[str] = set()

    def remember(self, notes: Sequence[Note]) -> list[Remembered]:
        if not budget.is_set():  # Where time is short, new text has first call on it.
            self.catch_up()
        results = []
        for start in range(0, len(notes), _BATCH):
            with self._store.write(self._user) as graph:
                indexing.check_embedder(graph, self._embedder)
                kept = list(_keep(graph, notes[start : start + _BATCH]))
            results += [each if isinstance(each, Remembered) else self._follow_up(*each) for each in kept]
        return [logged("remember", self._user, result) for result in results]

    def catch_up(self) -> None:
        """Do the work that waited for a model, or that a writer died before finishing, as time allows."""
        while True:
            with self._store.read(self._user) as graph:
                due = graph.pending.due(_BATCH)
                nodes = graph.nodes.get(due)
                try:
                    indexing.check_embedder(graph, self._embedder)
                except ModelError:
                    return  # the work waits for the right embedder, and keyword search goes on
            jobs = [(nodes[id], PendingJob.load(work)) for id, work in due.items()]
            if budget.is_set():  # Or one slow text would use up the time of all that came after it.
                jobs.sort(key=lambda job: job[1].tries)
            if not jobs or not all(not budget.is_spent() and self._resume(*job) for job in jobs):
                return

    def _follow_up(self, message: Node, work: PendingJob, is_retry: bool) -> Remembered:
        """Learn from a text that has just been kept, or whose key has come again."""
        # A long text's retry often follows a time-out. To read it again would time out as well.
        is_slow = _is_long(message) and (budget.is_set() or message.id in self._under_way)
        if is_retry and (is_slow or work.is_set_aside):
            return Remembered(message.id, note=_WAITING)
        if budget.is_spent():
            with self._store.write(self._user, durable=False) as graph:
                graph.pending.hasten([message.id])
            return Remembered(message.id, note=_OUT_OF_TIME)
        return self._learn(message, (is_retry and self._count_try(message)) or work)[0]

    def _resume(self, message: Node, work: PendingJob) -> bool:
        """False if the jobs after this one have to wait. A fault in one text fails no call that meets it."""
        if not (work.read or _is_long(message)):  # A few vectors can't stall, and are not worth a commit.
            return self._learn(message, work)[1]
        if not (current := self._count_try(message)):
            return True
        try:
            return self._learn(message, current)[1]
        except (StoreError, ModelError, OverdueError):
            raise
        except Exception as error:
            _warn_if_set_aside(message, _tried(current), type(error).__name__)
            return True

    def _count_try(self, message: Node) -> PendingJob | None:
        """Count it before it begins, since a process that is killed can't. Returns the job as it was."""
        with self._store.write(self._user, durable=False) as graph:
            if not (dumped := graph.pending.of(message.id)):
                return None
            work = PendingJob.load(dumped)
            graph.pending.take(message.id)
            _queue(graph, message, _tried(work), _LEASE if _is_long(message) else timedelta(0))
        return work

    def _learn(self, message: Node, work: PendingJob) -> tuple[Remembered, bool]:
        self._under_way.add(message.id)
        try:
            return self._run_models(message, work)
        finally:
            self._under_way.discard(message.id)

    def _run_models(self, message: Node, work: PendingJob) -> tuple[Remembered, bool]:
        """Run the models outside any transaction, and commit what they found. False if work is left over."""
        with self._store.read(self._user) as graph:
            unembedded = indexing.unembedded(graph, message.id)
            # The text of bare facts is made of their names, which are all about to be resolved anyway.
            is_bare = bool(work.facts) and message.text == given.as_text(work.facts)
            around = ExtractionContext([], []) if is_bare else context_of(graph, message)
            lexicon = lexicon_of(graph)
        vectors: indexing.Vectors = {}
        batches = [(given.ORIGIN, given.assertions(work.facts, message, lexicon))]
        remarks: list[str] = []
        left = None
        try:
            for passages in _in_parts(unembedded) if budget.is_set() else [unembedded]:
                _check_time(message)
                vectors |= indexing.embed(self._embedder, passages)
            if work.read:
                batches.append(self._read(message, work, around, lexicon, remarks))
        except ModelError as error:
            remarks.append(
                f"Stored, and found by keyword. The rest will catch up once the model loads: {error}"
            )
            left = replace(work, facts=())
        except budget.OutOfTimeError:
            remarks.append(_OUT_OF_TIME)
            left = replace(_tried(work), facts=())
            _warn_if_set_aside(message, left, "out of time")
        # Losing this commit to a power cut loses nothing: the pending work would come back with it.
        with self._store.write(self._user, durable=False) as graph:
            if graph.nodes.get([message.id]).get(message.id) != message:
                return Remembered(
                    message.id, note="It was forgotten, or part of it was, while it was read."
                ), True
            if not graph.pending.take(message.id):
                return Remembered(message.id, note="Stored, and learned from by another process."), True
            if left:
                _queue(graph, message, left)
            indexing.attach(graph, self._embedder, vectors)
            return self._absorb(graph, message, batches, around, remarks, work), left is None

    def _read(
        self, message: Node, work: PendingJob, around: ExtractionContext, lexicon: Lexicon, remarks: list[str]
    ) -> tuple[str, list[Said]]:
        text = message.text or ""
        if self._extractor:
            try:
                facts, left_out = self._extractor.read(message, lexicon)
                remarks += left_out
                return self._extractor.name, given.assertions(facts, message, lexicon)
            except Exception as error:  # a caller's code may raise anything, and the text is already kept
                cause = str(error).rstrip(".") if isinstance(error, HithertoError) else type(error).__name__
                remarks.append(
                    f"The extractor {self._extractor.name} failed ({cause}), so the built-in one served."
                )
        try:
            read = extraction.extract(
                message,
                around.known,
                around.recent,
                lexicon,
                skip=given.spans(work.facts, text),
                checkpoint=lambda: _check_time(message),
            )
        except (LookupError, ValueError, RecursionError) as error:
            # Left pending, a text that trips a rule would stop every later call that tried to catch up.
            if isinstance(error, HithertoError):
                raise
            remarks.append(
                f"Stored and searchable, but reading it for facts failed ({type(error).__name__})."
            )
            return extraction.ORIGIN, []
        remarks += read.remarks
        return read.origin, read.assertions

    def _absorb(
        self,
        graph: Tables,
        message: Node,
        batches: list[tuple[str, list[Said]]],
        around: ExtractionContext,
        remarks: list[str],
        work: PendingJob,
    ) -> Remembered:
        lexicon = lexicon_of(graph)
        resolver = Resolver(graph, lexicon, message.at, [entity.id for entity in around.recent])
        absorber = Absorber(graph, lexicon, message, resolver, work.provenance)
        for origin, assertions in batches:
            absorber.absorb(assertions, origin)
        named = [entity.id for _, entity in around.known if not entity.common]
        # An entity may have been forgotten while the models ran.
        graph.mentions.add(message.id, resolver.lookup.get(list(dict.fromkeys(resolver.mentioned + named))))
        mark_new_entities(graph, resolver.mentioned, work.provenance)
        if absorber.unsure:
            remarks.append(f"Statements left out for being under `min_confidence`: {absorber.unsure}.")
        revised = absorber.revised
        remarks += absorber.conformer.remarks + absorber.rival_remarks
        if work.read:
            remarks += rules.learn(graph, message)
        if not (revised.stated or revised.retired or remarks or absorber.named):
            remarks.append(
                "Stored and searchable, but not read for facts."
                if not work.read
                else "Stored and searchable, but it states no fact that could be learned."
            )
        return Remembered(
            message.id,
            learned=resolver.lookup.statements(revised.stated.values()),
            retired=resolver.lookup.statements(revised.retired.values()),
            entities_added=resolver.added,
            relations_added=len(revised.added & revised.stated.keys()),
            note=" ".join(dict.fromkeys(absorber.named + remarks + resolver.doubts)),
        )


def embed_later(graph: Tables, node_id: str) -> None:
    """Have a node's new passages embedded at the next catch-up, without reading it for facts again."""
    graph.pending.add(node_id, PendingJob().dump(), graph.transaction.at)


def _is_long(message: Node) -> bool:
    return len(message.text or "") > _LONG


def _check_time(message: Node) -> None:
    if _is_long(message):
        budget.check()


def _in_parts(passages: dict[int, str]) -> Iterator[dict[int, str]]:
    listed = list(passages.items())
    for start in range(0, len(listed), _PASSAGES_AT_ONCE):
        yield dict(listed[start : start + _PASSAGES_AT_ONCE])


def _tried(work: PendingJob) -> PendingJob:
    return replace(work, tries=work.tries + 1)


def _queue(graph: Tables, message: Node, work: PendingJob, after: timedelta = timedelta(0)) -> None:
    graph.pending.add(message.id, work.dump(), _NEVER if work.is_set_aside else graph.transaction.at + after)


def _warn_if_set_aside(message: Node, work: PendingJob, cause: str) -> None:
    if work.is_set_aside:
        _LOG.warning(
            "Reading memory %s keeps failing (%s), so it is set aside. Run `hitherto doctor`.",
            message.id,
            cause,
        )


def _keep(graph: Tables, notes: Sequence[Note]) -> Iterator[Remembered | tuple[Node, PendingJob, bool]]:
    """Store each note word for word, with its keywords. No model has run yet. True marks a retry."""
    now = graph.transaction.at
    fresh: set[str] = set()
    for place, note in enumerate(notes):
        if note.key is not None and (id := graph.keys.node(note.key)):
            kept = bool(found := graph.nodes.get([id]))
            # A retry often follows its first writer's death, and should not have to wait out the lease.
            if kept and id not in fresh and (waiting := graph.pending.of(id)):
                fresh.add(id)
                yield found[id], PendingJob.load(waiting), True
                continue
            told = "already remembered" if kept else "remembered before and since forgotten"
            yield Remembered(id, stored_raw=kept, note=f"This key was {told}, so nothing changed.")
            continue
        message = Node(
            new_id(),
            Kind.MESSAGE,
            # Notes without a time were said one after the other, and all before this moment.
            note.at or local(now - timedelta(microseconds=len(notes) - place)),
            note.text if note.text.strip() or not note.facts else given.as_text(note.facts),
            session=note.session,
            speaker=note.speaker,
            role=note.role,
            metadata=note.metadata,
        )
        session = (
            None if note.session is None else searchable_nodes.session(graph, note.session, message.local_at)
        )
        graph.nodes.add(message)
        if session:
            projects.file(graph, session, message)
        indexing.cut(graph, message)
        if note.key is not None:
            graph.keys.add(note.key, message.id)
        work = PendingJob(note.facts, read=note.learn and bool(note.text.strip()), provenance=note.provenance)
        graph.pending.add(message.id, work.dump(), now + _LEASE)
        fresh.add(message.id)
        yield message, work, False
