"""Forget an entity: it, its facts, and every sentence that names it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hitherto.graph.entities import EntityLookup
from hitherto.language.extraction import given
from hitherto.language.text import names
from hitherto.language.text.segments import Span
from hitherto.learn.forget.erase import Eraser
from hitherto.learn.forget.mentions import is_named_after, naming, short_forms
from hitherto.learn.forget.queued import QueuedWrites
from hitherto.learn.forget.redact import Redaction, without
from hitherto.learn.pending import PendingJob
from hitherto.model.graph import ALIAS, BOOKKEEPING, NAME, Entity, Fact, Kind, Literal, Node, Source, Triple
from hitherto.model.results.reasoning import PROSE
from hitherto.model.results.upkeep import Candidate, Forgotten
from hitherto.store.unit_of_work import Tables

_MOST_CANDIDATES = 20
_AROUND = 100


def forget_entity(
    graph: Tables, queued: QueuedWrites, entity: Entity, asked_as: Collection[str] = ()
) -> Forgotten:
    """A short form that the caller asked by counts as one of the entity's whole names."""
    worded = graph.erasure_search.worded_facts()
    target = _Target(graph, entity, asked_as, worded)
    eraser = Eraser(graph)

    sources = graph.scans.all_sources()
    own = [source for source in sources if target.is_in(source.triple)]
    eraser.keep_endings(own)
    eraser.sources(own)
    eraser.facts([fact for fact in graph.scans.versions_touching(target.ids) if _is_stated(fact)])
    eraser.facts([fact for fact in worded if _is_stated(fact) and target.is_in(fact.triple)])
    _clean_properties(graph, target, worded, sources)
    _clean_pending(graph, target)
    queued.cut_name(target.naming)
    doubtful = _clean_texts(graph, eraser, target, own)

    note = (
        "The candidates have a like name but may mean something else, so they were kept." if doubtful else ""
    )
    report = eraser.finish(target.ids)
    return replace(report, removed_entity=entity.name, candidates=doubtful[:_MOST_CANDIDATES], note=note)


class _Target:
    """An entity with its duplicates and the things that are named after it, and how to know them."""

    def __init__(
        self, graph: Tables, entity: Entity, asked_as: Collection[str], worded: Iterable[Fact]
    ) -> None:
        self._lookup = lookup = EntityLookup(graph)
        called = _names_by_entity(worded)
        own = {name for id in lookup.with_duplicates([entity.id]) for name in called[id]}
        short = {form for name in own for form in short_forms(name, entity)}
        own |= {form for form in short if any(names.same(form, asked) for asked in asked_as)}
        own = {name for name in own if not names.means_self(name)}
        # A name with accents finds itself without them. One without would find any other accents too.
        own = {name for name in own if not any(names.adds_accents(other, name) for other in own)}
        others = [
            name for id, theirs in called.items() if lookup.survivor(id) != entity.id for name in theirs
        ]
        apart = naming(entity, own, others)
        alike = [id for id, theirs in called.items() if any(apart.written(a, b) for a in own for b in theirs)]
        named_after = [
            id
            for id, other in graph.names.entities(alike).items()
            if lookup.survivor(id) == id and any(is_named_after(other, name) for name in own)
        ]
        self.ids = dict.fromkeys(lookup.with_duplicates([entity.id, *named_after]))
        others = [name for id, theirs in called.items() if id not in self.ids for name in theirs]
        self.naming = naming(entity, own, others)
        self._speakers: dict[str, bool] = {}

    def is_in(self, triple: Triple) -> bool:
        in_value = isinstance(triple.object, Literal) and self.naming.is_in(triple.object.text)
        return in_value or any(node in self.ids for node in triple.nodes)

    def spoke(self, node: Node) -> bool:
        if node.speaker and node.speaker not in self._speakers:
            meant = self._lookup.find(node.speaker)
            only = bool(meant) and all(entity.id in self.ids for entity in meant)
            self._speakers[node.speaker] = only or self.naming.is_in(node.speaker)
        return self._speakers.get(node.speaker or "", False)


