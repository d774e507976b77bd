import os

import pytest

PROMPT = b"[y/N] "


@pytest.fixture
def keyboard():
    """A terminal: the end to type at, and the end that a command reads."""
    ends = pytest.importorskip("pty").openpty()
    yield ends
    for end in ends:
        os.close(end)


def until_asked(process) -> str:
    shown = b""
    while not shown.endswith(PROMPT):
        shown += (more := process.stderr.read1())
        assert more, shown
    return shown.decode()


@pytest.mark.parametrize(
    ("typed", "erased"), [(b"y\n", True), (b"n\n", False), (b"\n", False), (b"\x04", False)]
)
def test_forget_shows_what_will_go_and_erases_only_on_a_yes(team, spawn, keyboard, typed, erased):
    with spawn("forget", "Farah", stdin=keyboard[1]) as process:
        shown = until_asked(process)
        assert team.neighbors("Farah").entity
        os.write(keyboard[0], typed)
        process.communicate()

    assert "Evan --MANAGED_BY--> Farah" in shown
    assert "Evan is managed by Farah." in shown
    assert (team.neighbors("Farah").entity is None) is erased
    assert (process.returncode == 0) is erased


def test_what_is_written_while_it_asks_is_not_erased_unseen(team, spawn, keyboard):
    with spawn("forget", "Farah", stdin=keyboard[1]) as process:
        until_asked(process)
        team.remember(facts=[("Farah", "lives_in", "Oslo")])
        os.write(keyboard[0], b"y\nn\n")
        asked_again = process.communicate()[1]

    assert b"Farah --LIVES_IN--> Oslo" in asked_again
    assert team.neighbors("Farah").entity


@pytest.mark.parametrize("arguments", [["Farah"], ["Farah", "--json"], ["--everything"]])
def test_without_a_terminal_nothing_is_erased_unasked(team, run, arguments):
    before = team.stats()

    assert "--yes" in run("forget", *arguments, stdin=b"y\n").failure
    assert team.stats() == before


def test_a_dry_run_erases_nothing_even_with_yes(team, run):
    assert "Would erase" in run("forget", "Farah", "--dry-run", "--yes").out
    assert team.neighbors("Farah").entity


def test_yes_erases_an_entity_a_memory_a_session_or_everything(team, run):
    code = team.remember("The door code is 4471.")
    team.remember("Lunch is at noon.", session="chat")

    assert run("forget", "Farah", "--yes", "--json").json["removed_entity"] == "Farah"
    assert run("forget", "--id", code.id, "--yes", "--json").json["memories_removed"] == 1
    assert run("forget", "--session", "chat", "-y", "--json").json["memories_removed"] == 1
    assert "Erased" in run("forget", "--everything", "--yes").out
    assert team.stats().memories == 0


def test_a_subject_that_is_no_entity_lists_the_ids_to_choose_from(memory, run):
    code = memory.remember("The door code is 4471.", learn=False)

    out = run("forget", "door code").out

    assert "Nothing was forgotten." in out
    assert f"{code.id}  The door code is 4471." in out
