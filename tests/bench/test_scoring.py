import pytest

from hitherto.bench.grading import is_exactly
from hitherto.bench.lenient import is_nearly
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


@pytest.mark.parametrize(
    ("given", "expected", "right"),
    [
        (["3"], "three days", True),
        (["25 years"], "Twenty-five", True),
        (["1200 dollars"], "$1,200.00", True),
        (["14 February"], "February 14th", True),
        (["Pottery for Beginners"], "the 'Pottery for Beginners' evening class", True),
        (["Bo", "Zoe"], "Zoë and Bo", True),
        (["A"], "A", True),
        (["3 weeks"], "3 days", False),
        (["4 days"], "3 days", False),
        (["days"], "3 days", False),
        (["Rome"], "Paris", False),
        (["red bike"], "blue bike", False),
        (["class"], "Pottery for Beginners class", False),
        (["…"], "Paris", False),
        ([], "Paris", False),
    ],
)
def test_free_text_needs_the_same_numbers_and_nearly_the_same_words(given, expected, right):
    assert is_nearly(given, expected) is right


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
