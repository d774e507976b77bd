import os
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hitherto import Memory
from launchers import victim
from launchers.victim import Flat, pack

posix_only = pytest.mark.skipif(os.name != "posix", reason="limits and permission bits are POSIX")


def refusal(ran):
    assert ran.returncode == 1
    [line] = ran.stderr.splitlines()
    return line


@posix_only
@pytest.mark.parametrize("room", [40_000, 300_000, 1_000_000])
def test_a_disk_that_fills_up_says_so_and_keeps_what_was_acknowledged(db, packed, whole, held, room):
    ran = victim.run("remember", db, "Box", 1000, largest_file=room)

    assert "has room" in refusal(ran)
    with whole(db) as memory:
        assert held(memory) >= {*packed, *ran.stdout.split()}
        assert pack(memory, "Bag", 1).learned


@posix_only
def test_an_export_that_does_not_fit_leaves_the_earlier_one(db, tmp_path):
    with Memory(db, embedder=Flat()) as memory:
        memory.remember("word " * 50_000, learn=False)
    (export := tmp_path / "exports" / "memory.jsonl").parent.mkdir()
    export.write_bytes(b"earlier")

    ran = victim.run("command", db, "export", export, largest_file=100_000)

    assert str(export) in refusal(ran)
    assert [file.read_bytes() for file in export.parent.iterdir()] == [b"earlier"]


@posix_only
@pytest.mark.parametrize("what", ["folder", "file"])
def test_a_read_only_store_says_so_and_works_again_once_it_is_writable(db, packed, whole, held, what):
    locked = db.parent if what == "folder" else db
    locked.chmod(0o500)
    try:
        wrote = victim.run("remember", db, "Box", 1, unprivileged=True)
        checked = victim.run("command", db, "doctor", "--dry-run", unprivileged=True)
    finally:
        for path in (db.parent, *db.parent.iterdir()):
            path.chmod(0o700)

    assert re.search("read-only|may read and write", refusal(wrote))
    assert refusal(wrote) in checked.stdout
    assert victim.run("remember", db, "Crate", 20, unprivileged=True).stderr == ""
    with whole(db) as memory:
        assert held(memory) == packed


def test_a_file_that_another_process_has_locked_is_read_but_not_written(db, packed, whole, held):
    with closing(sqlite3.connect(db, isolation_level=None)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        wrote = victim.run("remember", db, "Box", 1, patience=0.1)
        read = victim.run("command", db, "neighbors", "Orla", patience=0.1)

    assert "is locked" in refusal(wrote)
    assert "Crate 19" in read.stdout
    with whole(db) as memory:
        assert held(memory) == packed


@pytest.mark.parametrize(
    "damage", [lambda whole: whole[:-9000], lambda whole: whole[:8192].ljust(len(whole))]
)
def test_a_damaged_file_says_so_and_is_left_for_salvage(db, packed, damage):
    db.write_bytes(damaged := damage(db.read_bytes()))

    assert "is damaged" in refusal(victim.run("remember", db, "Box", 1))
    assert db.read_bytes() == damaged


def test_the_documented_backup_is_whole_though_a_writer_runs_and_it_restores(db, whole, held, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "faults.md").read_text("utf-8")
    with victim.start("remember", db, "Crate", 100_000) as writer:
        try:
            acknowledged = {writer.stdout.readline().strip() for _ in range(20)}
            monkeypatch.chdir(db.parent)
            exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
            assert all(writer.stdout.readline() for _ in range(5))
        finally:
            writer.kill()

    for file in db.parent.glob("memory.db*"):
        file.unlink()
    shutil.copy("backup.db", db)

    with whole(db) as memory:
        assert held(memory) >= acknowledged
        assert pack(memory, "Box", 1).learned
