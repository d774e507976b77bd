"""A summary made of a conversation's own sentences."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from hitherto.language.text.segments import sentences
from hitherto.language.text.terms import content_terms

_SENTENCES = 2
_LONGEST_SENTENCE = 200
_READ = 2_000
_ENOUGH_TERMS = 3


def summary(leading: Sequence[str], others: Sequence[str] = ()) -> str:
    """The sentences of the `leading` texts whose words recur most in all, in the order said.

    Words that one sentence has covered count no more, as in SumBasic, so the next tells something else.
    """
    weights = Counter(term for text in (*leading, *others) for term in set(content_terms(text[:_READ])))
    said = [text[start:end] for text in leading or others for start, end in sentences(text[:_READ])]
    terms = [set(content_terms(sentence)) for sentence in said]
    left = [place for place, each in enumerate(terms) if len(each) >= _ENOUGH_TERMS] or list(range(len(said)))

    def worth(place: int) -> float:
        return sum(weights[term] for term in terms[place]) / sqrt(len(terms[place]) or 1)

    chosen: list[int] = []
    while left and len(chosen) < _SENTENCES:
        chosen.append(best := max(left, key=worth))
        for term in terms[best]:
            weights[term] = 0
        left = [place for place in left if worth(place)]
    return " ".join(_clipped(said[place]) for place in sorted(chosen))


def _clipped(sentence: str) -> str:
    return sentence if len(sentence) <= _LONGEST_SENTENCE else f"{sentence[:_LONGEST_SENTENCE].rstrip()}…"
