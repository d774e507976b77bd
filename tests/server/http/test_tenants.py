from contextlib import closing

import psutil
import pytest

from hitherto import StoreError
from hitherto.learn import indexing
from hitherto.memory.components import store_location
from hitherto.server.http.tenants import Room, Tenants
from hitherto.store import open_store

pytestmark = pytest.mark.both_back_ends


@pytest.fixture
def store(db):
    with closing(open_store(store_location(db))) as opened:
        yield opened


def use(tenants, user, *texts):
    with tenants.memory(user) as memory:
        memory.remember_many([{"text": text, "learn": False} for text in texts])
        return [found.text for found in memory.recall("boiler", method="keyword").memories]


def test_only_so_many_users_are_kept_and_a_dropped_one_loses_nothing(store):
    tenants = Tenants(store, room=Room(users=2))
    for user in "abcde":
        use(tenants, user, f"The boiler of {user}.")

    assert len(tenants) == 2
    assert use(tenants, "a") == ["The boiler of a."]


def test_large_memories_crowd_others_out_but_not_one_that_is_in_use(store):
    tenants = Tenants(store, room=Room(passages=2))
    use(tenants, "a", "The boiler is old.")
    with tenants.memory("b") as held:
        use(tenants, "c", "The boiler is new.", "It is blue.", "It hums.")

        assert len(tenants) == 2
        with tenants.memory("b") as again:
            assert again is held


@pytest.mark.sqlite_only
def test_only_so_many_users_keep_a_query_engine_running(store):
    before = set(psutil.Process().children())
    with closing(Tenants(store, room=Room(engines=1))) as tenants:
        use(tenants, "reader", "The boiler is old.")
        for user in "ab":
            with tenants.memory(user, querying=True) as memory:
                memory.sparql("ASK {}")

        assert (len(set(psutil.Process().children()) - before), len(tenants)) == (1, 2)
    assert set(psutil.Process().children()) <= before


def test_only_so_many_users_query_at_once_and_other_calls_go_on(store, monkeypatch):
    monkeypatch.setattr("hitherto.server.http.tenants._PATIENCE", 0)
    tenants = Tenants(store, room=Room(querying=1))

    with tenants.memory("a", querying=True), tenants.memory("a", querying=True):
        assert use(tenants, "b", "The boiler is old.")
        with pytest.raises(StoreError, match="busy"), tenants.memory("b", querying=True):
            pass
    with tenants.memory("b", querying=True) as memory:
        assert memory.user == "b"


def test_no_call_is_taken_after_closing(store):
    tenants = Tenants(store)
    tenants.close()

    with pytest.raises(StoreError, match="shutting down"):
        use(tenants, "a")


def test_a_retry_finishes_the_write_that_a_dead_server_began(memory, monkeypatch):
    def die(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as dying, pytest.raises(KeyboardInterrupt):
        dying.setattr(indexing, "embed", die)
        memory.remember("I live in Porto.", key="k")

    memory.remember("I live in Porto.", key="k")

    assert memory.recall("Where do I live?").answers == ["Porto"]
    assert (memory.stats().memories, memory.stats().pending) == (1, 0)
