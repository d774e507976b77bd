import json

import pytest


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
    assert [row["method"] for row in result["rows"]] == ["keyword", "vector", "hybrid", "graph", "auto"]
    assert [bool(row["answering"]) for row in result["rows"]] == [False, False, False, True, True]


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


def test_kept_stores_are_used_again(run, scenario, tmp_path):
    arguments = ("bench", scenario, "--method", "keyword", "--keep", str(tmp_path / "kept"), "--json")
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
