"""What the `Store` protocol promises, on every back end."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from hitherto import InputError, Memory, StoreError
from hitherto.memory.components import store_location
from hitherto.store import open_store


@pytest.fixture
def store(db):
    with closing(open_store(store_location(db))) as opened:
        yield opened


def put(store, name, value):
    with store.write("ana") as graph:
        graph.settings.set(name, value)


def get(store, name, user="ana"):
    with store.read(user) as graph:
        return graph.settings.get(name)


def test_a_write_that_fails_half_way_leaves_nothing(store):
    with pytest.raises(KeyboardInterrupt), store.write("ana") as graph:
        graph.settings.set("a", "1")
        raise KeyboardInterrupt

    with store.read("ana") as graph:
        assert (graph.settings.get("a"), graph.transaction.revision) == (None, 0)


def test_a_reader_keeps_its_snapshot_and_holds_up_no_writer(store):
    put(store, "a", "1")
    with store.read("ana") as graph:
        put(store, "a", "2")
        assert graph.settings.get("a") == "1"
    assert get(store, "a") == "2"


def test_a_closed_store_says_so(store):
    with store.read("ana") as graph:
        store.close()
        assert graph.settings.get("a") is None
    store.close()

    for use in (lambda: get(store, "a"), lambda: put(store, "a", "1")):
        with pytest.raises(StoreError, match="has been closed"):
            use()


def test_a_write_is_seen_only_by_its_user_and_only_once_it_is_committed(store):
    with store.write("ana") as graph:
        graph.settings.set("a", "1")
        assert get(store, "a") is None

    assert [get(store, "a", user) for user in ("ana", "Ana", "ana ")] == ["1", None, None]


def test_a_dry_run_changes_nothing(store):
    put(store, "a", "1")
    with store.erase("ana", dry_run=True) as graph:
        graph.erasure.everything()
        assert graph.settings.get("a") is None

    assert get(store, "a") == "1"


def test_threads_lose_no_update_and_each_makes_one_revision(store):
    def increment(_):
        with store.write("ana", durable=False) as graph:
            graph.settings.set("n", str(int(graph.settings.get("n") or 0) + 1))
        return get(store, "n")

    with ThreadPoolExecutor(16) as pool:
        assert all(pool.map(increment, range(200)))

    with store.read("ana") as graph:
        assert (graph.settings.get("n"), graph.transaction.revision) == ("200", 200)


def test_closing_one_store_leaves_another_on_the_same_place_open(store, db):
    open_store(store_location(db)).close()
    put(store, "a", "1")

    assert get(store, "a") == "1"


def test_text_that_looks_like_sql_stays_text(store):
    text = "it's 100%s ? $1 \\x00 IN () {} -- 🦊"
    put(store, text, text)

    assert get(store, text) == text


def test_text_sorts_by_its_bytes_and_an_empty_list_matches_nothing(store):
    with store.write("ana") as graph:
        for name in ("b", "é", "Z", "_a"):
            graph.settings.set(name, "")
        select = "SELECT name FROM settings WHERE user_id = ? AND name {} () ORDER BY name"

        assert graph.transaction.run(select.format("NOT IN")) == [("Z",), ("_a",), ("b",), ("é",)]
        assert graph.transaction.run(select.format("IN")) == []


def test_a_vector_comes_back_bit_for_bit(memory, tell, store):
    vector = bytes.fromhex("003c 0100 00bc 5535")  # 1, the smallest there is, -1 and a third
    said = tell("Hello.")
    with store.write(memory.user) as graph:
        [passage] = graph.passages.of([said.id])
        graph.passages.attach({passage.seq: vector})

    with store.read(memory.user) as graph:
        assert [entry.vector for entry in graph.passages.entries([passage.seq])] == [vector]


def test_the_longest_names_fit_in_every_index(db):
    """PostgreSQL limits an index entry to 2,704 bytes once compressed, so these don't compress."""
    chance = random.Random(0)

    def longest():
        return "".join(chr(chance.randrange(0x20000, 0x2A000)) for _ in range(250))

    user, session, subject, relation = (longest() for _ in range(4))
    with Memory(db, user=user) as memory:
        memory.remember(facts=[(subject, relation, longest())], session=session, speaker=longest())
        memory.remember(f"I live in P{''.join(chance.choices('abcdefghijklmnopqrstuvwxyz', k=5000))}.")

        assert len(memory.neighbors(subject).outgoing) == 1
        with pytest.raises(InputError, match="1,000 bytes"):
            memory.remember("Hello.", session=session + "!")
