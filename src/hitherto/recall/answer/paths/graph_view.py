"""A cached, read-only view of the graph for one question, with the texts behind its facts."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache

from hitherto.graph.entities import EntityLookup
from hitherto.language.extraction.pipeline import IN_CHAT
from hitherto.language.lexicon.paraphrase import paraphrases
from hitherto.language.lexicon.phrases import spaced
from hitherto.language.lexicon.relations import Lexicon
from hitherto.language.lexicon.similarity import mentions
from hitherto.language.text import names
from hitherto.model.graph import SELF, Entity, Fact, Literal, Node, Source, Stance
from hitherto.model.time import View
from hitherto.store.unit_of_work import Tables

End = Entity | Literal
Finder = Callable[[str], list[str]]
"""Gives the ids of the messages that best match some keywords."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """A thing that fits a description, and the facts that show it."""

    end: End
    proof: tuple[Fact, ...] = ()
    score: float = 1.0

    @property
    def name(self) -> str:
        return self.end.text if isinstance(self.end, Literal) else self.end.name

    @property
    def fact(self) -> Fact:
        return self.proof[-1]

    @property
    def is_common(self) -> bool:
        """Whether it goes by a plain noun, rather than a name or a value."""
        return isinstance(self.end, Entity) and self.end.common

    @property
    def is_from_chat(self) -> bool:
        return bool(self.proof) and self.fact.origin == IN_CHAT


class GraphView:
    def __init__(self, graph: Tables, view: View, lexicon: Lexicon, finder: Finder | None = None) -> None:
        self.graph, self.view, self.lexicon = graph, view, lexicon
        self._finder = finder
        self.moment = view.local_moment
        self.lookup = EntityLookup(graph, view.known_at)
        self.paraphrases = paraphrases(lexicon)
        self._sources: dict[str, list[Source]] = {}
        self._texts: dict[str, str] = {}
        self._edges = cache(self._read_edges)

    def ids(self, found: Sequence[Candidate]) -> dict[str, Candidate]:
        """Each id that facts about these things may be stored under."""
        return {
            id: each
            for each in reversed(found)
            if isinstance(each.end, Entity)
            for id in self.lookup.with_duplicates([each.end.id])
        }

    def step(
        self, known: Sequence[Candidate], relations: Collection[str] | None, *, outgoing: bool
    ) -> list[Candidate]:
        """Follow facts one step from the known things, whatever their time and polarity."""
        ids = self.ids(known)
        edges = self._edges(tuple(ids), None if relations is None else tuple(relations), outgoing)
        return [Candidate(end, (*ids[near].proof, fact), ids[near].score) for near, fact, end in edges]

    def _read_edges(
        self, ids: tuple[str, ...], relations: tuple[str, ...] | None, outgoing: bool
    ) -> list[tuple[str, Fact, End]]:
        """Each reading of a question comes back to the same entities, so this is kept."""
        read = self.graph.facts.leaving if outgoing else self.graph.facts.reaching
        # A fact that has no confidence at all has been called wrong, and proves nothing.
        facts = [fact for fact in read(ids, relations, self.view.known_at) if fact.confidence]
        ends = [
            (f.triple.subject, f.triple.object) if outgoing else (f.triple.object, f.triple.subject)
            for f in facts
        ]
        entities = self.lookup.get({far for _, far in ends if isinstance(far, str)})
        return [
            (near, fact, end)
            for fact, (near, far) in zip(facts, ends, strict=True)
            if isinstance(near, str) and (end := far if isinstance(far, Literal) else entities.get(far))
        ]

    def belongings(self, owner: Candidate) -> list[Candidate]:
        """The nameless things that go by the owner's name: "Neil's studio", "the Whitlock mediation"."""
        sharing = self.lookup.sharing_a_word(names.words(owner.name)[:1])
        return [Candidate(each, owner.proof) for each in sharing if each.common and each != owner.end]

    def owners(self, belongings: Sequence[Candidate]) -> list[Entity]:
        """The Neil of "Neil's studio"."""
        whose = [each.name.rpartition("'s ")[0] for each in belongings]
        return [entity for name in whose if name for entity in self.lookup.called(name)]

    def messages(self, words: Sequence[str]) -> list[Node]:
        return list(self.graph.nodes.get(self._finder(" ".join(words)) if self._finder else []).values())

    def near_words(self, words: Sequence[str]) -> list[Candidate]:
        """The user, and the nameless things in the facts of those messages that have these words."""
        messages = [message.id for message in self.messages(words)]
        ids = [id for source in self.graph.sources.within(messages) for id in source.triple.nodes]
        return [
            Candidate(each)
            for each in self.lookup.get([*ids, SELF]).values()
            if each.common or each.id == SELF
        ]

    def is_mostly_chat(self, known: Sequence[Candidate]) -> bool:
        """Whether most that is known of these was picked out of chat, so that loose matches would abound."""
        facts = self.step(known, None, outgoing=True)
        return sum(each.is_from_chat for each in facts) > max(len(facts) / 2, _A_FEW)

    def is_explained(self, fact: Fact, word: str) -> bool:
        """Whether another fact from the same sentence has this word in its relation."""
        own = {(each.message, each.span) for each in self.sources([fact])[fact.id]}
        beside = self.graph.sources.within({message for message, _ in own if message})
        return any(
            (each.message, each.span) in own and mentions(spaced(each.triple.relation), word)
            for each in beside
        )

    def holds(self, fact: Fact) -> bool:
        return not fact.negated and fact.holds_at(self.moment)

    def sources(self, facts: Collection[Fact]) -> dict[str, list[Source]]:
        """What was said of each fact, as far as was known in this view."""
        missing = {fact.id: fact for fact in facts if fact.id not in self._sources}
        self._sources.update({id: [] for id in missing})
        known_at = self.view.known_at
        for source in self.graph.sources.about(fact.triple for fact in missing.values()):
            if source.fact in missing and not (
                known_at and source.recorded_at and source.recorded_at > known_at
            ):
                self._sources[source.fact].append(source)
        return {fact.id: self._sources[fact.id] for fact in facts}

    def said(self, facts: Collection[Fact], *, whole: bool = False) -> dict[str, str]:
        """The sentences that assert each fact or, if `whole`, what stands around them too."""
        sources = self.sources(facts)
        messages = {each.message for listed in sources.values() for each in listed if each.message}
        nodes = self.graph.nodes.get(messages - self._texts.keys())
        self._texts.update({id: node.text or "" for id, node in nodes.items()})
        reach = _AROUND if whole else 0
        return {
            id: " ".join(
                self._texts.get(each.message, "")[max(each.span[0] - reach, 0) : each.span[1] + reach]
                for each in listed[-_MOST_SOURCES:]
                if each.message and each.span and (each.stance is not Stance.ENDED or len(listed) == 1)
            )
            for id, listed in sources.items()
        }


_A_FEW = 8
_AROUND = 120
_MOST_SOURCES = 5
