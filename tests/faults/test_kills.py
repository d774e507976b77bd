import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from hitherto import Memory
from hitherto.learn.maintenance.reindex import reindex
from hitherto.store import open_store
from launchers import victim
from launchers.victim import Flat, pack

KILLS = 6


@pytest.fixture
def killed(db, packed, tmp_path):
    """Run a job on copies of the store, and kill it once in each sixth of its course. Yields each copy."""

    def copy(name):
        return shutil.copytree(db.parent, tmp_path / name) / db.name

    def killed(job, *arguments):
        unharmed = victim.run(job, copy("unharmed"), *arguments, kill=(0, 0))
        assert unharmed.returncode == 0, unharmed.stderr
        # New ids make the number of steps vary a little, so the very last ones are left out.
        stretch, chance = int(unharmed.stderr) * 0.97 / KILLS, random.Random(job)
        for turn in range(KILLS):
            kill = 1 + int(stretch * (turn + chance.random())), turn % 2 * chance.uniform(0, 0.005)
            ran = victim.run(job, store := copy(f"killed-{turn}"), *arguments, kill=kill)
            assert ran.returncode not in (0, 1), ran.stderr
            yield store, ran.stdout.split()

    return killed


def contents(memory):
    facts = sorted(str(event.fact) for event in memory.history().events)
    return facts, memory.stats(), sorted(entity.name for entity in memory.entities().entities)


def test_eight_writers_lose_nothing_though_a_ninth_is_killed_among_them(db, whole, held):
    names = ["Bag", "Bale", "Barrel", "Basket", "Box", "Case", "Chest", "Crate"]
    writers = [victim.start("remember_on_cue", db, name, 15) for name in names]
    writers.append(victim.start("remember_on_cue", db, "Sack", 15, kill=(500, 0)))
    assert [writer.stdout.readline() for writer in writers] == ["ready\n"] * 9
    for writer in writers:
        print(file=writer.stdin, flush=True)
    *survivors, ninth = map(victim.finish, writers)

    assert [(each.returncode, each.stderr) for each in survivors] == [(0, "")] * 8
    assert ninth.returncode not in (0, 1)
    acknowledged = {id for each in (*survivors, ninth) for id in each.stdout.split()}
    with whole(db) as memory:
        assert held(memory) >= acknowledged
        assert len(memory.neighbors("Orla").outgoing) == len(acknowledged) > 8 * 15
        assert memory.entities("Orla").count == 1


def test_a_killed_remember_keeps_what_it_acknowledged_and_a_retry_adds_nothing_twice(
    killed, packed, whole, held
):
    for store, acknowledged in killed("remember", "Box", 10):
        with whole(store) as memory:
            assert held(memory) >= {*packed, *acknowledged}
            assert len(memory.neighbors("Orla").outgoing) >= 20 + len(acknowledged)
            retried = [pack(memory, "Box", number).id for number in range(10)]

            assert retried[: len(acknowledged)] == acknowledged
            assert len(held(memory)) == len(memory.neighbors("Orla").outgoing) == 30


def test_a_killed_import_goes_on_to_the_same_end(killed, tmp_path, whole):
    rows = (f"Dana,lives_in,Town {number},{1900 + number}-01-01\n" for number in range(30))
    (table := tmp_path / "homes.csv").write_text("subject,relation,object,at\n" + "".join(rows), "utf-8")

    for store, _ in killed("import", table):
        with whole(store) as memory, whole(tmp_path / "unharmed" / store.name) as unharmed:
            memory.import_(table)
            assert contents(memory) == contents(unharmed)


def test_a_killed_import_of_an_export_is_there_whole_or_not_at_all(killed, tmp_path, whole, held):
    with Memory(":memory:", embedder=Flat()) as other:
        for number in range(10):
            pack(other, "Box", number)
        other.export(export := tmp_path / "other.jsonl")

    for store, _ in killed("import", export):
        with whole(store) as memory:
            assert (len(held(memory)), memory.stats().edges) in ((20, 20), (30, 30))


def test_a_killed_forget_took_all_or_nothing_and_a_repeat_clears_the_disk(db, killed, packed, whole, held):
    with Memory(db, embedder=Flat()) as memory:
        for number in range(5):
            memory.remember(facts=[("Quillon", "lost", f"Key {number}")])

    for store, acknowledged in killed("forget", "Quillon"):
        with whole(store) as memory:
            stats = memory.stats()
            assert (stats.memories, stats.edges) in ([(20, 20)] if acknowledged else [(20, 20), (25, 25)])
            memory.forget("Quillon")
            assert held(memory) == packed
        assert not any(b"quillon" in file.read_bytes().lower() for file in store.parent.iterdir())


def test_a_killed_reindex_never_mixes_two_models_vectors_and_goes_on(db, killed, whole, held):
    with Memory(db, embedder=Flat()) as memory:
        memory.remember_many({"text": f"Orla packed {number}.", "learn": False} for number in range(130))

    for store, _ in killed("reindex"):
        with closing(sqlite3.connect(store)) as connection:
            [(sizes,)] = connection.execute("SELECT count(DISTINCT length(vector)) FROM passages")
        with closing(open_store(store)) as opened:
            reindex(opened, "default", Flat(3), print)

        assert sizes <= 1
        with whole(store, Flat(3)) as memory:
            assert len(held(memory)) == 150


def test_a_killed_migration_leaves_the_old_format_or_the_new(killed, packed):
    def state(store):
        with closing(sqlite3.connect(store)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return connection.execute("PRAGMA user_version").fetchall(), list(connection.iterdump())

    for store, _ in killed("migrate"):
        old, new = (state(store.parents[1] / name / store.name) for name in ("store", "unharmed"))
        assert old != new
        assert state(store) in (old, new)
        if state(store) == old:
            interrupted = store

    assert victim.run("migrate", interrupted).returncode == 0
    assert state(interrupted) == new
