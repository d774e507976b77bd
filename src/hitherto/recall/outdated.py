"""Tell the memories that later knowledge has overtaken."""

from collections.abc import Collection

from hitherto.model.graph import Fact, Source, Stance
from hitherto.model.passages import Passage
from hitherto.model.time import View
from hitherto.store.graph import Graph


def outdated(graph: Graph, passages: Collection[Passage], view: View) -> set[int]:
    """The passages that asserted a fact which has since ended or been retracted."""
    sources = [
        each for each in graph.sources.within({each.node for each in passages}) if _asserts(each, view)
    ]
    believed = graph.facts.get({source.fact for source in sources if source.fact}, view.known_at)
    facts: dict[str | None, Fact] = {fact.id: fact for fact in believed}
    overtaken = [source for source in sources if _is_over(facts.get(source.fact), view)]
    return {each.seq for each in passages if any(_is_in(source, each) for source in overtaken)}


def _asserts(source: Source, view: View) -> bool:
    known = not (view.known_at and source.recorded_at and source.recorded_at > view.known_at)
    # "I lived in Porto until 2020" told of an end that had already come, and is as true as ever.
    history = source.valid_until is not None and source.valid_until <= source.said_at
    return source.stance in (Stance.HOLDS, Stance.DENIED) and bool(source.fact) and known and not history


def _is_over(fact: Fact | None, view: View) -> bool:
    return fact is None or fact.ended_by(view.moment)


def _is_in(source: Source, passage: Passage) -> bool:
    span = source.span
    return source.message == passage.node and bool(span and span[0] < passage.end and passage.start < span[1])
