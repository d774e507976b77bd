"""`hitherto sync` against a real Neo4j."""

import json
from contextlib import closing
from itertools import islice

import pytest

from cypher_oracle import ours, theirs
from hitherto import Memory
from hitherto.cli import main
from hitherto.exchange.sync import loop, neo4j
from hitherto.exchange.sync.target import UnreachableError, open_target
from hitherto.memory.components import store_location
from hitherto.store import open_store
from launchers import LOOPBACK, free_port

# What both sides hold, without the marks that only Neo4j has.
GRAPH = """
MATCH (n) WHERE NOT n:HithertoSync
UNWIND [key IN keys(n) WHERE NOT key STARTS WITH 'hitherto_'] AS key
UNWIND [label IN labels(n) WHERE label <> 'Hitherto'] AS label
RETURN label AS a, key AS b, n[key] AS c, null AS d
UNION ALL MATCH (n)-[r]->(m)
RETURN coalesce(n.name, n.id) AS a, type(r) AS b, coalesce(m.name, m.id) AS c, [r.valid_from, r.desk] AS d
"""


@pytest.fixture
def sync(db, capsys):
    def sync(url, *options, store=db):
        status = main(["sync", url, "--db", str(store), "--json", *options])
        out, err = capsys.readouterr()
        return json.loads(out)["changes"] if status == 0 else err

    return sync


def assert_equal(memory, server):
    with server.session() as session:
        assert theirs(session, GRAPH) == ours(memory, GRAPH)


@pytest.mark.servers
def test_the_server_is_equal_after_each_change_and_a_repeat_sends_nothing(memory, tell, empty_neo4j, sync):
    odd = "CREATE ({name: 'Odd'})-[:`a``]->() //`]->(:`x``) DELETE n //` {name: $name, `k``}`: [1, 2]})"
    changes = [
        lambda: tell("Dana lives in Porto.", ("Dana", "lives_in", "Porto"), session="one", at="2026-01-05"),
        lambda: tell(
            "Dana moved to Graz.", ("Dana", "lives_in", "Graz"), ("Dan", "knows", "Evan"), session="two"
        ),
        lambda: tell("Evan wrote long before.", session="early", at="2025-01-01"),
        lambda: memory.cypher(odd, {"name": "' }) DETACH DELETE (n) //"}, write=True),
        lambda: memory.cypher("MATCH (d)-[r:LIVES_IN]->() SET r.desk = 4, d.age = 3, d:Staff", write=True),
        lambda: memory.cypher("MATCH (d:Staff) REMOVE d:Staff, d.age", write=True),
        lambda: memory.merge("Dan", "Dana"),
        lambda: memory.cypher("MATCH (e {name: 'Evan'}) DETACH DELETE e", write=True),
        lambda: memory.forget("Graz"),
        lambda: memory.forget(everything=True),
    ]
    for change in changes:
        change()
        assert sync(empty_neo4j.url()) > 0
        assert_equal(memory, empty_neo4j)
        assert sync(empty_neo4j.url("neo4j")) == 0

    assert empty_neo4j.run("MATCH (n) RETURN labels(n)") == [[["HithertoSync"]]]


@pytest.mark.servers
def test_what_others_wrote_is_left_alone(memory, tell, empty_neo4j, sync, tmp_path):
    empty_neo4j.run("CREATE (:Entity {name: 'Dana', theirs: true})")
    with Memory(tmp_path / "other.db") as other:
        other.cypher("CREATE (:Entity {name: 'Dana', other: true})", write=True)
    sync(empty_neo4j.url(), store=tmp_path / "other.db")
    tell("", ("Dana", "knows", "Evan"))
    sync(empty_neo4j.url())
    empty_neo4j.run(
        "MATCH (a {theirs: true}), (e {name: 'Evan'}) SET e.rank = 1, e:Star CREATE (a)-[:LIKES]->(e)"
    )

    memory.cypher("MATCH (e {name: 'Evan'}) SET e.age = 3", write=True)
    sync(empty_neo4j.url())
    assert empty_neo4j.run("MATCH (e:Star) RETURN e.rank, e.age") == [[1, 3]]

    memory.forget(everything=True)
    sync(empty_neo4j.url())
    assert empty_neo4j.run("MATCH (n {name: 'Dana'}) RETURN count(n), count(n.theirs), count(n.other)") == [
        [2, 1, 1]
    ]
    assert empty_neo4j.run("MATCH ()-[:LIKES]->(e) RETURN labels(e), properties(e)") == [
        [["Star"], {"rank": 1}]
    ]


@pytest.mark.servers
def test_vectors_are_indexed_and_maps_become_json(memory, tell, empty_neo4j, sync):
    tell("The boiler is leaking water.", metadata={"by": ["mail", 1]})
    tell("We planned the quarterly budget.")
    tell("Water is dripping from the boiler.")
    sync(empty_neo4j.url())
    empty_neo4j.run("CALL db.awaitIndexes()")

    assert empty_neo4j.run(
        "MATCH (m:Message) WHERE m.text STARTS WITH 'Water'"
        " CALL db.index.vector.queryNodes('hitherto_vector', 2, m.hitherto_vector) YIELD node"
        " WHERE node <> m RETURN node.text, node.metadata"
    ) == [["The boiler is leaking water.", '{"by": ["mail", 1]}']]


@pytest.mark.servers
def test_a_round_that_was_cut_short_resumes_and_following_goes_on(memory, db, empty_neo4j, monkeypatch):
    memory.cypher("UNWIND range(1, 5) AS i CREATE (:A {id: i})-[:R]->(:B {id: -i})", write=True)
    monkeypatch.setattr(neo4j, "_BATCH", 4)
    with closing(open_target(empty_neo4j.url())) as target, closing(open_store(store_location(db))) as store:
        write = target.write

        def break_off(*arguments):
            yield from islice(write(*arguments), 4)
            del target.write
            raise UnreachableError("It went down.")

        target.write = break_off
        rounds = loop.follow(store, "default", target, sleep=lambda _: None)

        assert isinstance(next(rounds), UnreachableError)
        assert [each.changes for each in islice(rounds, 2)] == [1, 0]
        memory.cypher("MATCH (:A {id: 1})-[r]->() DELETE r", write=True)
        assert next(rounds).changes == 1
    assert_equal(memory, empty_neo4j)


@pytest.mark.servers
def test_a_refused_login_is_named_and_the_environment_can_give_one(tell, empty_neo4j, sync, monkeypatch):
    tell("", ("Dana", "knows", "Evan"))
    failure = sync(f"bolt://neo4j:hunter2@{empty_neo4j.address}", "--follow")
    monkeypatch.setenv("NEO4J_USERNAME", "neo4j")
    monkeypatch.setenv("NEO4J_PASSWORD", empty_neo4j.password)

    assert "refuses the login" in failure
    assert "hunter2" not in failure
    assert sync(f"bolt://{empty_neo4j.address}/neo4j") > 0


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_server_that_is_down_is_one_line_without_the_password(sync, scheme):
    address = f"{LOOPBACK}:{free_port()}"

    assert sync(f"{scheme}://neo4j:hunter2@{address}").splitlines() == [
        f"hitherto: {scheme}://{address} can't be reached, or is no Neo4j server."
    ]


@pytest.mark.parametrize("url", ["bolt://", "bolt://u:hunter2/x@127.0.0.1", "ftp://u:hunter2@127.0.0.1"])
def test_a_malformed_url_is_refused_without_being_shown(sync, url):
    failure = sync(url)

    assert "URL" in failure
    assert "hunter2" not in failure
