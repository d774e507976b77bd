"""Rank an outdated memory below the memory that superseded it."""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass

from hitherto.graph.ontology import ontology_of
from hitherto.language.text.segments import Span
from hitherto.language.text.terms import hashed, terms
from hitherto.model.graph import Fact, Source, Stance
from hitherto.model.passages import Passage
from hitherto.model.time import View
from hitherto.recall.answer.paths.proof import passages_of
from hitherto.store.unit_of_work import Tables

_PENALTY = 3
_MOST_SUCCESSORS = 5
_SHORT_ASIDE = 80
"""Characters. With no more than this beside it, a sentence is what its passage is about."""


@dataclass(frozen=True, slots=True)
class Hit:
    passage: Passage
    score: float
    outdated: bool = False


def prefer_current(
    graph: Tables,
    found: Mapping[int, float],
    asked: Set[int],
    view: View,
    is_allowed: Callable[[Passage], bool],
) -> list[Hit]:
    """The passages that were found, best first.

    "I moved to Graz" shares no word with "Where do I live?", so it takes the score of "I live in Porto".
    """
    scores = {passage: found[passage.seq] for passage in graph.passages.get(found)}
    stale = overtaken(graph, scores, view)
    beside_the_point = _beside_the_point(graph, stale, asked)
    lifted: dict[Passage, float] = {}
    for passage in sorted(stale.keys() - beside_the_point, key=lambda each: (-scores[each], each.seq))[
        :_MOST_SUCCESSORS
    ]:
        for successor in filter(is_allowed, passages_of(graph, _last_word(graph, stale[passage], view))):
            lifted.setdefault(successor, max(scores[passage], scores.get(successor, scores[passage])))
    stale |= overtaken(graph, lifted.keys() - scores.keys(), view)
    misleading = stale.keys() - beside_the_point
    hits = [
        Hit(passage, score - _PENALTY * (passage in misleading), passage in stale)
        for passage, score in (scores | lifted).items()
    ]
    return sorted(hits, key=lambda hit: (hit.score, hit.passage.seq), reverse=True)


def _beside_the_point(graph: Tables, stale: Mapping[Passage, Source], asked: Set[int]) -> set[Passage]:
    """The long passages that were found for something other than the one sentence that is out of date."""
    spans = {
        passage: source.span
        for passage, source in stale.items()
        if source.span and passage.end - passage.start > source.span[1] - source.span[0] + _SHORT_ASIDE
    }
    nodes = graph.nodes.get({passage.node for passage in spans})
    return {
        passage
        for passage, span in spans.items()
        if 2 * len(asked & set(hashed(terms((nodes[passage.node].text or "")[slice(*span)])))) < len(asked)
    }


def overtaken(graph: Tables, passages: Iterable[Passage], view: View) -> dict[Passage, Source]:
    """The passages that asserted a fact which has since ended or been retracted, each with that assertion."""
    by_node: dict[str | None, Passage] = {passage.node: passage for passage in passages}
    sources = [
        source
        for source in graph.sources.within([passage.node for passage in by_node.values()])
        if _asserts(source, view) and _is_in(source, by_node[source.message])
    ]
    believed = graph.facts.get({source.fact for source in sources if source.fact}, view.known_at)
    facts: dict[str | None, Fact] = {fact.id: fact for fact in believed}
    return {by_node[each.message]: each for each in sources if _is_over(facts.get(each.fact), view)}


def successors(graph: Tables, passages: Iterable[Passage], view: View) -> dict[Passage, list[Passage]]:
    """For each passage that is out of date, where the graph says that it was superseded."""
    stale = overtaken(graph, passages, view)
    return {passage: passages_of(graph, _last_word(graph, said, view)) for passage, said in stale.items()}


def overruled(graph: Tables, stale: Mapping[Passage, Source], view: View) -> dict[str, list[Span]]:
    """By node, the sentences whose facts ended on a caller's word, which the reader can't see in any text.

    The caller gave a fact that replaced them, or an ontology by which the latest value always wins.
    """
    found: dict[str, list[Span]] = {}
    latest_wins = ontology_of(graph).latest_wins
    for passage, said in stale.items():
        if said.span and (
            latest_wins or not all(each.is_extracted for each in _last_word(graph, said, view))
        ):
            found.setdefault(passage.node, []).append(said.span)
    return found


def _last_word(graph: Tables, said: Source, view: View) -> list[Source]:
    """The latest statement that takes another stance on the triple, or the same stance on a rival."""
    later = [
        source
        for source in (*graph.sources.about([said.triple]), *graph.sources.rivals(said.triple))
        if _is_known(source, view) and source.start <= view.moment and source.message != said.message
        if (source.triple == said.triple) == (source.stance is not said.stance)
    ]
    return sorted(later, key=lambda source: (source.start, source.seq))[-1:]


def _asserts(source: Source, view: View) -> bool:
    # "I lived in Porto until 2020" told of an end that had already come, and is as true as ever.
    history = source.valid_until is not None and source.valid_until <= source.said_at
    stated = source.stance in (Stance.HOLDS, Stance.DENIED) and source.fact is not None
    return stated and not history and _is_known(source, view)


def _is_known(source: Source, view: View) -> bool:
    return not (view.known_at and source.recorded_at and source.recorded_at > view.known_at)


def _is_over(fact: Fact | None, view: View) -> bool:
    return fact is None or fact.ended_by(view.moment)


def _is_in(source: Source, passage: Passage) -> bool:
    return source.span is not None and source.span[0] < passage.end and passage.start < source.span[1]
