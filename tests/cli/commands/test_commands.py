import json
import sqlite3
from contextlib import closing
from importlib.metadata import version

import pytest

from hitherto import Memory


def test_remember_says_what_it_learned_and_what_that_replaced(team, run):
    out = run("remember", "--facts", '[["Dana", "lives_in", "Oslo"]]', "--at", "2026-05-01").out

    learned, retired, _id = out.splitlines()
    assert learned.startswith("learned  Dana --LIVES_IN--> Oslo")
    assert retired.startswith("retired  Dana --LIVES_IN--> Graz")
    assert retired.endswith("until 2026-05-01)")


def test_remember_passes_on_who_said_it_where_and_when(memory, run):
    said = ["remember", "The boiler is fixed.", "--speaker", "Orla", "--session", "home", "--key", "k1"]
    first = run(*said, "--at", "2026-02-03", "--metadata", '{"via": "sms"}', "--json").json

    assert run(*said, "--json").json["id"] == first["id"]
    [kept] = memory.recall("boiler").memories
    assert (kept.id, kept.speaker, kept.session, kept.at.day) == (first["id"], "Orla", "home", 3)


@pytest.mark.parametrize(
    ("flags", "teaches"),
    [
        ([], True),
        (["--no-learn"], False),
        (["--role", "assistant"], False),
        (["--role", "assistant", "--learn"], True),
    ],
)
def test_only_a_user_teaches_unless_told_otherwise(run, flags, teaches):
    assert bool(run("remember", "Orla works at Fenn.", *flags, "--json").json["learned"]) is teaches


@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_remember_reads_standard_input(memory, run, arguments):
    run("remember", *arguments, stdin=b"The gate sticks.\nLift it first.\n")

    assert memory.recall("gate").memories[0].text == "The gate sticks.\nLift it first."


def test_facts_alone_leave_standard_input_unread(memory, run):
    run("remember", "--facts", '[["Orla", "works_at", "Fenn"]]', stdin=b"the rest of a shell loop")

    assert memory.recall("shell loop", method="keyword").memories == []


