"""Answer a question from text: gather evidence, skim it, search again, read, and decide."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from hitherto.language.reader.inputs import Excerpt
from hitherto.language.reader.network import Network
from hitherto.model.time import View
from hitherto.recall.answer.decision import Option, decide
from hitherto.recall.answer.evidence import Evidence, evidence_in, packed
from hitherto.recall.answer.proof import Proof
from hitherto.recall.answer.reading import Read, Skim, read, skim
from hitherto.recall.search.arrays import top
from hitherto.recall.search.hits import Ranked
from hitherto.recall.search.index import Index
from hitherto.recall.search.long_passages import term_weights
from hitherto.recall.search.recency import successors
from hitherto.recall.search.second_search import linked
from hitherto.store.unit_of_work import Tables

_FIRST_BUDGET, _SECOND_BUDGET = 250, 160
"""In tokens. The reader's time is in proportion to them."""
_MOST_PASSAGES = 20
_MOST_REPLACED = 3
_SEED, _KEPT, _NEWS, _EVIDENCE = 0.3, 0.08, 0.15, 0.5
"""How likely to be evidence a passage must be: to lead the second search, to be skimmed again beside what
that finds, to be worth a second reading, and to be shown as support."""
_SURE = 0.9


@dataclass(frozen=True, slots=True)
class Answerer:
    """It holds a snapshot only while it gathers, so that no other call waits for the reader."""

    network: Network
    snapshot: Callable[[], AbstractContextManager[tuple[Tables, Index]]]
    question: str
    view: View
    ranked: Ranked
    path: Proof
    """What the graph answers, if anything. The reader must bear it out."""

    def answer(self) -> tuple[Proof, dict[int, float]]:
        """Also, for each passage that was read, by seq, the probability that it is evidence."""
        found = self.read()
        chosen = decide(found, self.path)
        return self._proof(chosen, found) if chosen else Proof(), found.relevance

    def read(self) -> Read:
        if not (evidence := self._first_evidence()):
            return Read()
        first = self._skim(evidence)
        found = read(self.network, first, self._required)
        if self._is_settled(found) or not (more := self._second_evidence(first, found)):
            return found
        kept = [each for each in first.evidence if self._is_kept(each, found)]
        second = self._skim([*kept, *more])
        if any(second.relevance[each.passage.seq] > _NEWS for each in more):
            again = read(self.network, second, self._required)
            return replace(again, relevance=found.relevance | again.relevance)
        return replace(found, relevance=second.relevance | found.relevance)

    @property
    def _required(self) -> list[int]:
        return [each.seq for each in self.path.passages]

    def _first_evidence(self) -> list[Evidence]:
        rows = top(self.ranked.ranking.scores, self.ranked.allowed, _MOST_PASSAGES)
        seqs = self.ranked.columns.seq[rows].tolist()
        with self.snapshot() as (graph, index):
            replaced = successors(graph, graph.passages.get(seqs[:_MOST_REPLACED]), self.view)
            later = [
                each.seq for found in replaced.values() for each in found if self.ranked.is_allowed(each)
            ]
            seqs[_MOST_REPLACED:_MOST_REPLACED] = later
            evidence = evidence_in(graph, seqs, self.question, self.view, self.path.passages)
            weights = term_weights(index, self.ranked.query)
        return packed(evidence, _FIRST_BUDGET, weights, self.network.length)

    def _second_evidence(self, first: Skim, found: Read) -> list[Evidence]:
        seeds = [each.passage for each in first.evidence if found.relevance[each.passage.seq] > _SEED]
        with self.snapshot() as (graph, index):
            seqs = linked(graph, index, self.ranked, seeds, found.relevance.keys(), _MOST_PASSAGES)
            evidence = evidence_in(graph, seqs, self.question, self.view)
            weights = term_weights(index, self.ranked.query)
        return packed(evidence, _SECOND_BUDGET, weights, self.network.length)

    def _skim(self, evidence: Sequence[Evidence]) -> Skim:
        return skim(self.network, Excerpt(self.question, self.view.local_moment), evidence)

    def _is_kept(self, evidence: Evidence, found: Read) -> bool:
        return found.relevance[evidence.passage.seq] > _KEPT or evidence.passage.seq in self._required

    def _is_settled(self, found: Read) -> bool:
        """A list or a total is never settled, since nothing that was read can show it to be complete."""
        chosen = decide(found, self.path)
        return bool(chosen and chosen.confidence > _SURE and not found.gathers)

    def _proof(self, chosen: Option, found: Read) -> Proof:
        confidence = min(round(chosen.confidence, 2), 0.99)  # Only a given fact is certain.
        if chosen.candidate is None:
            return replace(self.path, confidence=confidence)
        quoted, working = chosen.candidate.quoted, chosen.candidate.worked.working
        likeliest = max(found.telling, key=found.relevance.__getitem__)
        seqs = {*quoted, *(seq for seq in found.telling if found.relevance[seq] > _EVIDENCE)} or {likeliest}
        passages = [each.passage for each in found.evidence if each.passage.seq in seqs]
        support = [
            sentence for each in passages for sentence in quoted.get(each.seq, [found.telling[each.seq]])
        ]
        return Proof(
            "text",
            list(chosen.values),
            [working] if working else [],
            [],
            list(dict.fromkeys(support)),
            passages,
            confidence,
        )
