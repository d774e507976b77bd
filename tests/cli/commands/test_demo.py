import shlex


def test_the_demo_shows_two_hops_a_change_the_past_and_an_unknown(run):
    *_, chain, changed, past, _, _, unknown = (scene["result"] for scene in run("demo", "--json").json)

    assert (chain["answers"], len(chain["path"])) == (["Evan"], 2)
    assert (changed["answers"], past["answers"], unknown["answers"]) == (["Graz"], ["Porto"], [])


def test_the_demo_reads_a_note_that_taught_no_fact_and_works_out_a_date(run):
    *_, quoted, worked, _ = (scene["result"] for scene in run("demo", "--json").json)

    assert (quoted["answers"], quoted["method"], quoted["path"]) == (["4821"], "text", [])
    assert (worked["answers"], worked["method"], len(worked["path"])) == (["2025-07-01"], "text", 1)


def test_the_commands_that_the_demo_shows_give_what_it_shows(run):
    shown = run("demo").out
    commands = [shlex.split(line)[2:] for line in shown.splitlines() if line.startswith("$ hitherto")]

    assert commands
    for command in commands:
        assert all(line in shown for line in run(*command).out.splitlines() if not line.startswith("id "))


def test_the_demo_leaves_the_users_own_store_alone(run, db):
    assert run("demo").status == 0
    assert not db.exists()


def test_the_demo_can_be_kept_but_only_in_an_empty_store(memory, run, db):
    assert run("demo", "--db", str(db)).status == 0
    assert memory.stats().memories == 5
    assert "already holds" in run("demo", "--db", str(db)).failure
