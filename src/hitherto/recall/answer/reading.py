"""Read the evidence, look again if that may help, and work out each answer that the reader allows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from hitherto.language.reader.decoding import Decoder, Reading, softmax
from hitherto.language.reader.inputs import QUESTION, Excerpt
from hitherto.language.reader.labels import Intent
from hitherto.language.reader.network import Network, Skimmed, by_excerpt
from hitherto.language.reader.working import Worked, work_out
from hitherto.recall.answer.evidence import Evidence

_FEWEST_READ, _MOST_READ = 3, 9
_WORTH_READING = 0.06


@dataclass(frozen=True, slots=True)
class Skim:
    """What the lower half of the network made of some evidence, which is in the order of time."""

    question: Excerpt
    evidence: Sequence[Evidence]
    skimmed: Skimmed

    @property
    def relevance(self) -> dict[int, float]:
        return {self.evidence[at].passage.seq: each for at, each in self.skimmed.relevance.items()}


@dataclass(frozen=True, slots=True)
class Candidate:
    reading: Reading
    worked: Worked
    quoted: dict[int, list[str]]
    """The sentences that hold its quotes, by their passage's seq."""


@dataclass(frozen=True, slots=True)
class Read:
    question: str = ""
    evidence: Sequence[Evidence] = ()
    """What was read closely, in the order of time."""
    relevance: dict[int, float] = field(default_factory=dict)
    """For each passage that was at least skimmed, by seq, the probability that it is evidence."""
    telling: dict[int, str] = field(default_factory=dict)
    """For each that was read closely, the sentence that mattered most."""
    candidates: Sequence[Candidate] = ()
    intents: dict[Intent, float] = field(default_factory=dict)

    @property
    def gathers(self) -> bool:
        """Whether the answer is made of however many members there are."""
        return sum(self.intents[each] for each in (Intent.LIST, Intent.COUNT, Intent.SUM)) > 0.5


def skim(network: Network, question: Excerpt, evidence: Sequence[Evidence]) -> Skim:
    ordered = sorted(evidence, key=lambda each: (each.node.at, each.passage.seq))
    return Skim(question, ordered, network.skim(question, [each.excerpt for each in ordered]))


def read(network: Network, skim: Skim, required: Sequence[int] = ()) -> Read:
    """Read closely what the skim favoured, and the passages whose seqs are `required`."""
    evidence, relevance = skim.evidence, skim.skimmed.relevance
    ranked = sorted(relevance, key=lambda at: -relevance[at])[:_MOST_READ]
    chosen = {at for rank, at in enumerate(ranked) if rank < _FEWEST_READ or relevance[at] > _WORTH_READING}
    chosen |= {at for at, each in enumerate(evidence) if each.passage.seq in required}
    tokens, heads = network.read(skim.skimmed, sorted(chosen))
    excerpts = [each.excerpt for each in evidence]
    candidates = [
        Candidate(reading, worked, _quoted(reading, evidence))
        for reading in Decoder(heads, tokens, skim.question, excerpts).readings()
        if (worked := work_out(reading, skim.question, excerpts))
    ]
    telling = {}
    for at in chosen:
        own = (tokens.owners == at) & (tokens.spans[:, 1] > 0)
        start, end = tokens.spans[own][heads.evidence[own].argmax()].tolist()
        telling[evidence[at].passage.seq] = evidence[at].sentences_at((start, end))[-1]
    closely = {evidence[at].passage.seq: each for at, each in by_excerpt(heads.evidence, tokens).items()}
    intents = dict(zip(Intent, softmax(heads.intent).tolist(), strict=True))
    return Read(
        skim.question.text,
        [evidence[at] for at in sorted(chosen)],
        skim.relevance | closely,
        telling,
        candidates,
        intents,
    )


def _quoted(reading: Reading, evidence: Sequence[Evidence]) -> dict[int, list[str]]:
    quoted: dict[int, list[str]] = {}
    for quote in (*reading.quotes, *(each.key for each in reading.quotes if each.key)):
        if quote.owner != QUESTION:
            source = evidence[quote.owner]
            quoted.setdefault(source.passage.seq, []).extend(source.sentences_at(quote.span))
    return quoted
