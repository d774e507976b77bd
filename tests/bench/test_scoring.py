import pytest

from hitherto.bench.grading import is_exactly
from hitherto.bench.report import Estimate, proportion, report
from hitherto.bench.run import Outcome
from hitherto.bench.suite import Question, Suite


@pytest.mark.parametrize(
    ("given", "right"),
    [
        (["the zoe", "BO"], True),
        (["Bo Lind", "Zoë"], True),
        (["Zoë"], False),
        (["Zoë", "Bo", "Al"], False),
        (["Zoë", "Bob"], False),
        (["Zoë and Bo"], False),
    ],
)
def test_an_answer_is_right_only_with_every_whole_value_and_no_other(given, right):
    assert is_exactly(given, [("Zoë",), ("Bo Lind", "Bo")]) is right


def test_intervals_are_wilsons():
    assert proportion([1] * 8 + [0] * 2) == Estimate(80.0, 49.0, 94.3, 10)
    assert proportion([0] * 10) == Estimate(0.0, 0.0, 27.8, 10)


def test_the_report_says_where_the_graph_loses():
    recalls = {("easy", "vector"): 1, ("easy", "graph"): 0, ("hard", "vector"): 0, ("hard", "graph"): 1}
    outcomes = [
        Outcome("world", Question("?", category), method, {"recall": recall}, [], [], [], 0.001, 1)
        for (category, method), recall in recalls.items()
    ]

    [loss] = report(Suite("", [], 5, ("recall",)), 5, outcomes).losses

    assert (loss.category, loss.method, loss.to, loss.points.value) == ("easy", "graph", "vector", 100)
