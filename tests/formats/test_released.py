"""A store and an export that an earlier version wrote open whole, for good."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hitherto import Memory
from hitherto.language.models.encoder import default_encoder
from hitherto.learn.maintenance.doctor import check_store
from hitherto.server.http import tokens
from hitherto.store import open_store, schema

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
