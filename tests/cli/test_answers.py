import re
import sys

import pytest

from hitherto import Recalled
from hitherto.cli import views
from hitherto.cli.terminal import show
from jottings import LOCK, MARKINGS, QUOTED, REPAIR, WORKED_OUT, unmarked


@pytest.fixture
def shown(capsys):
    """What is printed for an answer that the reader might give."""

    def shown(values, working, support):
        show(views.answered(Recalled(values, ", ".join(values), "text", working, [], support, [], "", 0.9)))
        return capsys.readouterr().out

    return shown


def rows(out):
    return [" ".join(line.split()) for line in out.splitlines() if line]


def test_a_quoted_answer_is_marked_in_its_sentence(memory, run):
    memory.remember_many([LOCK, REPAIR])

    answer, because, confidence = rows(run("recall", QUOTED).out)

    assert (answer, because) == ("4821", "because ok so bike lock code = «4821», dont forget")
    assert confidence == f"confidence {memory.recall(QUOTED).confidence:.2f}"


def test_a_computed_answer_shows_its_working_unasked(memory, run):
    memory.remember_many([LOCK, REPAIR])

    assert rows(run("recall", WORKED_OUT).out)[:3] == [
        "2025-07-01",
        "working 2025-07-01 (“yesterday”, said on 2025-07-02)",
        "because finally got the bike fixed «yesterday», 40 euros, ouch",
    ]


def test_an_unknown_answer_has_no_confidence(run):
    assert "confidence" not in run("recall", QUOTED).out


def test_compare_sets_the_reader_between_the_graph_and_vector_search(memory, run):
    memory.remember_many([LOCK, REPAIR])

    graph, text, because, confidence, vector, *_ = rows(run("compare", QUOTED).out)

    assert (graph, text, vector) == ("graph Unknown.", "text 4821", f"vector {LOCK['text']}")
    assert "«4821»" in because
    assert re.fullmatch(r"confidence [01]\.\d\d", confidence)


@pytest.mark.parametrize(("values", "working", "marked"), MARKINGS)
def test_only_quoted_whole_words_are_marked(shown, values, working, marked):
    *lines, _ = rows(shown(values, working, unmarked(marked)))

    assert [line.removeprefix("because ") for line in lines[-len(marked) :]] == marked


def test_a_sentences_own_guillemets_dont_pass_for_marks(shown):
    assert "not «9999» but ⟦4821⟧" in shown(["4821"], [], ["not «9999» but 4821"])


@pytest.mark.parametrize("styled", [False, True], ids=["pipe", "terminal"])
def test_marked_text_stays_inert(shown, monkeypatch, styled):
    hostile = "[bold]x[/]\x1b]0;y\nz"
    monkeypatch.setattr(sys.stdout, "isatty", lambda: styled)
    for name, value in {"COLUMNS": "300", "TERM": "xterm", "NO_COLOR": ""}.items():
        monkeypatch.setenv(name, value)

    out = shown(["1"], [f"“{hostile}” = 1"], [f"it is {hostile} \u202e"])

    quote = "«[bold]x[/]\\u001b]0;y z»"
    assert (f"\x1b[1;32m{quote}\x1b[0m" if styled else f"it is {quote} \\u202e") in out
    assert "\x1b]" not in out and "\u202e" not in out
