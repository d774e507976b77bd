import json
from datetime import UTC, datetime

import pytest

from hitherto import InputError
from hitherto.bench.formats import built_in, read
from hitherto.bench.suite import Question


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


def test_the_built_in_set_leaves_the_superseding_memory_out_of_as_of_evidence():
    suite = built_in()

    assert (len(suite.worlds), len(suite), suite.k) == (5, 168, 5)
    assert [world.questions[0].part for world in suite.worlds] == ["tidy"] * 3 + ["messy"] * 2
    assert next(question for question in suite.worlds[0].questions if question.as_of).evidence == (3,)


def test_a_sample_is_spread_over_the_worlds():
    assert [len(world.questions) for world in built_in().sampled(10).worlds] == [2] * 5
    assert len(built_in().sampled(1000)) == 168


def test_locomo(write):
    conversation = {
        "session_10": [{"speaker": "Bo", "dia_id": "D10:1", "text": "Look!", "blip_caption": "a dog"}],
        "session_10_date_time": "9:00 am on 1 June, 2023",
        "session_2": [{"speaker": "Ana", "dia_id": "D2:1", "text": "Hello."}],
        "session_2_date_time": "1:56 pm on 8 May, 2023",
    }
    labels = [(["D2:1; D10:1"], 1), (["D"], 2), (["D2:1"], 5)]
    qa = [{"question": "Who?", "evidence": evidence, "category": category} for evidence, category in labels]

    [world] = read(write("locomo.json", [{"conversation": conversation, "qa": qa}])).worlds

    assert [each["text"] for each in world.memories] == ["Hello.", "Look!\na dog"]
    assert world.memories[0]["at"] == datetime(2023, 5, 8, 13, 56, tzinfo=UTC)
    assert world.questions == [Question("Who?", "multi-hop", None, (0, 1))]


def test_longmemeval(write):
    instance = {
        "question_type": "multi-session",
        "question": "Which dog?",
        "haystack_session_ids": ["late", "early"],
        "haystack_dates": ["2023/05/20 (Sat) 02:21", "2023/05/01 (Mon) 09:00"],
        "haystack_sessions": [
            [{"role": "user", "content": "A kelpie.", "has_answer": True}],
            [{"role": "assistant", "content": "Hello."}, {"role": "user", "content": ""}],
        ],
    }

    asked, abstained = read(write("s.json", [instance | {"question_id": id} for id in ("a", "a_abs")])).worlds

    assert [each["session"] for each in asked.memories] == ["early", "late"]
    assert asked.memories[1]["at"] == datetime(2023, 5, 20, 2, 21, tzinfo=UTC)
    assert asked.questions == [Question("Which dog?", "multi-session", None, (1,))]
    assert abstained.questions == [Question("Which dog?", "abstention", ())]


TURN = {"text": "Got 3 hens.", "role": "user", "session": "0", "at": "2023-05-01T09:00:00"}
ITEM = {"question": "How many?", "answer": 3, "turns": [TURN], "asked": "2023-05-02T10:00:00", "kind": "sum"}


def test_longmemevals_evidence(write):
    lines = "\n".join(map(json.dumps, [ITEM, ITEM | {"answer": None}]))

    counted, unknown = read(write("questions.jsonl", lines)).worlds

    asked = datetime(2023, 5, 2, 10, tzinfo=UTC)
    assert counted.memories == [TURN]
    assert counted.questions == [Question("How many?", "sum", (("3",),), as_of=asked, is_free_text=True)]
    assert unknown.questions[0].answers == ()
    assert read(write("one.jsonl", ITEM)).worlds == [counted]


@pytest.mark.parametrize(
    "flaw", [{"turns": []}, {"turns": ["Hi."]}, {"asked": "soon"}, {"question": 7}], ids=str
)
def test_malformed_evidence_is_refused(write, flaw):
    with pytest.raises(InputError):
        read(write("questions.jsonl", ITEM | flaw))


def test_as_of_keeps_its_zone(write):
    [world] = read(write("own.json", [{"question": "Who?", "as_of": "2026-03-01T00:30+13:00"}])).worlds

    assert world.questions[0].as_of.isoformat() == "2026-03-01T00:30:00+13:00"


