"""Erase sources, facts, sentences and nodes, and leave what remains consistent.

`forget` decides what goes. Each step here follows one kind of thing to all that depended on it.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from hitherto.graph.entities import EntityLookup
from hitherto.language.text.segments import Span, sentences
from hitherto.learn import indexing, rules
from hitherto.learn.forget.erase_names import erase_unsaid_names
from hitherto.learn.forget.mentions import short_forms, written
from hitherto.learn.forget.redact import Redaction
from hitherto.learn.remember import embed_later
from hitherto.learn.revision.revise import rework
from hitherto.model.graph import BOOKKEEPING, Fact, Kind, Node, Sole, Source, Stance, Triple
from hitherto.model.results.core import Statement
from hitherto.model.results.upkeep import Forgotten
from hitherto.store.unit_of_work import Tables

ORIGIN = "forget"
_MORE_THAN_TEXT = (Kind.SESSION, Kind.TRACE, Kind.STEP)
"""These keep their place when all their words are gone, since other nodes hang from them."""


class Eraser:
    """One act of forgetting. Entities go last, in `finish`, as the report needs their names until then."""

    def __init__(self, graph: Tables) -> None:
        self._graph = graph
        self._lookup = EntityLookup(graph)
        self._facts: dict[str, Fact] = {}
        self._sentences: list[str] = []
        self._memories = 0
        self._rules_changed = False
        self._bereft: set[str] = set()
        """Entities that lost a fact or a mention, and may have nothing left."""

    def memories(self, ids: Collection[str]) -> None:
        """Whole nodes, with the facts that only they supported, as if they had never been said."""
        self.sources(self._graph.sources.within(ids))
        self._remove(sorted(self._graph.nodes.get(ids).values(), key=lambda node: (node.at, node.id)))
        erase_unsaid_names(self._graph, self._bereft, self._sentences)

    def keep_endings(self, sources: Iterable[Source]) -> None:
        """Before these sources go, let each fact that they ended keep its end without them.

        With Graz forgotten, we no longer know where someone lives. We do know that it is not Porto.
        """
        listed = list(sources)
        going = {source.fact for source in listed}
        for source in listed:
            for fact in _ended_by(source, self._graph):
                if fact.id not in going:
                    self._graph.erasure.put_source(_ending(fact, source))

    def sources(self, sources: Sequence[Source]) -> None:
        graph = self._graph
        graph.erasure.sources(sources)
        triples = {source.triple for source in sources}
        left = graph.sources.about(triples)
        lost, supported = {source.fact for source in sources}, {source.fact for source in left}
        sourceless = [fact for fact in self._versions_of(triples) if fact.id not in supported]
        self.facts([fact for fact in sourceless if fact.id in lost])
        # One that was folded into a longer fact is no fact to report, but its rows hold the same words.
        believed = {fact.id for fact in sourceless if fact.retracted_at is None}
        graph.erasure.facts({fact.id for fact in sourceless} - believed)
        self._drop_properties(sources, left)
        # A triple with no source left matters only if it had displaced or corrected another.
        swaying = (source for source in sources if source.sole or source.stance is Stance.WRONG)
        rework(graph, dict.fromkeys(source.triple for source in (*left, *swaying)))

    def facts(self, versions: Sequence[Fact]) -> None:
        """Give the versions oldest first, so that each fact is reported as it last stood."""
        self._graph.erasure.facts({fact.id for fact in versions})
        for fact in versions:
            if fact.triple.relation not in BOOKKEEPING:
                self._facts[fact.id] = fact
                self._bereft.update(fact.triple.nodes)

    def sentences(self, node: Node, spans: Collection[Span]) -> Node:
        """Cut the sentences at these spans. The facts that they stated stay, without their source text."""
        graph, redaction = self._graph, Redaction(node.text or "", spans)
        left, sources = replace(node, text=redaction.text or None), graph.sources.within([node.id])
        below = graph.nodes.below([node.id])
        self._remove(
            [each for each in below if each.kind is Kind.RULE and (each.text or "") not in redaction.text]
        )
        if not left.text and not sources and node.kind not in _MORE_THAN_TEXT:
            self._remove([node])
            return left
        for source in sources:
            if source.span and (span := redaction.moved(source.span)) != source.span:
                graph.erasure.put_source(replace(source, span=span))
        self._drop_mentions(node, redaction)
        self._sentences += redaction.removed
        # A node with no text left stays for its sources, so that forgetting its session still finds them.
        self._memories += not left.text and node.kind not in _MORE_THAN_TEXT
        self.rewrite(left)
        return left

    def rewrite(self, node: Node) -> None:
        """Store a node's new text, speaker and metadata, and index it afresh."""
        self._graph.erasure.put_node(node)
        self._graph.passages.remove([node.id])
        if node.text:
            indexing.cut(self._graph, node)
            embed_later(self._graph, node.id)
        else:
            self._graph.pending.take(node.id)

    def finish(self, entities: Iterable[str] = ()) -> Forgotten:
        """Remove these entities and those that nothing speaks of any more, and say what went."""
        graph = self._graph
        if self._rules_changed:
            rules.settle(graph)
        going = list(dict.fromkeys([*entities, *self._orphans()]))
        named = graph.names.entities(going)
        report = forgotten(
            [named[id].name for id in going if id in named],
            self._facts.values(),
            self._lookup.statements(self._facts.values()),
            self._sentences,
            self._memories,
        )
        graph.erasure.facts({fact.id for fact in graph.scans.versions_touching(going)})
        graph.erasure.mentions_of(going)
        graph.erasure.names(going)
        graph.erasure.nodes(going)
        return report

    def _remove(self, nodes: Sequence[Node]) -> None:
        """With all that hangs from them: a message's rules, a trace's steps and their tool calls."""
        if not nodes:
            return
        for node in nodes:
            self._bereft.update(self._graph.mentions.of(node.id))
            self._rules_changed |= node.kind is Kind.RULE
            if not (node.kind is Kind.RULE and node.parent):  # whose words are counted with its message
                self._sentences += sentences_of(node)
            self._memories += not node.parent and node.kind is not Kind.SESSION and node.text is not None
        ids = [node.id for node in nodes]
        self.facts(self._graph.scans.versions_touching(ids))
        self._graph.passages.remove(ids)
        self._graph.erasure.nodes(ids)
        self._remove(self._graph.nodes.below(ids))

    def _versions_of(self, triples: Collection[Triple]) -> list[Fact]:
        subjects, relations = {each.subject for each in triples}, {each.relation for each in triples}
        found = self._graph.scans.versions_leaving(subjects, relations)
        return [fact for fact in found if fact.triple in triples]

    def _drop_properties(self, gone: Iterable[Source], left: Sequence[Source]) -> None:
        """A fact that stays loses, in every version, the details that only the erased sources gave."""
        given = {
            (source.fact, name, repr(value)) for source in left for name, value in source.properties.items()
        }
        for fact in self._graph.scans.versions({each.fact for each in gone if each.fact and each.properties}):
            kept = {
                name: value
                for name, value in fact.properties.items()
                if (fact.id, name, repr(value)) in given
            }
            if kept != fact.properties:
                self._graph.erasure.put_properties(fact, kept)

    def _drop_mentions(self, node: Node, redaction: Redaction) -> None:
        left = f"{node.speaker or ''}\n{redaction.text}"
        sources = self._graph.sources.within([node.id])
        still_stated = {id for source in sources if source.span for id in source.triple.nodes}
        for id, entity in self._graph.names.entities(self._graph.mentions.of(node.id)).items():
            forms = [entity.name, *short_forms(entity.name, entity)]
            if id not in still_stated and not any(written(form, left) for form in forms):
                self._graph.erasure.mention(node.id, id)
                self._bereft.add(id)

    def _orphans(self) -> Iterator[str]:
        for survivor in sorted(self._graph.names.entities(set(map(self._lookup.survivor, self._bereft)))):
            group = self._lookup.with_duplicates([survivor])
            if not any(map(self._graph.erasure_search.is_spoken_of, group)):
                yield from group


