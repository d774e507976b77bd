HOME = 'SELECT ?home { [ schema:name "Dana" ] schema:homeLocation/schema:name ?home }'


def test_rows_come_as_a_table_as_json_or_as_csv(run, team):
    assert run("sparql", HOME).out.split() == ["home", "Graz"]
    assert run("sparql", HOME, "--as-of", "2026-02-01", "--json").json["rows"] == [["Porto"]]
    assert run("sparql", "-", "--csv", stdin=HOME.encode()).out == "home\nGraz\n"
    assert "rel:MANAGED_BY" in run("sparql").out


def test_an_update_needs_the_write_flag(run, team):
    update = "DELETE WHERE { ?who schema:homeLocation ?home }"

    assert "writing is off" in run("sparql", update).failure
    assert run("sparql", update, "--write").err == "Facts: 1 closed.\n"
    assert team.recall("Where does Dana live?").answers == []
