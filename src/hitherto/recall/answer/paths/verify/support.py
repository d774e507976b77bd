"""Drop a candidate from chat unless its source has every content word of the question.

Someone's chat has them play, make and win many things, and "Which board games?" means only some of those.
"""

from __future__ import annotations

from collections.abc import Sequence

from hitherto.language.lexicon.paraphrase import SURE
from hitherto.language.lexicon.similarity import mentions
from hitherto.language.lexicon.words import words
from hitherto.language.questions.logical_form import Query
from hitherto.language.text.terms import content_terms
from hitherto.recall.answer.paths import answer_type
from hitherto.recall.answer.paths.graph_view import Candidate, GraphView


def borne_out(found: Sequence[Candidate], query: Query, ground: GraphView) -> list[Candidate]:
    heard = [each for each in found if each.is_from_chat]
    if not heard:
        return list(found)
    said = ground.said([fact for each in heard for fact in each.proof], whole=True)
    asked = _details(query)

    def is_borne_out(each: Candidate) -> bool:
        text = " ".join(
            [
                *(said[fact.id] for fact in each.proof),
                *(f"{one.src} {one.dst}" for one in ground.lookup.statements(each.proof)),
            ]
        )
        lacking = [word for word in asked if not mentions(text, word)]
        is_of_the_sort = (
            len(lacking) == 1
            and mentions(lacking[0], query.thing.noun or "-")
            and answer_type.is_surely(each, query.thing, ground)
        )
        return each.score >= SURE and (not lacking or is_of_the_sort)

    return [each for each in found if not each.is_from_chat or is_borne_out(each)]


def _details(query: Query) -> list[str]:
    """The question's content words, apart from those that the relations were matched to."""
    heads = " ".join(
        word
        for each in query.thing.within()
        for clause in (*each.roles, *each.conditions)
        for word in (clause.head, *clause.rest)
        if not each.name or each is query.thing or each.owner
    )
    return [
        word
        for word in query.said
        if content_terms(word)
        and not mentions(heads, word)
        and word not in words("light_verbs") | words("quantities")
    ]
