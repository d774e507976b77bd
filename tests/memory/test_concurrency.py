import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

from hitherto import Memory
from launchers.postgres import sql

WRITER = """
import sys
from hitherto import Memory

class Flat:
    name, dimensions = "flat", 2
    def embed(self, texts):
        return [[1, len(text)] for text in texts]

db, user, name, count = sys.argv[1:]
print("ready", flush=True)
sys.stdin.readline()
with Memory(db, user=user, embedder=Flat()) as memory:
    for n in range(int(count)):
        print(memory.remember(facts=[("Orla", "packed", f"{name} {n}")]).id, flush=True)
"""


def start_together(stack, db, writers):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    commands = ([sys.executable, "-c", WRITER, str(db), *map(str, arguments)] for arguments in writers)
    processes = [stack.enter_context(subprocess.Popen(command, **pipes)) for command in commands]
    for process in processes:
        assert process.stdout.readline() == "ready\n"
    for process in processes:
        process.stdin.close()
    return processes


def stored_ids(db):
    if isinstance(db, str):
        return {id for (id,) in sql(db, "SELECT id FROM hitherto.nodes WHERE kind = 'message'")}
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return {id for (id,) in connection.execute("SELECT id FROM nodes WHERE kind = 'message'")}


def test_processes_that_create_and_write_one_store_at_once_lose_nothing(db):
    with ExitStack() as stack:
        writers = start_together(stack, db, [("ana", "Crate", 50), ("ana", "Box", 50), ("ben", "Bag", 50)])
        acknowledged = {id for writer in writers for id in writer.stdout.read().split()}

    assert len(acknowledged) == 150
    assert stored_ids(db) == acknowledged
    with Memory(db, user="ana") as ana:
        assert len(ana.neighbors("Orla").outgoing) == 100
        assert (ana.entities("Orla").count, ana.entities("Bag").count) == (1, 0)


def test_a_killed_writer_leaves_every_acknowledged_write(db):
    with ExitStack() as stack:
        (writer,) = start_together(stack, db, [("ana", "Crate", 100_000)])
        acknowledged = {writer.stdout.readline().strip() for _ in range(20)}
        writer.kill()

    assert stored_ids(db) >= acknowledged


def test_forgetting_while_another_process_writes_loses_only_what_was_asked(memory, tell, db, on_disk):
    secrets = [tell(f"Code {n} is kumquat.").id for n in range(5)]
    with ExitStack() as stack:
        (writer,) = start_together(stack, db, [("ben", "Crate", 100)])
        first = writer.stdout.readline().strip()
        assert [memory.forget(id=id).note for id in secrets] == [""] * 5
        acknowledged = {first, *writer.stdout.read().split()}

    assert len(acknowledged) == 100
    assert stored_ids(db) == acknowledged
    assert not on_disk("kumquat")


def test_thirty_mixed_calls_at_once_are_all_applied(memory, tell, db):
    for n in range(5):
        tell(f"Orla lost Key {n}.", ("Orla", "lost", f"Key {n}"))
    calls = [
        *(lambda n=n: tell(f"Orla packed Crate {n}.", ("Orla", "packed", f"Crate {n}")) for n in range(15)),
        *(lambda n=n: memory.forget(f"Key {n}") for n in range(5)),
        *[lambda: memory.recall("crate"), memory.history] * 5,
    ]
    with ThreadPoolExecutor(len(calls)) as pool:
        list(pool.map(lambda call: call(), calls))
    memory.close()

    assert len(stored_ids(db)) == 15
    with Memory(db) as reopened:
        assert {fact.dst for fact in reopened.neighbors("Orla").outgoing} == {f"Crate {n}" for n in range(15)}
