"""What only the PostgreSQL back end has to get right. The rest of the suite runs on it too."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from hitherto import InputError, Memory, StoreError
from hitherto.store import schema
from launchers.postgres import sql

pytestmark = pytest.mark.servers


@pytest.fixture
def url(postgres):
    with postgres.database() as blank:
        yield blank


def test_no_file_is_kept_beside_it(url, private_data_folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Memory(url) as memory:
        memory.remember("I live in Porto.")
        assert memory.recall("Where do I live?").answers == ["Porto"]

    assert [*private_data_folder.iterdir(), *tmp_path.iterdir()] == []


def test_processes_that_open_a_blank_database_at_once_all_get_in(url):
    command = [sys.executable, "-m", "hitherto", "token", "create", "--db", url]
    started = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(4)]

    assert [process.wait() for process in started] == [0] * 4
    assert sql(url, "SELECT count(*) FROM hitherto.tokens") == [(4,)]


def test_an_older_format_is_migrated_and_a_newer_one_is_refused(url, monkeypatch):
    with Memory(url) as older:
        older.remember("Hello.", learn=False)
        with monkeypatch.context() as newer:
            newer.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "ALTER TABLE nodes ADD mood TEXT"))
            newer.setattr(schema, "FORMAT", schema.FORMAT + 1)
            with Memory(f"{url}?application_name=newer") as memory:
                assert memory.stats().memories == 1

        assert sql(url, "SELECT mood FROM hitherto.nodes") == [(None,)]
        with pytest.raises(StoreError, match="Upgrade hitherto"):
            older.remember("Hello again.")
    with pytest.raises(StoreError, match="Upgrade hitherto"):
        Memory(url)


def test_another_programs_schema_is_left_as_it_is(url):
    sql(url, "CREATE SCHEMA hitherto; CREATE TABLE hitherto.orders (id int)")

    with pytest.raises(StoreError, match="another program's tables"):
        Memory(url)
    assert sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'hitherto'") == [("orders",)]


def test_a_database_in_another_encoding_is_refused(postgres):
    options = "ENCODING 'LATIN1' LOCALE_PROVIDER libc LOCALE 'C' TEMPLATE template0"
    with postgres.database(options) as url, pytest.raises(StoreError, match="encoded in LATIN1"):
        Memory(url)


def test_a_plain_role_needs_only_pgvector_and_a_schema(url, postgres):
    sql(url, "CREATE ROLE plain LOGIN PASSWORD 'plain'; CREATE SCHEMA hitherto AUTHORIZATION plain")
    plain = url.replace(f"postgres:{postgres.password}", "plain:plain")
    with pytest.raises(StoreError, match="CREATE EXTENSION vector"):
        Memory(plain)
    sql(url, "CREATE EXTENSION vector")

    with Memory(plain) as memory:
        assert memory.remember("I live in Porto.").learned


@pytest.mark.parametrize("password", ["Zanzibar", "Zan@zibar", "Zan/zibar", "Zan%zibar"])
def test_a_wrong_password_is_not_repeated_in_the_error(postgres, password):
    with pytest.raises((StoreError, InputError)) as raised:
        Memory(postgres.url().replace(postgres.password, password))

    assert "zibar" not in str(raised.value) + str(raised.value.__cause__)


def test_many_users_at_once_share_a_few_connections(url):
    memories = [Memory(url, user=str(number)) for number in range(24)]

    def use(memory):
        memory.remember("4821 opens the door.", learn=False)
        return len(memory.forget("4821").candidates)

    with ThreadPoolExecutor(24) as pool:
        assert set(pool.map(use, memories)) == {1}
    connections = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
    assert sql(url, f"{connections} AND application_name = 'hitherto'")[0][0] <= 10
    for memory in memories:
        memory.close()


def test_an_open_memory_outlasts_a_crash_of_the_database(url, postgres):
    with Memory(url) as memory:
        memory.remember("I live in Porto.")
        postgres.stop()
        postgres.start()
        memory.remember("I work at Fenn.")

        assert memory.recall("Where do I live?").answers == ["Porto"]


def test_export_and_import_move_a_memory_there_and_back_whole(url, tmp_path):
    with Memory(tmp_path / "first.db") as memory:
        memory.remember("I live in Łódź. Always answer briefly.", at="2026-01-05", session="s", key="k")
        memory.remember("I moved to Graz.", at="2026-03-01", metadata={"app": [1, None]})
        memory.remember(facts=[("Dana", "age", 41), ("Dana B", "knows", "Evan")])
        memory.merge("Dana B", "Dana")
        memory.reasoning.record_trace("s", "Find a flat.", steps=[{"thought": "Ask Dana."}])
        memory.export(tmp_path / "0.jsonl")

    for number, db in enumerate((url, tmp_path / "last.db"), 1):
        with Memory(db) as memory:
            memory.import_(tmp_path / f"{number - 1}.jsonl")
            memory.export(tmp_path / f"{number}.jsonl")
            assert memory.recall("Where do I live?", as_of="2026-02-01").answers == ["Łódź"]

    first, *later = ((tmp_path / f"{number}.jsonl").read_bytes().splitlines()[1:] for number in range(3))
    assert later == [first, first]
