"""A coordinator and two nodes, each a PostgreSQL server of its own."""

import re

import psycopg
import pytest

from hitherto import Memory, StoreError
from hitherto.store import schema
from hitherto.store.postgres.dialect import Dialect
from launchers.postgres import all_rows, shard, sql

pytestmark = pytest.mark.servers

TOWNS = dict(zip("abcdef", ("Porto", "Graz", "Delhi", "Lima", "Oslo", "Cairo"), strict=True))


@pytest.fixture
def coordinator(postgres):
    with postgres.database() as url:
        yield url


@pytest.fixture
def node_urls(nodes):
    with nodes[0].database() as first, nodes[1].database() as second:
        yield first, second


def settle(url: str) -> None:
    for user, town in TOWNS.items():
        with Memory(url, user=user) as memory:
            memory.remember("I live in Quito.", at="2026-01-05", session="s", key="k")
            memory.remember(f"I moved to {town}.", at="2026-03-01")


def home(url: str, user: str, **when: str) -> list[str]:
    with Memory(url, user=user) as memory:
        return memory.recall("Where do I live?", **when).answers


def users_on(url: str) -> set[str]:
    tables = sql(
        url, "SELECT tablename FROM pg_tables WHERE schemaname = 'hitherto' AND tablename <> 'format'"
    )
    found = sql(url, " UNION ".join(f"SELECT user_id FROM hitherto.{table}" for (table,) in tables))
    return {user for (user,) in found}


@pytest.mark.parametrize("filled", ["before sharding", "after sharding"])
def test_each_user_is_whole_on_one_node(coordinator, node_urls, filled):
    if filled == "before sharding":
        settle(coordinator)
    shard(coordinator, node_urls)
    if filled == "after sharding":
        settle(coordinator)

    first, second = map(users_on, node_urls)
    assert first and second and sorted([*first, *second]) == list(TOWNS)
    assert {user: home(coordinator, user) for user in TOWNS} == {user: [TOWNS[user]] for user in TOWNS}
    assert home(coordinator, "a", as_of="2026-02-01") == ["Quito"]


def test_each_statement_goes_whole_to_one_node_with_its_user(coordinator, node_urls, monkeypatch):
    """A join or a sort on the coordinator would give the right answer, but fetch whole tables."""
    shard(coordinator, node_urls)
    plans, execute = {}, Dialect.execute

    def explaining(self, statement, parameters):
        if not statement.startswith("INSERT"):
            plan = execute(self, f"EXPLAIN (VERBOSE, COSTS OFF) {statement}", parameters)
            plans[statement] = "\n".join(line for (line,) in plan)
        return execute(self, statement, parameters)

    monkeypatch.setattr(Dialect, "execute", explaining)
    settle(coordinator)
    with Memory(coordinator, user="a") as memory:
        memory.context("Where do I live?", session="s")
        memory.short_term.list_sessions()
        memory.history()
        memory.stats()
        memory.forget("Porto")

    def is_whole(plan: str) -> bool:
        nodes = set(re.findall(r"hitherto_shards\.\w+_(\d)", plan))
        for_anyone = [each for each in re.findall("Remote SQL: .*", plan) if "user_id = '" not in each]
        # Counting a session's mentions may sort them here, once they have been joined.
        kept = re.search(r"Sort Key: (?!\(count|m\.entity)|Nested Loop|Hash Cond|Merge Cond", plan)
        return len(nodes) <= 1 and not for_anyone and not kept

    assert len(plans) > 20
    assert not "\n\n".join(plan for plan in plans.values() if not is_whole(plan))


def test_forgetting_reaches_the_node(coordinator, node_urls):
    shard(coordinator, node_urls)
    settle(coordinator)

    with Memory(coordinator, user="a") as memory:
        memory.forget("Porto")

    rows = "".join(map(all_rows, (coordinator, *node_urls)))
    assert ("Porto" in rows, "Graz" in rows) == (False, True)


def test_a_node_that_is_down_takes_only_its_own_users_and_they_come_back(coordinator, node_urls, nodes):
    shard(coordinator, node_urls)
    with Memory(coordinator):  # keeps the pool, with its prepared plans and its links to the nodes
        settle(coordinator)
        spared, lost = (min(users_on(url)) for url in node_urls)
        nodes[1].stop()
        try:
            with Memory(coordinator, user=spared) as memory:
                for _ in range(12):  # until PostgreSQL would plan these once for all users
                    memory.forget(id=memory.remember("I work at Fenn.").id)
                memory.remember("I moved to Bern.")
            assert home(coordinator, spared) == ["Bern"]
            with pytest.raises(StoreError, match="can't be reached"):
                home(coordinator, lost)
        finally:
            nodes[1].start()

        assert home(coordinator, lost) == [TOWNS[lost]]


def test_a_node_that_holds_a_memory_is_refused_and_nothing_moves(coordinator, node_urls):
    settle(coordinator)
    with Memory(node_urls[1]) as memory:
        memory.remember("Hello.")

    with pytest.raises(psycopg.Error, match="already holds a memory"):
        shard(coordinator, node_urls)

    assert (users_on(coordinator), users_on(node_urls[0])) == (set(TOWNS), set())


def test_a_migration_that_does_more_than_add_columns_is_refused(coordinator, node_urls, monkeypatch):
    shard(coordinator, node_urls)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "CREATE TABLE later (user_id TEXT);"))
    monkeypatch.setattr(schema, "FORMAT", schema.FORMAT + 1)

    with pytest.raises(StoreError, match="can't migrate itself"):
        Memory(coordinator)
