"""A store and an export that an earlier version wrote open whole, for good."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import numpy
import psycopg
import pytest

from hitherto import Memory, StoreError
from hitherto.cli import main
from hitherto.language.models.encoder import default_encoder
from hitherto.learn.maintenance.doctor import check_store
from hitherto.memory.components import store_location
from hitherto.model.graph import Kind
from hitherto.server.http import tokens
from hitherto.store import open_store, schema
from launchers.postgres import shard, sql

HERE = Path(__file__).parent


@pytest.fixture(params=range(1, schema.FORMAT + 1))
def released(request, tmp_path):
    return Path(shutil.copy(HERE / f"{request.param}.sqlite", tmp_path))


def records(export):
    return [json.loads(line) for line in export.read_bytes().splitlines()[1:-1]]


def assert_knows_its_life(memory):
    assert memory.recall("Where do I live?").answers == ["Graz"]
    assert memory.recall("Where do I live?", as_of="2024-06-01").support == ["I live in Porto."]
    assert [fact.dst for fact in memory.neighbors("Fenn").outgoing] == ["Zig"]
    assert memory.recall("Łodzi", method="keyword").memories[0].text == "Zoë z Łodzi ma 41 lat."
    assert memory.recall("Orla job", method="vector").memories[0].text == "Orla works at Fenn."
    assert memory.short_term.get_conversation("home").messages[0].metadata == {"n": [1.5]}
    assert all(text in memory.context("olives, flat") for text in ("French", "No olives", "Found one"))
    assert memory.cypher("MATCH (boat:Boat) RETURN boat.crew").rows == [[6]]
    assert not memory.remember("The door code is 4711.", key="code").stored_raw
    assert [fact.dst for fact in memory.remember("I moved to Oslo.").retired] == ["Graz"]


def test_a_released_store_answers_as_it_did_and_goes_on_learning(released):
    with Memory(released, user="alex") as alex, Memory(released, user="ben") as ben:
        assert_knows_its_life(alex)
        assert ben.recall("Where do I live?").answers == ["Lund"]
    with closing(open_store(released)) as store:
        assert [token.name for token in tokens.listed(store)] == ["laptop"]


def test_every_record_of_a_released_store_is_read_and_needs_no_repair(released, tmp_path):
    assert {each.status for each in check_store(released, None, default_encoder(), mend=False)} == {"ok"}
    with Memory(released, user="alex") as memory:
        memory.export(export := tmp_path / "now.jsonl")

    for then, now in zip(records(HERE / f"{released.stem}.jsonl"), records(export), strict=True):
        assert then.items() <= now.items()


def test_a_released_store_comes_to_have_the_tables_of_a_new_one(released, db):
    def tables(path):
        open_store(path).close()
        with closing(sqlite3.connect(path)) as connection:
            return sorted(connection.execute("SELECT name, sql FROM sqlite_master"))

    assert tables(released) == tables(db), "A released migration was edited. Add a new one instead."


def test_a_released_export_is_imported_whole(released, memory):
    assert memory.import_(HERE / f"{released.stem}.jsonl").skipped == []
    assert_knows_its_life(memory)


def test_format_1_was_said_in_utc_and_format_2_knows_its_zones(released):
    with closing(open_store(released)) as store, store.read("alex") as graph:
        zoned = [str(node.local_at) for node in graph.nodes.of_kind(Kind.MESSAGE) if node.utc_offset]

    assert zoned == ([] if released.stem == "1" else ["2025-09-15 06:30:00+08:00"])


def copy_to_postgres(released, url):
    """Put the store's rows into an empty one of its format."""
    with closing(sqlite3.connect(released)) as file, psycopg.connect(url) as database:
        for (table,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            for row in file.execute(f"SELECT * FROM {table}"):
                if table == "passages" and row[-1]:
                    row = (*row[:-1], str(numpy.frombuffer(row[-1], "<f2").tolist()))
                database.execute(f"INSERT INTO hitherto.{table} VALUES ({', '.join(['%s'] * len(row))})", row)


@contextmanager
def as_released(released):
    with pytest.MonkeyPatch.context() as then:
        then.setattr(schema, "FORMAT", int(released.stem))
        then.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[: schema.FORMAT])
        yield


def assert_keeps_zones(memory):
    memory.remember("I sold the Kona yesterday.", at="2026-09-15T06:30+08:00")
    assert "[2026-09-15] user: I sold" in memory.context()


@pytest.mark.servers
def test_a_released_store_on_postgresql_opens_whole(released, postgres):
    with postgres.database() as url:
        with as_released(released):
            open_store(store_location(url)).close()
        copy_to_postgres(released, url)

        with Memory(url, user="alex") as memory:
            assert_knows_its_life(memory)
            assert_keeps_zones(memory)


@pytest.mark.servers
def test_a_sharded_store_of_format_1_migrates_once_its_nodes_have(postgres, nodes, tmp_path):
    released = Path(shutil.copy(HERE / "1.sqlite", tmp_path))
    with postgres.database() as url, nodes[0].database() as first, nodes[1].database() as second:
        with as_released(released):
            open_store(store_location(url)).close()
            copy_to_postgres(released, url)
            shard(url, [first, second])

        for node, behind in ((first, "hitherto_0, hitherto_1"), (second, "hitherto_1")):
            with pytest.raises(StoreError, match=f"try again: {behind}. Nothing was changed"):
                Memory(url)
            assert sql(url, "SELECT version FROM hitherto.format") == [(1,)]
            assert main(["stats", "--db", node]) == 0

        for user in ("alex", "ben", *"abcd"):
            with Memory(url, user=user) as memory:
                if user == "alex":
                    assert_knows_its_life(memory)
                assert_keeps_zones(memory)
        for node in (first, second):
            assert sql(node, "SELECT max(utc_offset) FROM hitherto.nodes") == [(8 * 3600,)]
