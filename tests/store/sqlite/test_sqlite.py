import os
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from hitherto import StoreError
from hitherto.store import open_store, schema
from hitherto.store.sqlite import file as sqlite_file

pytestmark = pytest.mark.sqlite_only
posix_only = pytest.mark.skipif(os.name != "posix", reason="permission bits are POSIX")


@pytest.fixture
def store(db):
    with closing(open_store(db)) as opened:
        yield opened


def put(store, name, value):
    with store.write("ana") as graph:
        graph.settings.set(name, value)


def get(store, name):
    with store.read("ana") as graph:
        return graph.settings.get(name)


def run_sql(path, script):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def assert_refused_untouched(path, message):
    before = path.read_bytes(), path.stat().st_mode
    with pytest.raises(StoreError, match=message) as refusal:
        open_store(path)
    assert "\n" not in str(refusal.value)
    assert (path.read_bytes(), path.stat().st_mode) == before
    assert list(path.parent.iterdir()) == [path]


@posix_only
def test_the_file_its_log_and_its_folder_are_for_the_owner_alone(store, db):
    put(store, "a", "1")

    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (db.parent, *db.parent.iterdir())}
    assert modes == {"store": 0o700, "memory.db": 0o600, "memory.db-wal": 0o600, "memory.db-shm": 0o600}


@posix_only
def test_an_empty_file_becomes_a_private_store(tmp_path):
    path = tmp_path / "empty.db"
    path.touch(0o644)
    open_store(path).close()

    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_path_may_hold_what_a_url_gives_meaning_to(tmp_path):
    path = tmp_path / "Łódź #1 100%25" / "a&b=c.db"
    with closing(open_store(path)) as store:
        put(store, "a", "1")
        assert get(store, "a") == "1"
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("content", [b"\n", b"ok", b"Dear diary,\n" * 500], ids=len)
def test_a_file_that_is_no_database_is_refused(tmp_path, content):
    (tmp_path / "notes.txt").write_bytes(content)
    assert_refused_untouched(tmp_path / "notes.txt", "not a hitherto store")


@pytest.mark.parametrize("script", ["CREATE TABLE users (name)", "PRAGMA application_id = 7"])
def test_another_programs_database_is_refused(db, script):
    run_sql(db, script)
    assert_refused_untouched(db, "another program's")


def test_a_newer_format_is_refused(db):
    open_store(db).close()
    run_sql(db, f"PRAGMA user_version = {schema.FORMAT + 1}")
    assert_refused_untouched(db, "Upgrade hitherto")


def test_writing_stops_once_a_newer_version_has_migrated_the_file(store, db):
    run_sql(db, f"PRAGMA user_version = {schema.FORMAT + 1}")
    with pytest.raises(StoreError, match="Upgrade hitherto"):
        put(store, "a", "1")


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(StoreError, match="is not a file"):
        open_store(tmp_path)


def test_a_path_through_a_file_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="can't be created"):
        open_store(tmp_path / "file" / "memory.db")


def test_an_older_format_is_migrated_whole_or_not_at_all(db, monkeypatch):
    with closing(open_store(db)) as store:
        put(store, "a", "1")
    released = schema.MIGRATIONS
    monkeypatch.setattr(schema, "FORMAT", len(released) + 1)

    monkeypatch.setattr(schema, "MIGRATIONS", (*released, "CREATE TABLE later (x);\nNOT SQL;"))
    with pytest.raises(StoreError):
        open_store(db)

    monkeypatch.setattr(schema, "MIGRATIONS", (*released, "CREATE TABLE later (x);"))
    with closing(open_store(db)) as store:
        assert get(store, "a") == "1"


def test_a_damaged_file_says_so(db):
    with closing(open_store(db)) as store:
        put(store, "a", "1")
    content = db.read_bytes()
    db.write_bytes(content[:4096] + b"\xff" * (len(content) - 4096))

    with pytest.raises(StoreError, match="damaged"), closing(open_store(db)) as store:
        get(store, "a")


def test_a_locked_file_says_so_and_can_still_be_read(db, monkeypatch):
    monkeypatch.setattr(sqlite_file, "PATIENCE", 0.05)
    with closing(open_store(db)) as store, closing(open_store(db)) as other:
        with other.write("ben"):
            with pytest.raises(StoreError, match="is locked"):
                put(store, "a", "1")
            assert get(store, "a") is None
        put(store, "a", "2")
        assert get(store, "a") == "2"


@pytest.mark.parametrize(
    ("pragma", "message"), [("max_page_count = 1", "is full"), ("query_only = ON", "read-only")]
)
def test_a_write_that_the_disk_refuses_says_why_and_loses_nothing(store, pragma, message):
    put(store, "a", "1")
    store._writer.execute(f"PRAGMA {pragma}")

    with pytest.raises(StoreError, match=message):
        put(store, "a", "x" * 1_000_000)
    assert get(store, "a") == "1"


def test_threads_lose_no_update_in_memory():
    def increment(_):
        with store.write("ana", durable=False) as graph:
            graph.settings.set("n", str(int(graph.settings.get("n") or 0) + 1))
        return get(store, "n")

    with closing(open_store(None)) as store, ThreadPoolExecutor(8) as pool:
        assert all(pool.map(increment, range(200)))
        assert get(store, "n") == "200"


def test_many_may_create_the_same_store_at_once(tmp_path):
    def create(path):
        together.wait()
        with closing(open_store(path)) as store:
            put(store, "a", "1")

    together = threading.Barrier(6)
    with ThreadPoolExecutor(6) as pool:
        for attempt in range(10):
            list(pool.map(create, [tmp_path / str(attempt) / "memory.db"] * 6))