def forgotten(
    entities: list[str],
    facts: Collection[Fact],
    statements: list[Statement],
    sentences: list[str],
    memories: int,
) -> Forgotten:
    return Forgotten(
        edges_removed=sum(isinstance(fact.triple.object, str) for fact in facts),
        facts_removed=len(facts),
        memories_removed=memories,
        entities=entities,
        facts=statements,
        sentences=sentences,
    )


def sentences_of(node: Node) -> list[str]:
    text = node.text or ""
    return [text[start:end] for start, end in sentences(text)]


def _ended_by(source: Source, graph: Tables) -> list[Fact]:
    triple = source.triple
    if source.sole is Sole.SUBJECT and isinstance(triple.object, str):
        around = graph.facts.reaching([triple.object], [triple.relation])
    elif source.sole or source.stance is Stance.DENIED:
        around = graph.facts.leaving([triple.subject], [triple.relation])
    else:
        return []
    return [
        fact
        for fact in around
        if fact.valid_until == source.start
        and not fact.negated
        and source.stance is (Stance.DENIED if fact.triple == triple else Stance.HOLDS)
        and _came_before(fact, source, graph)
    ]


def _came_before(fact: Fact, source: Source, graph: Tables) -> bool:
    """Of statements that begin at one moment, each ends only those that were made before it."""
    own = graph.sources.behind(fact)
    order = attrgetter("start", "said_at", "seq")
    return all(order(each) < order(source) for each in own if each.stance is Stance.HOLDS)


def _ending(fact: Fact, source: Source) -> Source:
    """Takes the source's place in time and in order, and nothing of what it said."""
    return Source(
        fact.triple,
        Stance.ENDED,
        source.said_at,
        ORIGIN,
        valid_from=source.start,
        confidence=fact.confidence,
        fact=fact.id,
        seq=source.seq,
        recorded_at=source.recorded_at,
    )
