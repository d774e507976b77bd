"""How an answer is presented. The answer itself is staged, so these don't hang on reading questions."""

import pytest

from hitherto import ModelError
from hitherto.recall.answer.paths.answer import Answer


@pytest.fixture
def chain(tell, monkeypatch):
    ids = [
        tell("Dana reports to Evan. Lunch was late.", ("Dana", "managed by", "Evan"), at="2026-01-05").id,
        tell("Evan lives in Graz.", ("Evan", "lives in", "Graz"), at="2026-03-01").id,
    ]
    tell("Dana's boss asked where the stapler lives.", at="2026-01-06")

    def answer(graph, question, view, *_):
        sources = [source for id in ids for source in graph.sources.within([id])]
        return Answer(["Graz"], [graph.facts.get([source.fact])[0] for source in sources], sources)

    monkeypatch.setattr("hitherto.recall.answer.paths.answer.answer", answer)
    return ids


QUESTION = "Where does Dana's boss live?"


def test_an_answer_comes_with_its_path_and_sentences_and_its_memories_first(memory, chain):
    recalled = memory.recall(QUESTION)

    assert (recalled.method, recalled.answer) == ("graph", "Graz")
    assert recalled.path == [str(fact) for fact in recalled.facts]
    assert recalled.path[0] == "Dana --MANAGED_BY--> Evan"
    assert recalled.support == ["Dana reports to Evan.", "Evan lives in Graz."]
    assert [each.id for each in recalled.memories][:2] == chain
    assert len(recalled.memories) == 3


def test_the_graph_method_gives_only_the_proof(memory, chain):
    assert [each.id for each in memory.recall(QUESTION, method="graph").memories] == chain
    assert [each.id for each in memory.recall(QUESTION, method="graph", k=1).memories] == chain[:1]


def test_as_of_keeps_a_later_memory_that_proves_the_answer(memory, chain):
    assert chain[1] in [each.id for each in memory.recall(QUESTION, as_of="2026-02-01").memories]


def test_without_a_parser_there_are_still_memories(memory, chain, monkeypatch):
    def answer(*_):
        raise ModelError("The model is not here.")

    monkeypatch.setattr("hitherto.recall.answer.paths.answer.answer", answer)
    recalled = memory.recall(QUESTION, method="graph")

    assert (recalled.method, recalled.answers) == ("keyword", [])
    assert "The model is not here." in recalled.note


def test_compare_agrees_only_if_the_nearest_sentence_holds_the_answer(memory, chain):
    two_hops, one_hop = memory.compare(QUESTION), memory.compare("Which city does Evan live in?")

    assert (two_hops.graph.answer, two_hops.agree) == ("Graz", False)
    assert (one_hop.vector.answer, one_hop.agree) == ("Evan lives in Graz.", True)
    assert list(one_hop.to_dict()) == ["query", "graph", "vector", "agree", "note", "text"]
