"""What `forget` and `doctor` make of writes that the hooks could not deliver."""

import json
import os

import pytest

from hitherto.agents.transport import Local
from hitherto.model.errors import StoreError


@pytest.fixture
def queue(editor, monkeypatch):
    """Send a reply while the store is out of reach."""

    def out_of_reach(*_, **__):
        raise StoreError("It is locked.")

    def queue(reply, session="one", *options):
        with monkeypatch.context() as patch:
            patch.setattr(Local, "call", out_of_reach)
            editor(session, "shop", *options).stop(reply)

    return queue


@pytest.fixture
def queued(private_data_folder):
    return lambda: "".join(file.read_text() for file in private_data_folder.glob("hitherto/outbox/*/*"))


@pytest.mark.parametrize("known", [True, False])
def test_a_subject_is_cut_from_waiting_and_refused_writes(editor, queue, queued, memory, said, known):
    if known:
        memory.long_term.add_entity("Quenby", "Person")
    editor("x" * 2000).stop("Quenby is refused.")
    queue("Quenby is ill. The kettle works.")

    shown = memory.forget("Quenby", dry_run=True)
    assert queued().count("Quenby") == 2
    gone = memory.forget("Quenby")

    assert shown.sentences == gone.sentences == ["Quenby is refused.", "Quenby is ill."]
    assert "Nothing was forgotten" not in gone.note
    assert "Quenby" not in queued()
    editor().start()
    assert said() == [("assistant", "The kettle works.")]


def test_a_session_or_everything_goes_but_not_another_users_or_stores(queue, queued, memory, db, tmp_path):
    queue("Heron.", "one")
    queue("Egret.", "two", "--user", "default", "--db", db.parent / ".." / db.parent.name / db.name)
    queue("Stork.", "one", "--user", "ben")
    queue("Crane.", "one", "--db", tmp_path / "other.db")

    assert memory.forget(session="one").sentences == ["Heron."]
    assert memory.forget(everything=True).sentences == ["Egret."]
    assert [bird for bird in ("Heron", "Egret", "Stork", "Crane") if bird in queued()] == ["Stork", "Crane"]


def test_a_file_that_was_cut_short_goes_whole(queue, queued, memory, private_data_folder):
    queue("Hello.\nZoë is ill.")
    [file] = private_data_folder.rglob("*.json")
    file.with_suffix(".part").write_text(file.read_text()[:-20])

    memory.forget("Zoë")

    assert (queued().count("Hello"), queued().count("is ill")) == (1, 0)


def test_the_doctor_reports_writes_that_are_stuck_or_set_aside(editor, queue, run, private_data_folder):
    def faults():
        found = json.loads(run("doctor", "--json")[1])["findings"]
        return [each["note"] for each in found if (each["part"], each["status"]) == ("outbox", "fault")]

    editor("x" * 2000).stop("It is refused.")
    queue("It waits.")
    [waiting] = private_data_folder.rglob("*.json")
    os.utime(waiting, (1e9, 1e9))
    assert [note.split(" in ")[0] for note in faults()] == ["Writes that wait", "Writes that were set aside"]

    editor().start()
    next(private_data_folder.rglob("*.refused")).unlink()
    assert faults() == []
