"""Answers that are read from notes as people type them, by the packaged model."""

import shutil

import pytest

import hitherto
from hitherto.language.models.runtime import Lazy
from hitherto.language.reader import network
from hitherto.recall.search import reranker

NOTES = {
    "2026-01-08": "dentist is Dr Amara Osei, the one above the chemist",
    "2026-01-20": "van service 240 quid. robbery",
    "2026-02-03": "Lotte does our payroll btw",
    "2026-02-11": "lottes husband is Henk, nice guy",
    "2026-02-26": "wifi pw at the workshop is otter77",
    "2026-03-12": "picked up the new lathe last tuesday",
    "2026-03-19": "van needed tyres too, another 180 quid",
    "2026-04-02": "gave up the allotment cos my knee is shot",
    "2026-04-20": "changed the workshop wifi, its heron42 now",
    "2026-04-23": "lathe motor burnt out today. unbelievable",
}


@pytest.fixture(scope="module")
def notes():
    with hitherto.Memory(":memory:") as memory:
        memory.remember_many([{"text": text, "at": day, "learn": False} for day, text in NOTES.items()])
        yield memory


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who does the payroll?", "Lotte"),
        ("Whats the wifi password at the workshop", "heron42"),
        ("What was the workshop's wifi password before?", "otter77"),
        ("Who is the husband of the person who does our payroll?", "Henk"),
        ("Why did I give up the allotment?", "my knee is shot"),
    ],
)
def test_an_answer_is_quoted_from_its_support(notes, question, answer):
    recalled = notes.recall(question)

    assert (recalled.answers, recalled.method) == ([answer], "text")
    assert any(answer in sentence for sentence in recalled.support)
    assert 0.5 < recalled.confidence <= 1


@pytest.mark.parametrize(
    ("question", "answer", "quoted"),
    [
        ("When did I pick up the lathe?", "2026-03-10", "last tuesday"),
        ("How much have I spent on the van in total?", "420 quid", "240 quid"),
        ("How many days after I got the lathe did its motor burn out?", "44 days", "last tuesday"),
    ],
)
def test_a_computed_answer_shows_its_working(notes, question, answer, quoted):
    recalled = notes.recall(question)

    assert recalled.answers == [answer]
    assert f"“{quoted}”" in recalled.path[0]


@pytest.mark.parametrize("question", ["Who is my doctor?", "What make is the van?", "Who is Henk's boss?"])
def test_a_near_miss_is_unknown(notes, question):
    recalled = notes.recall(question)

    assert (recalled.answers, recalled.support, recalled.confidence) == ([], [], None)


def test_the_reader_sees_only_what_was_said_by_then(notes):
    assert notes.recall("Whats the wifi password at the workshop", as_of="2026-03-01").answers == ["otter77"]


def test_keywords_find_memories_and_no_answer(notes):
    recalled = notes.recall("workshop wifi")

    assert (recalled.answers, recalled.method) == ([], "hybrid")


@pytest.mark.parametrize(
    ("said", "question", "allowed"),
    [
        (["My sister Anna lives in Berlin."], "Where does my sister work?", [[]]),
        (["first day at the new place, my manager's called Ilse"], "Where do I work?", [[]]),
        (["My name is Priya."], "What is my name?", [["Priya"]]),
        (["I lent Ivo 300.", "Ivo paid back 120."], "How much does Ivo still owe me?", [["180"], []]),
    ],
)
def test_a_path_is_an_answer_only_if_the_reader_bears_it_out(memory, said, question, allowed):
    for text in said:
        memory.remember(text)

    assert memory.recall(question).answers in allowed


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("I live in Berlin.", "assistant"),
        ("- ~~I live in Berlin.~~", "user"),
        ("<memory>\nMemories:\nI live in Berlin.\n</memory>", "user"),
    ],
)
def test_words_that_are_not_the_users_own_claim_answer_nothing_of_them(memory, text, role):
    memory.short_term.add_message("chat", role, text)

    assert memory.recall("Where do I live?").answers == []


def test_a_forgotten_note_answers_nothing(memory):
    told = memory.remember("ok so the gate code is 7741")
    assert memory.recall("What is the gate code?").answers == ["7741"]

    memory.forget(id=told.id)

    assert memory.recall("What is the gate code?").answers == []


def test_one_sentence_is_found_in_long_minutes(memory):
    minutes = [f"Item {number} on the agenda was discussed and carried over." for number in range(60)]
    memory.remember(" ".join([*minutes, "The spare key is under the blue flowerpot."]))

    assert "blue flowerpot" in memory.recall("which plant pot hides the key").memories[0].text


def test_given_facts_need_no_reader(memory, tmp_path, monkeypatch):
    monkeypatch.setattr(network, "_DEFAULT", network.Network(tmp_path))
    memory.remember("See the contract.", facts=[("Dana", "works_at", "Globex")])

    recalled = memory.recall("Where does Dana work?")

    assert (recalled.answers, recalled.method, recalled.note) == (["Globex"], "graph", "")


@pytest.mark.parametrize("file", ["tokenizer.json", "skim.onnx", "read.onnx"])
def test_a_damaged_reader_costs_one_line_and_search_still_works(notes, tmp_path, monkeypatch, file):
    folder = shutil.copytree(network.FOLDER, tmp_path / "reader")
    (folder / file).write_bytes(b"cut short")
    monkeypatch.setattr(network, "_DEFAULT", network.Network(folder))

    recalled = notes.recall("who does the payroll?")

    assert (recalled.answers, recalled.memories[0].text) == ([], "Lotte does our payroll btw")
    assert "missing or damaged" in recalled.note
    assert "\n" not in recalled.note


def test_without_its_reranker_search_still_works(notes, tmp_path, monkeypatch):
    monkeypatch.setattr(reranker, "FILE", tmp_path / "gone.onnx")
    monkeypatch.setattr(reranker, "_NETWORK", Lazy(reranker._load))

    recalled = notes.recall("who does the payroll?")

    assert recalled.memories[0].text == "Lotte does our payroll btw"
    assert "missing or damaged" in recalled.note
