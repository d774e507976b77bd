"""From what search found to what was asked for: a step stands for its trace, and a turn for its session."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from hitherto.model.graph import Kind, Node
from hitherto.model.results import Recollection
from hitherto.recall.rules import with_fallen_rules
from hitherto.recall.scope import Scope
from hitherto.recall.sessions import summary_of
from hitherto.store.graph import Graph

_FEEDBACK = 20
"""What the whole range of confidence is worth in score: enough to pass a somewhat better match."""
_NEUTRAL = 0.5
_MOST_PASSED = 50
_DEEPEST = 5_000


def gathered(
    graph: Graph, search: Callable[[int], list[Recollection]], scope: Scope, k: int
) -> list[Recollection]:
    """The best `k` wholes. It searches deeper for as long as parts of the same whole fill the ranks."""
    ratings = graph.facts.ratings(scope.view.known_at)
    wanted = depth = k + min(len(ratings), _MOST_PASSED)
    while True:
        found = search(depth)
        best: dict[str | None, tuple[Recollection, Node | None]] = {}
        steps = graph.nodes.get([each.id for each in found if each.kind == Kind.STEP])
        for each in found:
            step = steps.get(each.id)
            best.setdefault(
                each.session if scope.kind is Kind.SESSION else step.parent if step else each.id, (each, step)
            )
        if len(best) >= wanted or len(found) < depth or depth >= _DEEPEST:
            break
        depth *= 4
    if scope.kind is Kind.SESSION:
        return [_as_session(graph, each) for each, _ in list(best.values())[:k]]
    wholes = [_as_trace(graph, each, step) if step else each for each, step in best.values()]
    return with_fallen_rules(graph, _by_feedback(wholes, ratings)[:k])


def _as_trace(graph: Graph, found: Recollection, step: Node) -> Recollection:
    trace = graph.nodes.get([step.parent or ""]).get(step.parent or "", step)
    text = "\n".join(filter(None, (trace.text, found.text)))
    return replace(found, id=trace.id, kind=trace.kind.value, at=trace.at, text=text)


def _as_session(graph: Graph, found: Recollection) -> Recollection:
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
