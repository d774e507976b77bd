"""Cypher beside the rest of the memory. What it shares with Neo4j is in test_differential.py."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from hitherto import Memory, QueryError
from hitherto.store import transaction

HOMES = "MATCH (:Entity {name: 'Dana'})-[:LIVES_IN]->(home) RETURN home.name"
EVERYTHING = "MATCH (n) OPTIONAL MATCH (n)-[r]->() RETURN n, r ORDER BY elementId(n), elementId(r)"


@pytest.fixture
def moved(tell):
    tell("Dana lives in Porto.", ("Dana", "lives_in", "Porto"), at="2026-01-05", session="one")
    return tell("Dana moved to Graz.", ("Dana", "lives_in", "Graz"), at="2026-03-01", session="two")


def test_the_present_is_the_default_and_the_past_can_be_asked_for(memory, moved, tell):
    before = datetime.now(UTC)
    tell("Dana moved to Oslo.", ("Dana", "lives_in", "Oslo"), at="2026-04-01")
    spans = "MATCH ()-[r:LIVES_IN]->(h) RETURN h.name, r.valid_until.month ORDER BY r.valid_from"

    assert memory.cypher(HOMES).rows == [["Oslo"]]
    assert memory.cypher(HOMES, as_of="2026-02-01").rows == [["Porto"]]
    assert memory.cypher("MATCH (n:Message) RETURN count(n)", as_of="2026-02-01").rows == [[1]]
    assert memory.cypher(HOMES, known_at=before).rows == [["Graz"]]
    assert memory.cypher(spans, history=True).rows == [["Porto", 3], ["Graz", 4], ["Oslo", None]]


def test_a_fact_dated_ahead_shows_when_its_time_comes_without_any_write(memory, moved, tell, monkeypatch):
    soon = datetime.now(UTC) + timedelta(days=1)
    tell("", {"subject": "Dana", "relation": "lives_in", "object": "Oslo", "valid_from": soon})
    assert memory.cypher(HOMES).rows == [["Graz"]]

    monkeypatch.setattr(transaction, "now", lambda: soon + timedelta(days=1))

    assert memory.cypher(HOMES).rows == [["Oslo"]]


def test_a_write_revises_what_recall_answers_and_keeps_the_history(memory, moved):
    result = memory.cypher(
        "MATCH (d {name: 'Dana'})-[r:LIVES_IN]->() DELETE r MERGE (d)-[:LIVES_IN]->(:Location {name: $city})",
        {"city": "Oslo"},
        write=True,
    )

    assert result.note == "Nodes: 1 created. Edges: 1 closed, 1 created."
    assert memory.recall("Where does Dana live?").answers == ["Oslo"]
    assert memory.recall("Where does Dana live?", as_of="2026-04-01").answers == ["Graz"]


def test_the_ids_that_a_write_returns_are_those_of_the_store(memory):
    create = "CREATE (a {name: 'A'})-[r:R]->(b {name: 'B'}) RETURN a, r, elementId(a), elementId(r), id(b)"
    [[a, r, *ids]] = memory.cypher(create, write=True).rows

    assert [a["id"], r["id"], r["end"]] == ids
    assert memory.cypher("MATCH (a)-[r]->() RETURN a, r").rows == [[a, r]]
    assert memory.forget(id=r["id"]).edges_removed == 1
    assert memory.cypher("MATCH ()-[r]->() RETURN r").rows == []


def test_the_projection_that_followed_each_change_equals_one_that_is_read_afresh(memory, db, moved, tell):
    trace = memory.reasoning.start_trace("two", "Find Dana")
    changes = [
        lambda: tell("Dan is 41.", ("Dan", "age", 41), ("Dan", "knows", "Evan"), session="one"),
        lambda: tell("Long before, Evan wrote.", session="two", at="2025-01-01"),
        lambda: memory.merge("Dan", "Dana"),
        lambda: memory.cypher("MATCH (d {name: 'Dana'}) SET d.HAS_AGE = 42, d:Staff", write=True),
        lambda: memory.unmerge("Dan"),
        lambda: memory.reasoning.add_step(trace.id, thought="Ask Evan"),
        lambda: memory.short_term.update_session("one", summary="About Porto."),
        lambda: memory.short_term.update_session("one", summary="About Evan."),
        lambda: memory.cypher("MATCH (e {name: 'Evan'}) DETACH DELETE e", write=True),
        lambda: tell("Evan is back.", ("Evan", "knows", "Dana")),
        lambda: memory.forget(id=moved.id),
        lambda: memory.forget("Dana"),
        lambda: memory.forget(everything=True),
    ]
    seen = memory.cypher(EVERYTHING).rows
    for change in changes:
        change()
        before, seen = seen, memory.cypher(EVERYTHING).rows
        with Memory(db) as fresh:
            assert before != seen == fresh.cypher(EVERYTHING).rows


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("MATCH (d {name: 'Dana'}) DETACH DELETE d; CREATE (:A); RETURN 1 / 0", "zero"),
        ("MATCH (n) DETACH DELETE n", "only `forget` erases"),
        ("CREATE (:A) WITH 1 AS one MATCH ()-[r:MENTIONS]->() DELETE r", "only `forget` erases"),
        ("MATCH (n) SET n.text = 'Nothing was said.'", "part of its record"),
        ("MATCH (n) REMOVE n:Session", "can't be removed"),
        ("MATCH ()-[r:LIVES_IN]->() SET r.confidence = 0.1", "feedback"),
        ("CREATE (:A), (:B {wait: duration('P1D')})", "duration"),
        ("CREATE (a:A), (:B {other: a})", "holds a node"),
    ],
)
@pytest.mark.sqlite_only
def test_a_write_that_fails_changes_nothing(memory, moved, query, reason):
    before = memory.cypher(EVERYTHING).rows
    with pytest.raises(QueryError, match=reason):
        memory.cypher(query, write=True)

    assert memory.cypher(EVERYTHING).rows == before
    assert memory.stats().past_facts == 1


def test_a_constraint_persists_and_holds_for_any_of_a_nodes_labels(memory, db):
    memory.cypher("CREATE (:A:User {n: 1}), (:User {n: 2}), (:User), (:User), (:B {n: 1})", write=True)
    memory.cypher("CREATE CONSTRAINT one_n FOR (u:User) REQUIRE u.n IS UNIQUE", write=True)

    with Memory(db) as later:
        assert later.cypher("SHOW CONSTRAINTS").rows == [["one_n", "UNIQUENESS", ["User"], ["n"]]]
        for clash in ("CREATE (:User {n: 1.0})", "MATCH (b:B) SET b:User", "MATCH (u {n: 2}) SET u.n = 1"):
            with pytest.raises(QueryError, match="against the constraint `one_n`"):
                later.cypher(clash, write=True)
        later.cypher("MATCH (u:User) SET u.n = 3 - u.n", write=True)
        later.cypher("MATCH (u:User {n: 1}) DELETE u CREATE (:User {n: 1})", write=True)
        later.cypher("DROP CONSTRAINT one_n; CREATE (:User {n: 1})", write=True)
        with pytest.raises(QueryError, match="Two nodes"):
            later.cypher("CREATE CONSTRAINT FOR (u:User) REQUIRE (u.n) IS UNIQUE", write=True)
        assert later.cypher("SHOW CONSTRAINTS").rows == []


def test_writers_that_merge_at_once_make_one_node_and_lose_no_update(memory, db):
    def count(_):
        with Memory(db) as own:
            for _ in range(5):
                own.cypher("MERGE (c:Counter) SET c.n = coalesce(c.n, 0) + 1", write=True)

    with ThreadPoolExecutor() as pool:
        list(pool.map(count, range(3)))

    assert memory.cypher("MATCH (c:Counter) RETURN c.n").rows == [[15]]


def test_another_user_is_neither_seen_nor_bound_by_a_constraint(memory, db, moved):
    memory.cypher("CREATE CONSTRAINT FOR (e:Entity) REQUIRE e.name IS UNIQUE", write=True)
    with Memory(db, user="other") as other:
        assert other.cypher("MATCH (n) RETURN n").rows == []
        other.cypher("CREATE (:Entity {name: 'Dana'}), (:Entity {name: 'Dana'})", write=True)

    assert memory.cypher("MATCH (n {name: 'Dana'}) RETURN count(n)").rows == [[1]]


def test_messages_and_sessions_are_similar_by_their_own_text(memory, tell):
    tell("The boiler is leaking water.", session="a")
    tell("We planned the quarterly budget.", session="b")
    alike = "MATCH (:{0} {{{1}}})-[:SIMILAR_TO > 0.5]->(other:{0}) RETURN other.{2}"
    assert memory.cypher(alike.format("Session", "id: 'a'", "id")).rows == []

    tell("Water is dripping from the boiler.", session="c")

    assert memory.cypher(alike.format("Session", "id: 'a'", "id")).rows == [["c"]]
    assert memory.cypher(alike.format("Message", "session: 'c'", "session")).rows == [["a"]]
