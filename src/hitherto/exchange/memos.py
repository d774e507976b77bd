"""Remember what a file says, each memo once, through the same path as any caller's text."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cached_property

from hitherto.exchange.exact import Checks
from hitherto.exchange.records import Memo
from hitherto.exchange.tally import Tally
from hitherto.learn.remember import Learner
from hitherto.learn.resolution import ontology_check
from hitherto.learn.sessions import update_session
from hitherto.model.errors import InputError
from hitherto.model.notes import Note
from hitherto.model.results.core import Remembered
from hitherto.model.results.exchange import Skipped
from hitherto.store import Store


class MemoImport:
    def __init__(self, store: Store, user: str, learner: Learner, checks: Checks, tally: Tally) -> None:
        self._store, self._user, self._learner = store, user, learner
        self._checks, self._tally = checks, tally

    def add(self, memos: Sequence[Memo]) -> None:
        if not (unseen := self._unseen(self._not_from_here(memos))):
            return
        notes = [note for _, note in unseen]
        with self._store.read(self._user) as graph:
            begun = graph.transaction.at
            sessions = {note.session: note for note in notes if note.session}
            opened = {name: note for name, note in sessions.items() if not graph.nodes.session(name)}
        results = self._learner.remember(notes)
        self._entitle(opened)
        self._count(results, begun)
        for (where, note), result in zip(unseen, results, strict=True):
            self._report(where, note, result)

    def _not_from_here(self, memos: Sequence[Memo]) -> Sequence[Memo]:
        if not (ids := {memo.fact for memo in memos if memo.fact}):
            return memos
        with self._store.read(self._user) as graph:
            held = {fact.id for fact in graph.scans.versions(ids)}
        forgotten = ids & self._erased_facts
        self._tally.counts.update(known=len(held), forgotten=len(forgotten))
        return [memo for memo in memos if memo.fact not in held and memo.fact not in forgotten]

    @cached_property
    def _erased_facts(self) -> set[str]:
        with self._store.read(self._user) as graph:
            return graph.snapshot.erased()["facts"]

    def _unseen(self, memos: Sequence[Memo]) -> list[tuple[str, Note]]:
        notes: dict[str, tuple[str, Note]] = {}
        for memo in memos:
            try:
                note = self._checks.note({**memo.arguments, "key": memo.key})
                self._tally.counts["known"] += memo.key in notes
                notes.setdefault(memo.key, (memo.where, note))
            except InputError as error:
                self._tally.skip(Skipped(memo.where, str(error).removeprefix("facts[0]: ")))
        if not notes:
            return []
        with self._store.write(self._user, durable=False) as graph:
            seen = {key: id for key in notes if (id := graph.keys.node(key))}
            held = sum(node.text is not None for node in graph.nodes.get(seen.values()).values())
            # An import that was stopped left these to be learned from, and they come before what follows.
            graph.pending.hasten(seen.values())
        self._tally.counts.update(known=held, forgotten=len(seen) - held)
        return [placed for key, placed in notes.items() if key not in seen]

    def _entitle(self, sessions: Mapping[str, Note]) -> None:
        self._tally.counts["sessions"] += len(sessions)
        for name, note in sessions.items():
            if title := note.metadata.get("title") or note.metadata.get("file"):
                with self._store.write(self._user, durable=False) as graph:
                    if graph.nodes.session(name):  # unless it was forgotten meanwhile
                        update_session(graph, name, title=title)

    def _count(self, results: Sequence[Remembered], begun: datetime) -> None:
        stated = {fact.id for result in results for fact in (*result.learned, *result.retired)}
        with self._store.read(self._user) as graph:
            firsts = {fact.id: fact for fact in reversed(graph.scans.versions(stated))}.values()
        added = [fact for fact in firsts if fact.recorded_at and fact.recorded_at >= begun]
        self._tally.counts.update(
            memories=len(results),
            entities=sum(result.entities_added for result in results),
            facts=len(added),
            edges=sum(isinstance(fact.triple.object, str) for fact in added),
        )

    def _report(self, where: str, note: Note, result: Remembered) -> None:
        if ontology_check.REFUSED in result.note:
            self._tally.skip(Skipped(where, f"{result.note} Its text was kept."))
        elif ontology_check.WARNED in result.note:
            self._tally.notes.setdefault(
                ontology_check.WARNED, f"Not all fits the ontology. {where}: {result.note}"
            )
        elif note.facts and not (result.learned or result.retired):
            self._tally.skip(Skipped(where, f"It made no fact. {result.note}"))
