import random
import re
from contextlib import closing

import pytest

from hitherto.model.graph import Kind, Node
from hitherto.model.time import now
from hitherto.store import open_store
from hitherto.store.sqlite import scrub

pytestmark = pytest.mark.sqlite_only


def test_copies_left_by_page_splits_go_too(db):
    chance = random.Random(1)
    ids = [f"secret{chance.getrandbits(40):010x}" for _ in range(20_000)]
    erased = chance.sample(ids, 6_000)
    with closing(open_store(db)) as store:
        with store.write("ana") as graph:
            for id in ids:
                graph.nodes.add(
                    Node("node" + id[:5:-1], Kind.MESSAGE, now(), id + "x" * chance.randrange(300))
                )
        with store.erase("ana") as graph:
            graph.erasure.nodes(["node" + id[:5:-1] for id in erased])
        store.scrub()

    left = {found.decode() for found in re.findall(rb"secret[0-9a-f]{10}", db.read_bytes())}
    assert left == set(ids) - set(erased)


def test_a_scrub_that_a_reader_holds_up_is_reported_and_finished_later(
    memory, tell, db, on_disk, monkeypatch
):
    monkeypatch.setattr(scrub, "READERS_PATIENCE", 0)
    told = tell("The door code is kumquat.")

    with closing(open_store(db)) as other, other.read("default"):
        assert "may still be on the disk" in memory.forget(id=told.id).note
        assert on_disk("kumquat")

    assert "disk" not in memory.forget(id=told.id).note
    assert not on_disk("kumquat")
