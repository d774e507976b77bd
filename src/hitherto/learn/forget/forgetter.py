"""`forget`: the one call that erases. This file decides what goes."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace

from hitherto.graph.entities import EntityLookup, meant_by, why_not_one
from hitherto.language.text import names
from hitherto.language.text.segments import Span
from hitherto.learn import rules
from hitherto.learn.forget.erase import Eraser, forgotten, sentences_of
from hitherto.learn.forget.forget_entity import forget_entity
from hitherto.learn.forget.mentions import Naming
from hitherto.learn.forget.queued import QueuedWrites
from hitherto.model.errors import StoreError
from hitherto.model.graph import BOOKKEEPING, Fact, Kind, Node
from hitherto.model.results.upkeep import Candidate, Forgotten
from hitherto.store import Store
from hitherto.store.unit_of_work import Tables

_NOTHING = "Nothing was forgotten."


class Forgetter:
    """A dry run does the very same work and rolls it back, so what it shows is what would go."""

    def __init__(self, store: Store, user: str) -> None:
        self._store = store
        self._user = user

    def subject(self, name: str, *, dry_run: bool) -> Forgotten:
        return self._run(lambda graph, queued: _subject(graph, queued, name), dry_run)

    def id(self, id: str, *, dry_run: bool) -> Forgotten:
        return self._run(lambda graph, queued: _by_id(graph, queued, id.strip()), dry_run)

    def session(self, name: str, *, dry_run: bool) -> Forgotten:
        return self._run(lambda graph, queued: _session(graph, queued, name), dry_run)

    def everything(self, *, dry_run: bool) -> Forgotten:
        return self._run(_everything, dry_run)

    def _run(self, forget: Callable[[Tables, QueuedWrites], Forgotten], dry_run: bool) -> Forgotten:
        queued = QueuedWrites(self._store.location, self._user)
        with self._store.erase(self._user, dry_run=dry_run) as graph:
            result = replace(queued.settle(graph, forget(graph, queued)), dry_run=dry_run)
        notes = [result.note.replace(f" {_NOTHING}", "") if result.sentences else result.note]
        if not dry_run:
            # The erasure is committed, so to raise would be to say that it was not.
            try:
                queued.save()
            except OSError as error:
                notes.append(
                    f"The hooks' outbox still holds some of it ({error.strerror}: {error.filename})."
                )
            try:
                self._store.scrub()
            except StoreError as error:
                notes.append(
                    f"Erased text may still be on the disk until the next `forget` clears it. {error}"
                )
        return replace(result, note=" ".join(notes).strip())


def _subject(graph: Tables, queued: QueuedWrites, name: str) -> Forgotten:
    found = meant_by(EntityLookup(graph), name)
    if len(found) == 1:
        return forget_entity(graph, queued, found[0], asked_as=[name])
    if not (found or names.means_self(name)):  # All that was said of it may still be on its way.
        queued.cut_name(Naming([name]))
    candidates = [Candidate(entity.id, Kind.ENTITY.value, entity.name) for entity in found]
    return Forgotten(candidates=candidates, note=f"{why_not_one(name, found)} {_NOTHING}")


def _by_id(graph: Tables, queued: QueuedWrites, id: str) -> Forgotten:
    if entity := EntityLookup(graph).get([id]).get(id):
        return forget_entity(graph, queued, entity)
    if node := graph.nodes.get([id]).get(id):
        if node.kind is Kind.RULE:
            return _wherever_said(queued, _rule(graph, node))
        return (
            _session(graph, queued, node.session or "")
            if node.kind is Kind.SESSION
            else _memories(graph, [id])
        )
    if (versions := graph.scans.versions([id])) and versions[0].triple.relation not in BOOKKEEPING:
        return _wherever_said(queued, _fact(graph, versions))
    return Forgotten(note=f"No memory, fact or entity has the id {id!r:.80}. {_NOTHING}")


def _wherever_said(queued: QueuedWrites, result: Forgotten) -> Forgotten:
    queued.cut_sentences(result.sentences)
    return result


def _session(graph: Tables, queued: QueuedWrites, name: str) -> Forgotten:
    queued.drop_session(name)
    if ids := graph.erasure_search.in_session(name):
        return _memories(graph, ids)
    return Forgotten(note=f"No session is called {name!r:.80}. {_NOTHING}")


def _memories(graph: Tables, ids: Collection[str]) -> Forgotten:
    eraser = Eraser(graph)
    eraser.memories(ids)
    return eraser.finish()


def _rule(graph: Tables, rule: Node) -> Forgotten:
    """A rule goes with every sentence that laid it down, or an earlier telling would stand in its place."""
    eraser, told = Eraser(graph), rules.tellings(graph, rule)
    for message in graph.nodes.get({each.parent for each in told if each.parent}).values():
        wordings = (re.escape(each.text or "") for each in told if each.parent == message.id)
        said = (found for wording in wordings for found in re.finditer(wording, message.text or ""))
        eraser.sentences(message, [each.span() for each in said])
    if added := [each.id for each in told if not each.parent]:
        eraser.memories(added)
    return eraser.finish()


def _fact(graph: Tables, versions: list[Fact]) -> Forgotten:
    """A fact goes with the sentences that state it, or a search would bring it straight back."""
    fact = versions[-1]
    sources = graph.sources.behind(fact)
    eraser = Eraser(graph)
    eraser.keep_endings(sources)
    eraser.sources(sources)
    eraser.facts(versions)
    spans: defaultdict[str, list[Span]] = defaultdict(list)
    for source in sources:
        if source.message and source.span:
            spans[source.message].append(source.span)
    for node in graph.nodes.get(spans).values():
        eraser.sentences(node, spans[node.id])
    return eraser.finish()


def _everything(graph: Tables, queued: QueuedWrites) -> Forgotten:
    queued.drop_all()
    versions = graph.scans.all_versions()
    facts = {fact.id: fact for fact in versions if fact.triple.relation not in BOOKKEEPING}.values()
    memories = [node for node in graph.erasure_search.texts() if node.text is not None and not node.parent]
    report = forgotten(
        [entity.name for entity in graph.names.entities(graph.scans.ids(Kind.ENTITY)).values()],
        facts,
        EntityLookup(graph).statements(facts),
        [sentence for node in memories for sentence in sentences_of(node)],
        len(memories),
    )
    graph.erasure.everything()
    return report
