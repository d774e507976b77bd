import json

from hitherto import Memory

TABLE = "subject,relation,object\nOrla,works_at,Fenn\nOrla,likes,\n"


def test_import_counts_what_came_in_and_names_what_was_skipped(run, tmp_path):
    (path := tmp_path / "facts.csv").write_text(TABLE)

    first, second = run("import", str(path)), run("import", str(path), "--json")

    rows = [" ".join(line.split()) for line in first.out.splitlines()]
    assert {"format csv", "entities 2", "facts 1", "skipped facts.csv, line 3: It has no object."} <= set(
        rows
    )
    assert (second.json["memories"], second.json["known"]) == (0, 1)


def test_import_fails_if_it_could_read_nothing(run, tmp_path):
    (path := tmp_path / "a.json").write_text('{"a": 1}')

    assert "none of the formats" in run("import", str(path)).failure
    assert "empty" in run("import", "").failure


def test_a_stopped_import_says_how_to_go_on(run, monkeypatch):
    def stop(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(Memory, "import_", stop)

    stopped = run("import", "notes.md")

    assert (stopped.status, stopped.failure) == (
        130,
        "hitherto: Stopped. Run the same command to go on from here.",
    )


def test_export_and_import_copy_a_memory_to_another_user(run, team, tmp_path):
    path = tmp_path / "Łódź.jsonl"

    assert run("export", str(path), "--json").json["format"] == "hitherto"
    run("import", str(path), "--user", "copy")

    assert json.loads(path.read_text(encoding="utf-8").splitlines()[0])["version"] == 2
    assert run("history", "--user", "copy", "--json").json == run("history", "--json").json


def test_an_export_of_nothing_asks_whether_the_right_memory_was_named(team, run, tmp_path):
    path = str(tmp_path / "backup.jsonl")

    assert "check --db and --user" in run("export", path, "--user", "mistyped").out
    assert "--user" not in run("export", path).out


def test_a_fact_from_rdf_is_shown_by_its_names_alone(run, tmp_path):
    (path := tmp_path / "team.ttl").write_text("@prefix : <http://example.org/> . :Ana :reportsTo :Bo .")
    run("import", str(path))

    out = run("recall", "Who does Ana report to?", "--show-path").out

    assert out == "Bo\n\npath  Ana --REPORTS_TO--> Bo\n"
    assert run("recall", "Who does Ana report to?", "--json").json["facts"][0]["properties"] == {}
    run("export", str(page := tmp_path / "team.md"))
    assert "example.org/reportsTo" not in page.read_text("utf-8")
