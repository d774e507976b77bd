"""Group hits into the kind of memory asked for: steps into their trace, and turns into their session."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from hitherto.graph.rules import with_fallen_rules
from hitherto.graph.sessions import summary_of
from hitherto.graph.vectors import unit_vectors
from hitherto.language.text.dates import periods
from hitherto.language.text.terms import content_terms
from hitherto.model.errors import ModelError
from hitherto.model.graph import Kind, Node
from hitherto.model.protocols import Embedder
from hitherto.model.results.core import Recollection
from hitherto.recall.search.scope import Scope
from hitherto.store.unit_of_work import Tables

_FEEDBACK = 20
"""What the whole range of confidence is worth in score: enough to pass a somewhat better match."""
_NEUTRAL = 0.5
_MOST_PASSED = 50
_ALIKE = 0.2
_DEEPEST = 5_000
_LONGEST_DATED = 2_000


def gathered(
    graph: Tables, search: Callable[[int], list[Recollection]], query: str, scope: Scope, k: int
) -> list[Recollection]:
    if scope.kind is Kind.SESSION:
        found = _one_of_each(search, k, lambda found: [each.session for each in found])
        return [_as_session(graph, each) for each in _in_named_periods(found, query, scope)[:k]]
    ratings = graph.facts.ratings(scope.view.known_at)
    steps: dict[str, Node] = {}

    def wholes(found: Sequence[Recollection]) -> list[str | None]:
        steps.update(graph.nodes.get([each.id for each in found if each.kind == Kind.STEP]))
        return [steps[each.id].parent if each.id in steps else each.id for each in found]

    found = _one_of_each(search, k + min(len(ratings), _MOST_PASSED), wholes)
    found = [_as_trace(graph, each, steps[each.id]) if each.id in steps else each for each in found]
    return with_fallen_rules(graph, _by_feedback(found, ratings)[:k])


def without_unlike_traces(
    embedder: Embedder, query: str, found: Sequence[Recollection]
) -> list[Recollection]:
    """Search also returns what is merely linked to a match, such as a task whose outcome is also "Done"."""
    asked = set(content_terms(query))
    doubtful = [
        each for each in found if each.kind == Kind.TRACE and asked.isdisjoint(content_terms(each.text))
    ]
    if not doubtful:
        return list(found)
    try:
        wanted, *vectors = unit_vectors(embedder, [query, *(each.text for each in doubtful)])
        doubtful = [each for each, vector in zip(doubtful, vectors, strict=True) if vector @ wanted < _ALIKE]
    except ModelError:
        pass  # Words alone decide, as they did in the search.
    return [each for each in found if each not in doubtful]


def _one_of_each(
    search: Callable[[int], list[Recollection]],
    count: int,
    wholes: Callable[[Sequence[Recollection]], list[str | None]],
) -> list[Recollection]:
    """The best part of each whole. It searches deeper for as long as a few wholes fill the ranks."""
    depth = count
    while True:
        found = search(depth)
        best: dict[str | None, Recollection] = {}
        for whole, part in zip(wholes(found), found, strict=True):
            best.setdefault(whole, part)
        if len(best) >= count or len(found) < depth or depth >= _DEEPEST:
            return list(best.values())[:count]
        depth *= 4


def _in_named_periods(found: list[Recollection], query: str, scope: Scope) -> list[Recollection]:
    """If none falls in them, the date was the query's topic: "the plans for March 2031"."""
    named = periods(query[:_LONGEST_DATED], scope.view.local_moment)
    return [each for each in found if any(span.start <= each.at < span.end for span in named)] or found


def _as_trace(graph: Tables, found: Recollection, step: Node) -> Recollection:
    trace = graph.nodes.get([step.parent or ""]).get(step.parent or "", step)
    text = "\n".join(filter(None, (trace.text, found.text)))
    return replace(found, id=trace.id, kind=trace.kind.value, at=trace.at, text=text)


def _as_session(graph: Tables, found: Recollection) -> Recollection:
    if (session := graph.nodes.session(found.session or "")) is None:
        return found
    text = summary_of(graph, session)
    return Recollection(
        session.id, text, session.at, None, found.session, session.kind.value, found.score, False
    )


def _by_feedback(found: Sequence[Recollection], ratings: Mapping[str, float]) -> list[Recollection]:
    if not any(each.id in ratings for each in found):
        return list(found)
    moved = (
        replace(each, score=round(each.score + _FEEDBACK * (ratings.get(each.id, _NEUTRAL) - _NEUTRAL), 2))
        for each in found
    )
    return sorted(moved, key=lambda each: -each.score)