def _is_stated(fact: Fact) -> bool:
    return fact.triple.relation not in BOOKKEEPING


def _names_by_entity(worded: Iterable[Fact]) -> defaultdict[str, set[str]]:
    """Every name and alias that each entity has ever had."""
    called = defaultdict(set)
    for triple in (fact.triple for fact in worded):
        if triple.relation in (NAME, ALIAS) and isinstance(triple.object, Literal):
            called[triple.subject].add(triple.object.text)
    return called


def _clean_properties(
    graph: Tables, target: _Target, facts: Iterable[Fact], sources: Iterable[Source]
) -> None:
    for fact in filter(_is_stated, facts):
        if (kept := without(fact.properties, target.naming.is_in)) != fact.properties:
            graph.erasure.put_properties(fact, kept)
    for source in sources:
        kept = without(source.properties, target.naming.is_in)
        if kept != source.properties and not target.is_in(source.triple):
            graph.erasure.put_source(replace(source, properties=kept))


def _clean_pending(graph: Tables, target: _Target) -> None:
    """Given facts wait with their message until they are learned, and would bring the entity back."""
    for node, dumped in graph.erasure_search.pending().items():
        work = PendingJob.load(dumped)
        kept = tuple(
            replace(fact, properties=without(fact.properties, target.naming.is_in))
            for fact in work.facts
            if not target.naming.is_in(given.as_text([fact]))
        )
        marks = work.provenance
        marks = replace(
            marks,
            node=without(marks.node, target.naming.is_in),
            edge=without(marks.edge, target.naming.is_in),
        )
        if (cleaned := replace(work, facts=kept, provenance=marks)) != work:
            graph.pending.take(node)
            graph.pending.add(node, cleaned.dump(), graph.transaction.at)


def _clean_texts(graph: Tables, eraser: Eraser, target: _Target, own: Iterable[Source]) -> list[Candidate]:
    """Returns the memories that are left with something like the name in them."""
    stating: defaultdict[str | None, list[Span]] = defaultdict(list)
    for source in own:
        stating[source.message] += [source.span] if source.span else []
    mentioning = graph.mentions.naming(target.ids) | stating.keys()
    doubtful = []
    for node in graph.erasure_search.texts():
        if node.kind is Kind.RULE and node.parent:  # Its words go, if they must, with its message's.
            if target.spoke(node):
                eraser.memories([node.id])
            continue
        mentioned = node.id in mentioning
        named = target.naming.spans(node.text or "", mentioned=mentioned)
        cleaned = replace(
            node,
            speaker=None if target.spoke(node) else node.speaker,
            metadata=without(
                _prose_cut(node, target, mentioned), partial(target.naming.is_in, mentioned=mentioned)
            ),
        )
        if cleaned.speaker != node.speaker:
            graph.pending.take(node.id)  # Read now, its "I" would be taken for the user.
        if spans := named + _without_a_name(stating.get(node.id, []), named):
            cleaned = eraser.sentences(cleaned, spans)
        elif cleaned != node:
            eraser.rewrite(cleaned)
        if cleaned.text and (found := target.naming.perhaps(cleaned.text)):
            doubtful.append(Candidate(node.id, node.kind.value, _excerpt(cleaned.text, found[0])))
    return doubtful


def _prose_cut(node: Node, target: _Target, mentioned: bool) -> dict[str, Any]:
    """A trace's fields lose the same sentences as the text that repeats them, rather than all their words."""
    fields = dict(node.metadata)
    for name in fields.keys() & PROSE.get(node.kind, ()):
        if spans := target.naming.spans(fields[name], mentioned=mentioned):
            fields[name] = Redaction(fields[name], spans).text
    return fields


def _without_a_name(stating: Sequence[Span], named: Collection[Span]) -> list[Span]:
    """A source like "She lives in Graz" goes whole. In one that has the name, that shows what to cut."""
    return [(start, end) for start, end in stating if not any(start <= at < end for at, _ in named)]


def _excerpt(text: str, span: Span) -> str:
    return text[max(span[0] - _AROUND, 0) : span[1] + _AROUND]
