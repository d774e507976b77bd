"""Score what one method returned for one question. Values are compared whole, never as substrings."""

import re
from collections.abc import Sequence

from hitherto.bench.lenient import is_nearly
from hitherto.bench.suite import Question, Spellings
from hitherto.language.text.terms import folded, holds_phrase
from hitherto.model.results.core import Recollection

RETRIEVAL = {
    "recall": "share of a question's evidence among the memories",
    "complete": "all of its evidence is among them",
    "holds": "their text holds every value of the answer",
}
ANSWERING = {
    "answered": "an answer was given",
    "first": "the first value given is a right one",
    "right": "the right values and no others, of the answerable questions",
    "wrong": "any other answer, of all graded questions",
    "reader right": "the same as right, for the LLM that --reader gave the memories to",
    "reader wrong": "the same as wrong, for that LLM",
}

READING = ("reader right", "reader wrong")

_ARTICLE = re.compile(r"^(?:the|an?) ")


def retrieval(question: Question, memories: Sequence[Recollection], ids: Sequence[str]) -> dict[str, float]:
    """`ids` are those of the world's memories, in order. A measure that doesn't apply is left out."""
    scores: dict[str, float] = {}
    if question.evidence:
        lacking = len(missing(question, memories, ids))
        scores |= {"recall": 1 - lacking / len(question.evidence), "complete": not lacking}
    if question.answers:
        text = "\n".join(memory.text for memory in memories)
        scores["holds"] = all(
            any(holds_phrase(text, _plain(each)) for each in value) for value in question.answers
        )
    return scores


def missing(question: Question, memories: Sequence[Recollection], ids: Sequence[str]) -> list[int | str]:
    def is_among(evidence: int | str) -> bool:
        if isinstance(evidence, int):
            return any(memory.id == ids[evidence] for memory in memories)
        return any(memory.id == evidence or holds_phrase(memory.text, evidence) for memory in memories)

    return [evidence for evidence in question.evidence if not is_among(evidence)]


def answering(question: Question, given: Sequence[str]) -> dict[str, float]:
    expected = question.answers
    scores: dict[str, float] = {"answered": bool(given)}
    if expected is not None:
        scores["wrong"] = bool(given) and not _is_right(question, given)
    if expected:
        scores["right"] = _is_right(question, given)
        scores["first"] = any(is_exactly(given[:1], [value]) for value in expected)
    return scores


def reading(question: Question, given: Sequence[str]) -> dict[str, float]:
    scores = {f"reader {measure}": score for measure, score in answering(question, given).items()}
    return {measure: scores[measure] for measure in READING if measure in scores}


def is_exactly(given: Sequence[str], expected: Sequence[Spellings]) -> bool:
    """Every expected value and no other, whatever the case, accents and leading article."""
    answers = set(map(_plain, given))
    values = [set(map(_plain, spellings)) for spellings in expected]
    return all(answers & value for value in values) and answers <= set().union(*values)


def _is_right(question: Question, given: Sequence[str]) -> bool:
    expected = question.answers or ()
    if question.is_free_text:
        return any(is_nearly(given, text) for value in expected for text in value)
    return is_exactly(given, expected)


def _plain(value: str) -> str:
    return _ARTICLE.sub("", " ".join(folded(value).replace("’", "'").split()))
