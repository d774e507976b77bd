"""Outcomes summed up: by method and category, where the graph loses, and each miss."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, median, stdev

from hitherto.bench.grading import ANSWERING, RETRIEVAL
from hitherto.bench.run import Outcome
from hitherto.bench.suite import Question, Suite
from hitherto.model.results.core import Result

ALL = "all"

_Z = 1.96
_RIVALS = {"graph": ("keyword", "vector"), "auto": ("keyword", "vector", "hybrid")}


@dataclass(frozen=True, slots=True)
class Estimate(Result):
    """A percentage over `n` questions, with its 95% confidence interval."""

    value: float
    low: float
    high: float
    n: int


@dataclass(frozen=True, slots=True)
class Row(Result):
    category: str
    method: str
    questions: int
    retrieval: dict[str, Estimate]
    answering: dict[str, Estimate]
    median_ms: float
    p95_ms: float
    tokens: int


@dataclass(frozen=True, slots=True)
class Loss(Result):
    """A category in which a method that uses the graph retrieves less than the best one that doesn't."""

    category: str
    method: str
    to: str
    measure: str
    points: Estimate


@dataclass(frozen=True, slots=True)
class Miss(Result):
    world: str
    category: str
    method: str
    question: str
    as_of: str | None
    expected: list[str] | None
    answers: list[str]
    path: list[str]
    missing: list[str]


@dataclass(frozen=True, slots=True)
class Report(Result):
    suite: str
    questions: int
    k: int
    measures: dict[str, str]
    """What each measure in the rows means."""
    rows: list[Row]
    losses: list[Loss]
    misses: list[Miss]


def report(suite: Suite, k: int, outcomes: Sequence[Outcome], *, with_misses: bool = False) -> Report:
    groups: defaultdict[str, defaultdict[str, list[Outcome]]] = defaultdict(lambda: defaultdict(list))
    several = len({_category(outcome.question) for outcome in outcomes}) > 1
    for outcome in outcomes:
        question = outcome.question
        for category in {ALL, question.part or ALL, _category(question)} if several else {ALL}:
            groups[category][outcome.method].append(outcome)
    totals = dict.fromkeys([ALL, *(outcome.question.part for outcome in outcomes)])
    categories = [*(each for each in totals if each in groups), *sorted(groups.keys() - totals)]
    rows = [
        _row(category, method, group, suite.measures)
        for category in categories
        for method, group in groups[category].items()
    ]
    losses = [loss for each in categories for loss in _losses(each, groups[each], suite.measures)]
    used = dict.fromkeys(measure for row in rows for measure in (*row.retrieval, *row.answering))
    measures = {measure: (RETRIEVAL | ANSWERING)[measure] for measure in used}
    return Report(suite.name, len(suite), k, measures, rows, losses, _misses(outcomes) if with_misses else [])


def proportion(scores: Sequence[float]) -> Estimate:
    """Wilson's interval. For scores between 0 and 1 it errs on the wide side."""
    n, mean = len(scores), fmean(scores)
    centre = (mean + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
    reach = _Z * sqrt(mean * (1 - mean) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)
    return _percent(mean, max(centre - reach, 0), centre + reach, n)


def paired_gap(better: Sequence[float], worse: Sequence[float]) -> Estimate:
    """Question by question, which takes the questions' own difficulty out of the interval."""
    gaps = [one - other for one, other in zip(better, worse, strict=True)]
    mean, reach = fmean(gaps), _Z * stdev(gaps) / sqrt(len(gaps)) if len(gaps) > 1 else 2
    return _percent(mean, max(mean - reach, -1), min(mean + reach, 1), len(gaps))


def _category(question: Question) -> str:
    category = question.category or "other"
    return f"{question.part} {category}" if question.part else category


def _percent(value: float, low: float, high: float, n: int) -> Estimate:
    return Estimate(round(100 * value, 1), round(100 * low, 1), round(100 * high, 1), n)


def _scores(group: Sequence[Outcome], measure: str) -> list[float]:
    return [float(outcome.scores[measure]) for outcome in group if measure in outcome.scores]


def _row(category: str, method: str, group: Sequence[Outcome], measures: Sequence[str]) -> Row:
    estimates = {measure: proportion(scores) for measure in measures if (scores := _scores(group, measure))}
    times = sorted(1000 * outcome.seconds for outcome in group)
    return Row(
        category=category,
        method=method,
        questions=len(group),
        retrieval={measure: each for measure, each in estimates.items() if measure in RETRIEVAL},
        answering={measure: each for measure, each in estimates.items() if measure in ANSWERING},
        median_ms=round(median(times), 1),
        p95_ms=round(times[len(times) * 95 // 100], 1),
        tokens=round(fmean(outcome.tokens for outcome in group)),
    )


def _losses(category: str, groups: dict[str, list[Outcome]], measures: Sequence[str]) -> Iterator[Loss]:
    labelled = {measure for outcome in next(iter(groups.values())) for measure in outcome.scores}
    if measure := next((each for each in measures if each in RETRIEVAL and each in labelled), None):
        scores = {method: _scores(group, measure) for method, group in groups.items()}
        for method, rivals in _RIVALS.items():
            best = max(
                (each for each in rivals if each in scores), key=lambda each: sum(scores[each]), default=None
            )
            if best and method in scores and (gap := paired_gap(scores[best], scores[method])).value > 0:
                yield Loss(category, method, best, measure, gap)


def _misses(outcomes: Sequence[Outcome]) -> list[Miss]:
    return [
        Miss(
            world=each.world,
            category=each.question.category,
            method=each.method,
            question=each.question.text,
            as_of=each.question.as_of.isoformat() if each.question.as_of else None,
            expected=None if each.question.answers is None else [value[0] for value in each.question.answers],
            answers=each.answers,
            path=each.path,
            missing=each.missing,
        )
        for each in outcomes
        if each.missing or each.scores.get("wrong") or not each.scores.get("right", True)
    ]
