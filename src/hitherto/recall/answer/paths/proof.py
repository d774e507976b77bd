"""The proof of an answer by a path of facts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hitherto.graph.entities import EntityLookup
from hitherto.graph.ontology import lexicon_of
from hitherto.model.graph import MERGED, SAME_AS, Fact, Source, Stance
from hitherto.model.passages import Passage
from hitherto.model.time import View
from hitherto.recall.answer.proof import Proof
from hitherto.store.unit_of_work import Tables

if TYPE_CHECKING:
    from hitherto.recall.answer.paths.graph_view import Finder


def prove(graph: Tables, question: str, view: View, finder: Finder | None = None) -> Proof:
    # Imported late, to keep the session-start hook fast.
    from hitherto.recall.answer.paths.answer import answer

    found = answer(graph, question, view, lexicon_of(graph), finder)
    if found is None:
        return Proof()
    facts = EntityLookup(graph, view.known_at).statements(found.facts)
    is_trusted = (
        found.is_profile
        or not _read_from_text(graph, found.facts, found.sources)
        or _rests_on_a_merge(graph, found.facts)
    )
    return Proof(
        "graph",
        found.values,
        [str(fact) for fact in facts],
        facts,
        _sentences(graph, found.sources),
        passages_of(graph, found.sources),
        min((fact.confidence for fact in facts), default=1.0) if is_trusted else None,
        found.is_loose,
    )


def _read_from_text(graph: Tables, facts: Sequence[Fact], telling: Sequence[Source]) -> bool:
    """Whether a fact, or its ending, rests on an extractor's word alone."""
    stated = graph.sources.about(fact.triple for fact in facts)
    vouched = {(each.fact, each.stance is Stance.ENDED) for each in stated if not each.is_extracted}
    return any(
        each.is_extracted and (each.fact, each.stance is Stance.ENDED) not in vouched for each in telling
    )


def _rests_on_a_merge(graph: Tables, facts: Sequence[Fact]) -> bool:
    """No sentence says that two names are one if a caller merged them, so the reader couldn't follow."""
    ends = EntityLookup(graph).with_duplicates(node for fact in facts for node in fact.triple.nodes)
    return any(each.origin == MERGED for each in graph.facts.leaving(ends, [SAME_AS]))


def _sentences(graph: Tables, sources: Sequence[Source]) -> list[str]:
    messages = graph.nodes.get({source.message for source in sources if source.message})
    texts: dict[str | None, str] = {id: message.text or "" for id, message in messages.items()}
    sentences = (texts.get(source.message, "")[slice(*source.span)] for source in sources if source.span)
    return [sentence for sentence in dict.fromkeys(sentences) if sentence]


def passages_of(graph: Tables, sources: Sequence[Source]) -> list[Passage]:
    """For each message, in order, the passage with the first of its sentences that is among the sources."""
    starts: dict[str, int] = {}
    for source in sources:
        if source.message and source.span:
            starts.setdefault(source.message, source.span[0])
    holding = {
        each.node: each for each in reversed(graph.passages.of(starts)) if starts[each.node] < each.end
    }
    return [holding[message] for message in starts if message in holding]
