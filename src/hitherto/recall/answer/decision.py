"""One decision between a path, the reader's answer and "unknown", by one calibrated confidence."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, log
from statistics import fmean
from typing import Any

from hitherto.language.reader.decoding import are_namesakes
from hitherto.language.reader.labels import Intent
from hitherto.language.reader.network import FOLDER
from hitherto.language.text.terms import folded, terms
from hitherto.model.errors import ModelError
from hitherto.recall.answer.proof import Proof
from hitherto.recall.answer.reading import Candidate, Read

_KINDS = {
    Intent.LIST: "list",
    Intent.COUNT: "count",
    **dict.fromkeys((Intent.YES, Intent.NO), "yes or no"),
    **dict.fromkeys((Intent.SUM, Intent.DIFFERENCE, Intent.MEAN), "arithmetic"),
    Intent.DATE: "date",
    **dict.fromkeys((Intent.BETWEEN, Intent.SINCE), "span of time"),
    **dict.fromkeys((Intent.FIRST, Intent.LAST, Intent.MOST, Intent.LEAST), "choice"),
}
_TIDY = re.compile(r"(?:[A-Z][^.!?\n]{3,90}\. ?){1,3}")
_OF_THE_PAST = re.compile(r"\b(?:did|was|were|had|before|used?|previous|former|old|\w+ed)\b", re.I)
_REFUTED = 0.85
"""If the reader is this sure that the notes don't say, no path over them is an answer."""
_SHORT = 3
_LONG_EXCERPT = 200


@dataclass(frozen=True, slots=True)
class Option:
    values: Sequence[str]
    candidate: Candidate | None
    """The reader's likeliest way to these values. None for the path's answer."""
    features: dict[str, float]

    @property
    def confidence(self) -> float:
        weights = calibration()["weights"]
        return 1 / (1 + exp(-sum(weights.get(name, 0) * value for name, value in self.features.items())))


def decide(read: Read, path: Proof) -> Option | None:
    """The likelier option, if it is likely enough. Of two that agree, the path, which proves more."""
    likely = [each for each in options(read, path) if each.confidence >= calibration()["threshold"]]
    if len(likely) > 1 and (rival := likely[1].candidate):
        quotes = [each.words for each in rival.reading.quotes]
        if _agree(_quotable(path), rival.worked.values) or _agree(path.answers, quotes):
            return likely[0]
    return max(likely, key=lambda each: each.confidence, default=None)


def options(read: Read, path: Proof) -> Iterator[Option]:
    """The path's answer, and then the reader's best. Calibration is fitted to these."""
    if (by_path := _quotable(path)) and read.evidence and read.intents[Intent.UNKNOWN] < _REFUTED:
        yield Option(path.answers, None, _of_path(path, read))
    if read.candidates:
        best = max(
            read.candidates, key=lambda each: (_exactly(each, read.candidates), each.reading.probability)
        )
        if not _stand_for(best.worked.values, by_path):
            is_opposed = bool(by_path) and not _agree(best.worked.values, by_path)
            yield Option(best.worked.values, best, _of_text(best, read) | {"against a path": is_opposed})


def _quotable(path: Proof) -> list[str]:
    """Whoever asks is seldom named in their own notes, so among others they need no quote."""
    return [each for each in path.answers if each != "user"] or path.answers


def _of_path(path: Proof, read: Read) -> dict[str, float]:
    values = _quotable(path)
    quoting = (each for each in read.candidates if _stand_for(each.worked.values, values))
    partly = (each for each in read.candidates if _among(each.worked.values, values))
    return {
        "path": 1,
        "path's members": len(values) > 1 and sum(each.reading.probability for each in partly),
        "path's words": _logit(sum(each.reading.probability for each in quoting)),
        "path's support": _logit(_support(values, read.candidates)),
        "unknown, against a path": _logit(read.intents[Intent.UNKNOWN]),
        "loose path": path.is_loose,
        # The rules were made for short, well-formed sentences, and are far more often right on those.
        "path among tidy notes": fmean(bool(_TIDY.fullmatch(each.excerpt.text)) for each in read.evidence),
    }


def _of_text(best: Candidate, read: Read) -> dict[str, float]:
    values, intent = best.worked.values, best.reading.intent
    relevance = [read.relevance[seq] for seq in best.quoted] or [max(read.relevance.values())]
    is_outdated = any(each.is_outdated and each.passage.seq in best.quoted for each in read.evidence)
    return {
        _KINDS.get(intent, "value"): 1,
        "these words": _logit(_exactly(best, read.candidates)),
        "these or like words": _logit(_support(values, read.candidates)),
        "unknown": _logit(read.intents[Intent.UNKNOWN]),
        "least relevance": _logit(min(relevance)),
        "doubtful evidence": sum(min(each, 1 - each) for each in read.relevance.values()),
        "long excerpts": log(1 + fmean(len(each.excerpt.text) for each in read.evidence) / _LONG_EXCERPT),
        "outdated": is_outdated and not _OF_THE_PAST.search(read.question),
        "long": intent is Intent.VALUE and len(values[0].split()) > _SHORT,
    }


def _exactly(candidate: Candidate, candidates: Sequence[Candidate]) -> float:
    wanted = set(map(folded, candidate.worked.values))
    return sum(
        each.reading.probability for each in candidates if set(map(folded, each.worked.values)) == wanted
    )


def _support(values: Sequence[str], candidates: Sequence[Candidate]) -> float:
    return sum(each.reading.probability for each in candidates if _agree(values, each.worked.values))


def _agree(values: Sequence[str], others: Sequence[str]) -> bool:
    return bool(others) and _among(values, others) and _among(others, values)


def _among(values: Sequence[str], others: Sequence[str]) -> bool:
    return all(any(are_namesakes(value, other) for other in others) for value in values)


def _stand_for(quotes: Sequence[str], values: Sequence[str]) -> bool:
    """Whether a path's values are the quotes, or the full names that they are short for."""
    words = {term for quote in quotes for term in terms(quote)}
    spelled = all(words >= set(terms(value)) or value.istitle() for value in values)
    return spelled and _agree(quotes, values)


def _logit(probability: float) -> float:
    bounded = min(max(probability, 0.005), 0.995)
    return log(bounded / (1 - bounded))


@cache
def calibration() -> dict[str, Any]:
    """The features' weights, and the least confidence at which an answer is given."""
    file = FOLDER / "calibration.json"
    try:
        return dict(json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(f"The reader's {file} is missing or damaged. Reinstall hitherto.") from error
