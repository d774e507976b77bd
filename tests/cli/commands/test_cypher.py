import csv
import io

HOME = "MATCH ({name: $who})-[:LIVES_IN]->(home) RETURN home.name AS home, 1 AS n"
DANA = ("--params", '{"who": "Dana"}')


def test_rows_come_as_a_table_or_as_json(run, team):
    assert run("cypher", HOME, *DANA).out.splitlines() == ["home  n", "Graz  1"]
    assert run("cypher", HOME, *DANA, "--as-of", "2026-02-01", "--json").json == {
        "columns": ["home", "n"],
        "rows": [["Porto", 1]],
        "note": "",
    }


def test_csv_keeps_a_formula_as_text_and_a_number_as_a_number(run):
    query = (
        "RETURN '=1+1' AS `@a`, ' +x' AS b, -2 AS c,"
        """ 'one, "two"\\n' AS d, [date('2026-01-05')] AS e, null AS f"""
    )

    assert list(csv.reader(io.StringIO(run("cypher", query, "--csv").out))) == [
        ["'@a", "b", "c", "d", "e", "f"],
        ["'=1+1", "' +x", "-2", 'one, "two"\n', '["2026-01-05"]', ""],
    ]


def test_a_script_is_read_from_standard_input_and_writes_only_with_leave(run, memory):
    script = b"CREATE (:City {name: 'Oslo'});\nCREATE (:City {name: 'Graz'});\n"

    assert "writing is off" in run("cypher", "-", stdin=script).failure
    assert run("cypher", "-", "--write", stdin=script).err == "Nodes: 2 created.\n"
    assert "(:City)  2" in run("cypher").out


def test_malformed_options_are_named(run):
    assert "--params is not JSON" in run("cypher", "RETURN 1", "--params", "{").failure
    assert "`params`" in run("cypher", "RETURN 1", "--params", "[1]").failure
    assert "`timeout`" in run("cypher", "RETURN 1", "--timeout", "0").failure
    assert "one of --json and --csv" in run("cypher", "RETURN 1", "--json", "--csv").failure
