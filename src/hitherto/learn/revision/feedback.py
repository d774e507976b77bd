"""`feedback`: how far a fact or a memory is to be trusted. `known_at` still shows the old figure."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from hitherto.graph.entities import EntityLookup
from hitherto.learn.revision.revise import rework
from hitherto.model.errors import InputError, NotFoundError
from hitherto.model.graph import BOOKKEEPING, CONFIDENCE, Fact, Kind, Source, Triple, new_id
from hitherto.model.literals import literal
from hitherto.model.results.knowledge import Feedback
from hitherto.store.unit_of_work import Tables

ORIGIN = "feedback"
_RANKED = (Kind.MESSAGE, Kind.PREFERENCE, Kind.TRACE)


def feedback(graph: Tables, id: str, confidence: float) -> Feedback:
    """On a fact, it bears on the memories that state it. On a memory, on the facts that it states."""
    if node := graph.nodes.get([id]).get(id):
        if node.kind not in _RANKED:
            raise InputError(
                f"Feedback is for a fact, message, preference or trace, and {id} is of the kind {node.kind}."
            )
        sources, memories = graph.sources.within([id]), [id]
        facts = {source.fact for source in sources if source.fact}
    else:
        fact = _fact(graph, id)
        sources, facts = graph.sources.behind(fact), {id}
        memories = list(dict.fromkeys(source.message for source in sources if source.message))
        if not sources and fact.confidence != confidence:
            graph.facts.retract(id)
            graph.facts.add(replace(fact, confidence=confidence))
    _weigh(graph, sources, confidence)
    _rate(graph, memories, confidence)
    return Feedback(id, confidence, EntityLookup(graph).statements(graph.facts.get(facts)), memories)


def _fact(graph: Tables, id: str) -> Fact:
    if (found := graph.facts.get([id])) and found[0].triple.relation not in BOOKKEEPING:
        return found[0]
    raise NotFoundError(f"No believed fact and no memory has the id {id!r:.80}.")


def _weigh(graph: Tables, sources: Sequence[Source], confidence: float) -> None:
    """A learned fact is as sure as its surest source, so it is the sources that must change."""
    for source in sources:
        graph.erasure.put_source(replace(source, confidence=confidence))
    rework(graph, {source.triple for source in sources})


def _rate(graph: Tables, memories: Iterable[str], confidence: float) -> None:
    for id in memories:
        for earlier in graph.facts.leaving([id], [CONFIDENCE]):
            graph.facts.retract(earlier.id)
        graph.facts.add(Fact(new_id(), Triple(id, CONFIDENCE, literal(confidence)), ORIGIN))
