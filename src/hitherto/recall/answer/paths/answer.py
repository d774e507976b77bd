"""Answer a question by a path of facts, or not at all."""

from __future__ import annotations

from dataclasses import dataclass, replace

from hitherto.language.lexicon.relations import Lexicon, default_lexicon
from hitherto.language.questions.logical_form import Query, Wants
from hitherto.language.questions.parse_question import LONGEST_QUESTION, queries
from hitherto.language.text.lemmas import is_english
from hitherto.language.text.terms import content_terms
from hitherto.model.graph import Fact, Source, Stance
from hitherto.model.time import View
from hitherto.recall.answer.paths.aggregation import Outcome, listed, outcome
from hitherto.recall.answer.paths.evaluate import Search
from hitherto.recall.answer.paths.graph_view import Finder, GraphView
from hitherto.recall.answer.paths.partial_paths import Trail
from hitherto.recall.answer.paths.path_search import second_opinion, walk
from hitherto.recall.answer.paths.verify.staleness import is_in_doubt
from hitherto.store.unit_of_work import Tables

_LONGEST_NAME = 14


@dataclass(frozen=True, slots=True)
class Answer:
    values: list[str]
    facts: list[Fact]
    """The proof, from the entity that the question names to the values."""
    sources: list[Source]
    """Where those facts were said, in the same order."""
    is_profile: bool = False
    """It lists what is stored of someone, and picks nothing out."""
    is_loose: bool = False
    """The question's words only resemble the path's."""


def answer(
    graph: Tables, question: str, view: View, lexicon: Lexicon | None = None, finder: Finder | None = None
) -> Answer | None:
    if len(question) > LONGEST_QUESTION:
        return None
    ground = GraphView(graph, view, lexicon or default_lexicon(), finder)
    readings = [
        query
        for known in _names_in(question, ground)
        for query in queries(question, known, ground.lexicon, ground.moment)
    ]
    for search in (Search(ground), loose := Search(ground, by_clues=True)):
        is_doubted = False
        for query in readings:
            if found := outcome(query, search):
                if trail := second_opinion(question, query, ground):
                    return _walked(trail, ground)
                if proven := _proven(query, found, ground):
                    return replace(proven, is_profile=query.wants is Wants.PROFILE, is_loose=search is loose)
                is_doubted = True  # another reading may account for the news, but looser clues can't
        if is_doubted:
            return None
    trail = walk(question, ground)
    return _walked(trail, ground) if trail else None


def _walked(trail: Trail, ground: GraphView) -> Answer | None:
    found = listed([each for each in trail.found if not each.is_from_chat])
    proven = _proven(trail.query, found, ground) if found else None
    return proven and replace(proven, is_loose=True)


def _names_in(question: str, ground: GraphView) -> list[list[str]]:
    """The known names in the question. Then, for a second parse, those with all else that it may name."""
    spotted = ground.lookup.spot(question, _LONGEST_NAME) + ground.lookup.owners(question)
    sure = [
        written
        for each in spotted
        if not all(entity.common for entity in each.entities)
        and _looks_like_a_name(written := question[each.start : each.end], opens=each.start == 0)
    ]
    phrases = [
        written
        for each in spotted
        if " " in (written := question[each.start : each.end]) and written not in sure
    ]
    return [sure, sure + phrases] if phrases else [sure]


def _looks_like_a_name(written: str, *, opens: bool) -> bool:
    if len(written) > 1 and not written[opens:].islower():
        return True
    words = written.lower().split()
    is_plain = len(words) == 1 and is_english(words[0])
    return bool(content_terms(words[0]) and content_terms(words[-1])) and not is_plain


def _proven(query: Query, found: Outcome, ground: GraphView) -> Answer | None:
    if is_in_doubt(query, found.found, ground):
        return None
    proof = list({fact.id: fact for fact in found.facts}.values())
    said = ground.sources(proof)
    return Answer(
        found.values, proof, [source for fact in proof for source in _telling(fact, said[fact.id], ground)]
    )


def _telling(fact: Fact, sources: list[Source], ground: GraphView) -> list[Source]:
    """Where a fact was last asserted and, if it is over, where it was said to be."""
    asserting = [each for each in sources if each.stance is not Stance.ENDED]
    by_then = [each for each in asserting if each.start <= ground.moment] or asserting
    ending = [
        each
        for each in sources
        if each.stance is Stance.ENDED and (fact.ended_by(ground.moment) or not asserting)
    ]
    # A query that gives the fact a property asserts it too, but in no sentence.
    return ([each for each in by_then if each.message] or by_then)[-1:] + ending[:1]
