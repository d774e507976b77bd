import json

import pytest

from hitherto.language.reader import network
from jottings import LOCK, QUOTED, REPAIR, WORKED_OUT


@pytest.fixture
def scenario(tmp_path):
    questions = [
        {"kind": "found", "question": "heron", "evidence": [0]},
        {"kind": "lost", "question": "volcano", "answers": ["Etna"], "evidence": [1]},
    ]
    path = tmp_path / "quay.json"
    path.write_text(json.dumps({"memories": ["A heron.", "A rope."], "questions": questions}))
    return str(path)


def test_with_no_path_it_runs_the_built_in_set(run):
    result = run("bench", "--limit", "1", "--json").json

    assert (result["suite"], result["questions"], result["k"]) == ("Scenarios", 1, 5)
    assert [row["method"] for row in result["rows"] if row["answering"]] == ["graph", "text", "auto"]
    assert [row["method"] for row in result["rows"][:3]] == ["keyword", "vector", "hybrid"]


def test_tidy_and_messy_scenarios_are_reported_apart(run):
    rows = run("bench", "--limit", "3", "--method", "keyword", "--json").json["rows"]

    assert [(row["category"], row["questions"]) for row in rows[:3]] == [
        ("all", 3),
        ("tidy", 2),
        ("messy", 1),
    ]
    assert {row["category"].split()[0] for row in rows[3:]} == {"tidy", "messy"}


def test_the_graph_and_the_reader_are_scored_apart(run, tmp_path):
    memories = [LOCK, {"facts": [["Dana", "managed_by", "Evan"], ["Evan", "lives_in", "Graz"]]}]
    questions = [
        {"kind": "note", "question": QUOTED, "answers": ["4821"]},
        {"kind": "facts", "question": "Where does Dana's manager live?", "answers": ["Graz"]},
    ]
    path = tmp_path / "life.json"
    path.write_text(json.dumps({"memories": memories, "questions": questions}))

    rows = [row for row in run("bench", str(path), "--limit", "2", "--json").json["rows"] if row["answering"]]

    right = {(row["category"], row["method"]): row["answering"]["right"]["value"] for row in rows}
    assert [right["note", method] for method in ("graph", "text", "auto")] == [0, 100, 100]
    assert right["facts", "graph"] == right["all", "auto"] == 100


def test_evidence_turns_are_asked_about_on_the_day_of_the_question(run, tmp_path):
    asked = [(QUOTED, "code 4821", "2025-08-01"), (WORKED_OUT, None, "2025-06-21")]
    lines = ({"question": q, "answer": a, "asked": at, "turns": [LOCK, REPAIR]} for q, a, at in asked)
    path = tmp_path / "questions.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)))

    [row] = run("bench", str(path), "--limit", "2", "--method", "auto", "--json").json["rows"]

    scores = {measure: each["value"] for measure, each in row["answering"].items()}
    assert scores == {"answered": 50, "right": 100, "wrong": 0}


def test_a_reader_that_cannot_load_is_not_scored(run, scenario, tmp_path, monkeypatch):
    monkeypatch.setattr(network, "_DEFAULT", network.Network(tmp_path))

    assert "missing or damaged" in run("bench", scenario, "--limit", "1", "--method", "text").failure


def test_it_reports_by_category_and_lists_each_miss(run, scenario):
    result = run("bench", scenario, "--method", "auto", "--misses", "--json").json

    recalls = {row["category"]: row["retrieval"]["recall"]["value"] for row in result["rows"]}
    assert recalls == {"all": 50, "found": 100, "lost": 0}
    [miss] = result["misses"]
    assert (miss["question"], miss["expected"], miss["missing"]) == ("volcano", ["Etna"], ["A rope."])


def test_the_table_shows_intervals_and_misses(run, scenario):
    out = run("bench", scenario, "--method", "keyword", "--method", "graph", "--misses").out

    assert "50.0 (10–90)" in out
    assert "the graph loses" in out
    assert "not found  A rope." in out


def test_kept_stores_are_used_again(run, scenario, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arguments = ("bench", scenario, "--method", "keyword", "--keep", "kept", "--json")
    first, second = (run(*arguments).json["rows"][0]["retrieval"] for _ in range(2))

    assert first == second
    assert len(list((tmp_path / "kept").glob("*.db"))) == 1


def test_a_users_questions_leave_their_store_as_it_was(run, db, tmp_path):
    run("remember", "The spare key is under the flowerpot.")
    before = db.read_bytes()
    path = tmp_path / "questions.csv"
    path.write_text("question,answer,evidence\nWhere is the spare key?,flowerpot,under the flowerpot\n")

    retrieval = run("bench", str(path), "--json").json["rows"][0]["retrieval"]

    assert retrieval["recall"]["value"] == retrieval["holds"]["value"] == 100
    assert db.read_bytes() == before
    assert "holds nothing for the user 'bo'" in run("bench", str(path), "--user", "bo").failure


def test_a_missing_store_is_not_created(run, db, tmp_path):
    path = tmp_path / "questions.csv"
    path.write_text("question\nWho?\n")

    assert "--db" in run("bench", str(path)).failure
    assert not db.exists()


def test_accuracy_on_the_built_in_scenarios_does_not_fall(run):
    """The floors leave room for two or three answers, which another CPU's rounding may change."""
    rows = {row["category"]: row for row in run("bench", "--method", "auto", "--json").json["rows"]}

    for part, (right, wrong, complete) in {"tidy": (86, 7.5, 97), "messy": (75, 8.5, 95)}.items():
        assert rows[part]["answering"]["right"]["value"] >= right
        assert rows[part]["answering"]["wrong"]["value"] <= wrong
        assert rows[part]["retrieval"]["complete"]["value"] >= complete