@pytest.mark.parametrize(
    ("arguments", "call"),
    [
        (["recall", "Where does Dana live?"], lambda m: m.recall("Where does Dana live?")),
        (
            ["recall", "Dana", "--method", "keyword", "--k", "1"],
            lambda m: m.recall("Dana", method="keyword", k=1),
        ),
        (
            ["recall", "Where does Dana live?", "--as-of", "2026-02-01"],
            lambda m: m.recall("Where does Dana live?", as_of="2026-02-01"),
        ),
        (["recall", "Dana", "--known-at", "2020-01-01"], lambda m: m.recall("Dana", known_at="2020-01-01")),
        (["recall", "managed", "--about", "Farah"], lambda m: m.recall("managed", about="Farah")),
        (["recall", "Dana", "--session", "other"], lambda m: m.recall("Dana", session="other")),
        (
            ["recall", "Dana", "--since", "2026-01-06", "--until", "2026-02-01"],
            lambda m: m.recall("Dana", since="2026-01-06", until="2026-02-01"),
        ),
        (["compare", "Who manages Dana?"], lambda m: m.compare("Who manages Dana?")),
        (["neighbors", "Evan"], lambda m: m.neighbors("Evan")),
        (["entities", "--filter", "a"], lambda m: m.entities("a")),
        (["history", "Dana", "--since", "2026-02-01"], lambda m: m.history("Dana", since="2026-02-01")),
        (["history", "--until", "2026-02-01"], lambda m: m.history(until="2026-02-01")),
        (["stats"], lambda m: m.stats()),
        (["forget", "Evan", "--dry-run"], lambda m: m.forget("Evan", dry_run=True)),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_json_is_exactly_the_librarys_result(team, run, arguments, call):
    assert run(*arguments, "--json").json == call(team).to_dict()
    assert run(*arguments).out.strip()


def test_context_prints_the_block_as_it_is(team, run):
    block = team.context("Dana", budget=200)

    assert run("context", "Dana", "--budget", "200").out == block + "\n"
    assert run("context", "Dana", "--budget", "200", "--json").json == {"context": block}


def test_an_answer_comes_first_and_then_its_proof(team, run):
    shown = run("recall", "Who does Dana's manager report to?", "--show-path").out.splitlines()

    assert shown == [
        "Farah",
        "",
        "path     Dana --MANAGED_BY--> Evan",
        "         Evan --MANAGED_BY--> Farah",
        "because  Dana is managed by Evan.",
        "         Evan is managed by Farah.",
    ]


def test_an_unknown_answer_is_said_to_be_unknown_and_is_no_failure(team, run):
    ran = run("recall", "Where does Evan live?")

    assert (ran.status, ran.out.splitlines()[0]) == (0, "Unknown.")


def test_a_search_marks_what_is_outdated(team, run):
    assert "2026-01-07  (outdated) Dana lives in Porto." in run("recall", "Porto", "--method", "keyword").out


def test_a_merge_can_be_seen_and_undone(memory, run):
    memory.remember(facts=[("Bob", "works_at", "Fenn"), ("Robert Hale", "lives_in", "Graz")])

    assert "Bob is merged into Robert Hale." in run("merge", "Bob", "Robert Hale").out
    assert "Robert Hale (also Bob)" in run("entities").out
    assert run("unmerge", "Bob", "--json").json["merged"] is False


def test_flags_choose_the_store_and_user_before_the_environment_does(run, tmp_path, monkeypatch):
    monkeypatch.setenv("HITHERTO_USER", "ana")
    other = tmp_path / "other.db"
    run("remember", "One.")
    run("remember", "Two.", "--db", str(other), "--user", "ben")

    assert run("stats", "--json").json["memories"] == 1
    assert run("stats", "--user", "ben", "--json").json["memories"] == 0
    with Memory(other, user="ben") as memory:
        assert memory.stats().memories == 1


def test_the_version_is_the_packages(run):
    assert run("--version").out == f"hitherto {version('hitherto')}\n"


def test_no_arguments_give_the_help(run):
    assert run() == run("--help")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["remember"], "empty"),
        (["remember", "  "], "empty"),
        (["remember", "Hi.", "--at", "last week"], "ISO date"),
        (["remember", "--facts", "Dana works_at Acme"], "--facts is not JSON"),
        (["remember", "--facts", json.dumps([["Dana", "works_at"]])], "facts[0]"),
        (["remember", "Hi.", "--metadata", "[]"], "metadata"),
        (["recall"], "Missing argument"),
        (["recall", "Who?", "--method", "magic"], "auto, graph"),
        (["recall", "Who?", "--k", "many"], "--k"),
        (["recall", "Who?", "--asof", "2026-01-01"], "--as-of"),
        (["recal", "Who?"], "recall"),
        (["merge", "Nobody", "No one"], "No entity"),
        (["forget"], "exactly one"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_bad_input_gets_one_line_and_changes_nothing(memory, run, arguments, cause):
    assert cause in run(*arguments).failure
    assert memory.stats().memories == 0


def test_a_text_past_the_limit_is_refused(run):
    assert "limit" in run("remember", stdin=b"a" * 10_000_001).failure


def test_a_file_that_is_no_store_is_left_alone(run, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database.\n" * 100)

    assert "notes.txt" in run("remember", "Hi.", "--db", str(notes)).failure
    assert notes.read_text() == "Not a database.\n" * 100


def test_a_store_in_a_newer_format_says_to_upgrade(run, db):
    run("stats")
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("PRAGMA user_version = 999")

    assert "Upgrade" in run("stats").failure


def test_with_no_model_a_text_is_still_kept_and_found(spawn, tmp_path):
    offline = {"HITHERTO_MODELS": str(tmp_path / "no-models"), "HF_HUB_OFFLINE": "1"}

    written = spawn("remember", "The spare key is under the fern.", env=offline)
    assert b"catch up" in written.communicate()[0]
    assert written.returncode == 0
    assert b"under the fern" in spawn("recall", "spare key", env=offline).communicate()[0]


@pytest.mark.parametrize(("first", "second"), [("Acme Corp.", "Acme"), ("Acme", "Acme Corp.")])
def test_a_company_is_one_entity_with_or_without_its_suffix(run, first, second):
    run("remember", f"Dana works at {first.rstrip('.')}.")
    run("remember", f"Evan works at {second.rstrip('.')}. He lives in Linz.")

    assert [each["name"] for each in run("entities", "--filter", "acme", "--json").json["entities"]] == [
        first
    ]
    assert run("recall", "Where does Evan work?").out.splitlines()[0] == first
    for name in (first, second):
        assert run("recall", f"Who works at {name}?", "--json").json["answers"] == ["Dana", "Evan"]


def test_a_fact_is_shown_from_the_day_that_the_speaker_meant(run):
    told = run("remember", "I adopted Biscuit yesterday.", "--at", "2026-09-15T06:30+08:00")

    assert "(from 2026-09-14)" in told.out


def test_without_a_time_a_command_is_in_the_machines_zone(run, far_from_utc):
    assert f"(from {far_from_utc.yesterday})" in run("remember", "I adopted Biscuit yesterday.").out