def test_2wiki(write):
    write("corpus.json", [{"title": "A", "text": "One."}, {"title": "B", "text": "Two."}])

    [world] = read(write("questions.json", [{"question": "Which?", "gold_titles": ["B"]}]).parent).worlds

    assert (world.memories[1], world.questions[0].evidence) == ({"text": "B\nTwo."}, (1,))


def test_metaqa(write):
    write("kb.txt", "Saltmarsh|directed_by|Ines Varga\n")

    [world] = read(write("1hop-dev.txt", "who made [Saltmarsh]\tInes Varga|Bo\n").parent).worlds

    assert world.memories == [{"facts": [("Saltmarsh", "directed_by", "Ines Varga")]}]
    assert world.questions == [Question("who made Saltmarsh", "1-hop", (("Ines Varga",), ("Bo",)))]


def test_fact_consolidation(write):
    write("facts.txt", "Here is a list of facts:\n0. Bo lives in Graz.\n")
    path = write("questions.json", {"single_hop": [{"question": "Where?", "answers": ["Graz", "Gratz"]}]})

    [world] = read(path.parent).worlds

    assert world.memories == [{"text": "Bo lives in Graz."}]
    assert world.questions == [Question("Where?", "single_hop", (("Graz", "Gratz"),))]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.csv", "question,answer\nWho is in Köln?,Zoë|Bo\nWho else?,\n"),
        (
            "q.csv",
            "\ufeffQuestions;\r\n\r\nAnswers ; Question\r\nZoë | Bo;Who is in Köln?\r\n;Who else?\r\n;\r\n",
        ),
        ("q.csv", "question,answer\nWho is in Köln?,Zoë|Bo\nWho else?\n".encode("cp1252")),
        ("q.md", "```csv\nquestion,answer\nWho is in Köln?,Zoë|Bo\nWho else?,\n```\n"),
        ("q.txt", "question\tanswer\nWho is in Köln?\tZoë|Bo\nWho else?\t\n".encode("utf-16")),
        (
            "q.jsonl",
            '{"query": "Who is in Köln?", "answer": "Zoë|Bo"}\n\n{"query": "Who else?", "answer": null}',
        ),
        (
            "q.json",
            [
                {"question": "Who is in Köln?", "answers": ["Zoë", ["Bo"]]},
                {"question": "Who else?", "answers": []},
            ],
        ),
    ],
)
def test_a_users_questions_read_the_same_however_they_were_saved(write, name, content):
    [world] = read(write(name, content)).worlds

    assert world.memories is None
    assert world.questions == [
        Question("Who is in Köln?", "", (("Zoë",), ("Bo",))),
        Question("Who else?", "", ()),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.csv", "", "no `question` column"),
        ("q.csv", "question,answer\n", "holds no questions"),
        ("q.csv", "question,answer\nWho, then?,Bo\n", "line 2: there are more cells"),
        ("q.csv", "question,as_of\nWho?,01/02/2026\n", "line 2: `as_of` must be an ISO date"),
        ("q.csv", 'question,answer\n"Who?,Bo\nWhere?,Graz\n', "can't be read as CSV"),
        ("q.csv", "question,answer,answers\nWho?,Bo,Al\n", "`answers` is given twice"),
        ("q.csv", "question,answer\nГде Дана?,Киев\n".encode("cp1251"), "not text in UTF-8"),
        ("q.csv", b"PK\3\4\0\0", "not text"),
        ("q.json", '[{"question": "Who?"},\n', "not valid JSON at line 2"),
        ("q.json", [{"answer": "Bo"}], "question 1: `question` is missing"),
        (
            "q.json",
            {"memories": ["Hi."], "questions": [{"question": "Who?", "evidence": [1]}]},
            "from 0 to 0",
        ),
        ("q.json", [{"conversation": {}}], "'qa' is missing"),
    ],
)
def test_a_bad_file_gets_one_line_that_says_where(write, name, content, message):
    with pytest.raises(InputError, match=message):
        read(write(name, content))
