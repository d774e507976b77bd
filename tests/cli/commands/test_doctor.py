import json
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from hitherto import Memory
from hitherto.language.models.download import models_folder
from hitherto.language.reader import network
from hitherto.recall.search import reranker


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HITHERTO_MODELS", str(models_folder()))
    names = ("HOME", "USERPROFILE", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME")
    for name in (*names, "WIN_PD_OVERRIDE_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    return tmp_path / "home"


def by_hand(db, script):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(script)


def notes(ran, status):
    return [each["note"] for each in json.loads(ran.out)["findings"] if each["status"] == status]


def answers(memory):
    found = [memory.recall("Who moved to Graz?", method=method).memories for method in ("keyword", "vector")]
    return [[each.id for each in ranked] for ranked in found], memory.neighbors("Dana")


def test_a_store_that_has_been_lived_in_needs_no_repair(team, run):
    team.remember("From now on, always answer in French. My name is Alex.", session="s")
    team.merge("Evan", "Farah")
    team.forget("Porto")
    team.reasoning.add_step(team.reasoning.start_trace("s", "Find a flat").id, thought="Look in Graz")
    team.recall("flat")

    ran = run("doctor")

    assert ran.status == 0
    assert [line.split()[:2] for line in ran.out.splitlines()] == [
        ["ok", part] for part in ("model", "reader", "reranker", "store", "indexes", "editors")
    ]


def test_it_makes_no_store_where_there_is_none(run, db):
    assert "none yet" in run("doctor").out
    assert not db.parent.exists()


def test_a_path_that_is_given_and_leads_nowhere_is_a_fault(run, db):
    ran = run("doctor", "--db", str(db), "--json")

    assert (ran.status, notes(ran, "fault")) == (1, [f"There is none at {db}. Check the path."])
    assert not db.parent.exists()


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM passages",
        "UPDATE passages SET terms = x''",
        "UPDATE passages SET vector = NULL",
        "DELETE FROM names",
        "INSERT INTO names VALUES ('default', 'dana', 1, 'nobody')",
    ],
)
def test_what_derives_from_the_text_is_repaired_but_not_in_a_dry_run(team, run, db, harm):
    before = answers(team)
    by_hand(db, harm)

    checked, repaired = run("doctor", "--dry-run", "--json"), run("doctor", "--json")

    assert (checked.status, repaired.status) == (1, 0)
    assert notes(repaired, "repaired")
    assert notes(run("doctor", "--json"), "repaired") == []
    with Memory(db) as reopened:
        assert answers(reopened) == answers(team) == before


def test_every_user_is_checked_unless_one_is_named(team, run, db):
    run("remember", "Ben lives in Lund.", "--user", "ben")
    by_hand(db, "DELETE FROM names WHERE user_id = 'ben'")

    assert run("doctor", "--dry-run", "--user", "default").status == 0
    assert [note[:8] for note in notes(run("doctor", "--dry-run", "--json"), "fault")] == ["User ben"]


def test_an_index_of_sqlites_own_is_rebuilt(team, run, db):
    team.close()
    swap = "PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = replace(sql, '{}', '{}')"
    by_hand(db, swap.format("(user_id, subject, relation)", "(user_id, relation, subject)"))

    assert run("doctor", "--dry-run").status == 1
    assert "SQLite's indexes" in notes(run("doctor", "--json"), "repaired")[0]
    assert run("doctor", "--dry-run").status == 0


def test_damage_to_the_record_is_named_and_the_file_is_not_touched(team, run, db):
    team.close()
    with closing(sqlite3.connect(db)) as connection:
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'sources'")
    damaged = bytearray(db.read_bytes())
    damaged[(page - 1) * 4096 : page * 4096] = b"\xff" * 4096
    db.write_bytes(damaged)

    ran = run("doctor")

    assert (ran.status, "Restore a backup" in ran.out) == (1, True)
    assert db.read_bytes() == damaged


def test_facts_that_have_lost_an_end_are_a_fault_that_stays(team, run, db):
    by_hand(db, "DELETE FROM nodes WHERE id IN (SELECT subject FROM facts WHERE object = 'Graz')")

    assert "Only a backup" in notes(run("doctor", "--json"), "fault")[0]


def test_a_missing_model_is_a_fault_and_the_store_is_still_checked(team, spawn, tmp_path):
    env = {"HF_HUB_OFFLINE": "1", "HITHERTO_MODELS": str(tmp_path / "none")}
    with spawn("doctor", "--json", env=env) as process:
        found = json.loads(process.communicate()[0])["findings"]

    assert [each["status"] for each in found] == ["fault", *["ok"] * 5]
    assert "Can't download" in found[0]["note"]


@pytest.mark.parametrize("file", ["tokenizer.json", "skim.onnx", "read.onnx"])
def test_a_damaged_reader_is_one_fault(run, tmp_path, monkeypatch, file):
    folder = shutil.copytree(network.FOLDER, tmp_path / "reader")
    (folder / file).write_bytes(b"cut short")
    monkeypatch.setattr(network, "FOLDER", folder)

    ran = run("doctor", "--json")

    assert (ran.status, notes(ran, "fault")) == (1, [f"{folder} is missing or damaged. Reinstall hitherto."])


def test_a_reader_that_loads_but_cannot_run_is_a_fault(run, tmp_path, monkeypatch):
    folder = shutil.copytree(network.FOLDER, tmp_path / "reader")
    shutil.copy(reranker.FILE, folder / "read.onnx")
    monkeypatch.setattr(network, "FOLDER", folder)

    assert len(notes(run("doctor", "--json"), "fault")) == 1


def test_a_missing_reranker_is_one_fault(run, tmp_path, monkeypatch):
    monkeypatch.setattr(reranker, "FILE", tmp_path / "gone.onnx")

    ran = run("doctor")

    [fault] = [line for line in ran.out.splitlines() if not line.startswith("ok")]
    assert (ran.status, ran.err, fault.split()[:2]) == (1, "", ["fault", "reranker"])


@pytest.mark.parametrize("editor", ["claude-code", "codex", "claude-desktop", "cursor"])
def test_an_editor_whose_python_has_gone_is_a_fault_until_it_is_installed_again(run, home, editor):
    run("install", editor)
    for file in (path for path in home.rglob("*") if path.is_file()):
        file.write_bytes(file.read_bytes().replace(json.dumps(sys.executable)[1:-1].encode(), b"gone-python"))

    assert notes(run("doctor", "--json"), "fault") == [
        f"It runs gone-python, which is not there. Run `hitherto install {editor}`."
    ]
    run("install", editor)
    assert run("doctor").status == 0


@pytest.mark.parametrize(
    ("settings", "status"),
    [('{"mcpServers": {"hitherto": ', 1), ('{"mcpServers": {"hitherto": 7}}', 1), ("// Not ours.", 0)],
)
def test_unusable_settings_are_a_fault_only_if_they_name_hitherto(run, home, settings, status):
    (home / ".cursor").mkdir(parents=True)
    (home / ".cursor" / "mcp.json").write_text(settings, "utf-8")

    assert run("doctor").status == status
