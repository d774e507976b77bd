"""`sync` to a SPARQL endpoint: Virtuoso, and hitherto's own server for one that has RDF 1.2."""

import secrets
from contextlib import closing, suppress
from datetime import datetime
from itertools import islice
from urllib.parse import quote

import pyoxigraph as ox
import pytest

from hitherto import Memory
from hitherto.cli import main
from hitherto.exchange.sync import loop
from hitherto.exchange.sync.target import SyncError, UnreachableError, open_target
from hitherto.store import open_store
from launchers import LOOPBACK, free_port
from launchers.http import served

pytestmark = pytest.mark.sqlite_only
SCHEMA = "http://schema.org/"


@pytest.fixture
def memory(db):
    """With a user of its own, by whose name its graphs are found on a server that the tests share."""
    with Memory(db, user=secrets.token_hex(6)) as opened:
        yield opened


@pytest.fixture
def sync(db, memory):
    def sync(url: str) -> int:
        with closing(open_store(db)) as store, closing(open_target(url)) as target:
            return loop.sync(store, memory.user, target).changes

    return sync


def home_of(virtuoso, memory) -> str:
    [row] = virtuoso.select(f'SELECT ?home {{ ?home <urn:hitherto:user> "{memory.user}" }}')
    return row["home"]["value"]


def held(virtuoso, memory) -> set[tuple]:
    """Literals by their text, and times and numbers by their value, since the server respells those."""
    home = home_of(virtuoso, memory)
    ours = f'STRSTARTS(STR(?g), "{home}") && ?g != <{home}:sync>'
    rows = virtuoso.select(f"SELECT * {{ GRAPH ?g {{ ?s ?p ?o }} FILTER({ours}) }}")
    return {
        (row["g"]["value"].removeprefix(home), row["s"]["value"], row["p"]["value"], value(row["o"]["value"]))
        for row in rows
    }


def value(text: str) -> object:
    for read in (float, datetime.fromisoformat):
        with suppress(ValueError):
            return read(text)
    return text


def expected(memory, tmp_path) -> set[tuple]:
    def suffix(graph) -> str:
        if isinstance(graph, ox.DefaultGraph):
            return ""
        own = graph.value.startswith("urn:hitherto:")
        return graph.value.removeprefix("urn:hitherto") if own else f":graph:{quote(graph.value, safe='')}"

    def name(term) -> object:
        return f"urn:hitherto:blank:{term.value}" if isinstance(term, ox.BlankNode) else value(term.value)

    memory.export(path := tmp_path / "expected.nq")
    return {(suffix(quad.graph_name), *map(name, quad.triple)) for quad in ox.parse(path=path)}


@pytest.mark.servers
def test_virtuoso_is_kept_equal_through_changes_merges_and_erasure(virtuoso, memory, tell, sync, tmp_path):
    hostile = '" } } ; DROP ALL ; INSERT DATA { <x:a> <x:b> "\\u0022 é😀\n'
    steps = [
        lambda: tell("I live in Porto.", ("I", "lives in", "Porto"), session="one", at="2025-01-05"),
        lambda: tell("I moved to Graz.", ("I", "lives in", "Graz"), session="two", at="2025-03-01"),
        lambda: tell("Still in Graz.", ("I", "lives in", "Graz"), session="three"),
        lambda: tell(hostile, ("Bob", "likes", hostile), ("Robert", "age", 41), session=hostile),
        lambda: memory.merge("Bob", "Robert"),
        lambda: memory.sparql("INSERT DATA { GRAPH <x:g> { <x:a> <x:b> [ <x:c> 1.5 ] } }", write=True),
        lambda: memory.sparql("INSERT { ?f <x:note> 1 } WHERE { ?f rdf:reifies ?t }", write=True),
        lambda: memory.sparql("DROP GRAPH <x:g> ; DELETE WHERE { hi:me schema:homeLocation ?o }", write=True),
        lambda: memory.unmerge("Bob"),
        lambda: memory.forget("Porto"),
        lambda: memory.forget(everything=True),
    ]
    for step in steps:
        step()
        assert sync(virtuoso.url) > 0
        assert held(virtuoso, memory) == expected(memory, tmp_path)
        assert sync(virtuoso.url) == 0
    assert held(virtuoso, memory) == set()


@pytest.mark.servers
def test_virtuoso_answers_with_the_present_and_the_reified_history(virtuoso, memory, sync):
    memory.remember("I live in Bangalore.", at="2025-09-10")
    memory.remember("I moved to Delhi.", at="2025-09-16")
    sync(virtuoso.url)

    def names(pattern: str) -> list[str]:
        query = (
            f"SELECT ?n FROM <{home_of(virtuoso, memory)}> {{ {pattern} . ?o <{SCHEMA}name> ?n }} ORDER BY ?n"
        )
        return [row["n"]["value"] for row in virtuoso.select(query)]

    assert names(f"?s <{SCHEMA}homeLocation> ?o") == ["Delhi"]
    history = f"?f rdf:predicate <{SCHEMA}homeLocation> ; rdf:object ?o ; <urn:hitherto:confidence> ?c"
    assert names(history) == ["Bangalore", "Delhi"]


@pytest.mark.servers
def test_other_peoples_triples_are_left_alone_even_in_a_graph_of_the_same_name(virtuoso, memory, sync):
    shared = f"GRAPH <x:{memory.user}> {{ <x:a> <x:b> 1 }}"
    virtuoso.update(f"INSERT DATA {{ {shared} }}")
    memory.sparql(f"INSERT DATA {{ {shared} }}", write=True)
    sync(virtuoso.url)
    memory.forget(everything=True)
    sync(virtuoso.url)

    assert held(virtuoso, memory) == set()
    assert len(virtuoso.select(f"SELECT * {{ GRAPH <x:{memory.user}> {{ ?s ?p ?o }} }}")) == 1


@pytest.mark.servers
def test_values_that_virtuoso_cannot_hold_go_as_text_and_can_be_erased(virtuoso, memory, sync):
    values = (
        '"P1D"^^xsd:duration, "x"^^xsd:integer, "NaN"^^xsd:double, "a"@ar--rtl, <<( <x:a> <x:b> <x:c> )>>, 7'
    )
    memory.sparql(f"INSERT DATA {{ <x:a> <x:b> {values} }}", write=True)
    sync(virtuoso.url)
    texts = {str(row[-1]) for row in held(virtuoso, memory)}
    assert texts == {"P1D", "x", "nan", "a", "<<( <x:a> <x:b> <x:c> )>>", "7.0"}

    memory.forget(everything=True)
    sync(virtuoso.url)
    assert held(virtuoso, memory) == set()


@pytest.mark.servers
def test_a_round_that_is_cut_short_is_taken_up_where_it_stopped(virtuoso, db, memory, sync, tmp_path):
    lines = [f"<x:s{number}> <x:p> {number} . <x:hub> <x:q> <x:s{number}> ." for number in range(1200)]
    (path := tmp_path / "many.ttl").write_text("\n".join(lines))
    memory.import_(path)
    with closing(open_store(db)) as store, closing(open_target(virtuoso.url)) as target:
        whole = target.write
        target.write = lambda owner, update: islice(whole(owner, update), 3)
        target.mark = lambda owner, position: None
        sent = loop.sync(store, memory.user, target).changes

    assert 0 < sent < 1201
    assert sync(virtuoso.url) == 1201 - sent
    assert held(virtuoso, memory) == expected(memory, tmp_path)


@pytest.mark.servers
def test_a_refusal_names_its_cause_and_never_the_password(virtuoso, db, memory, tell, capsys):
    tell("Hello.")
    for url, cause in [
        (f"http://dba:swordfish@{virtuoso.address}/sparql-auth", "refuses the login"),
        (f"http://{virtuoso.address}/sparql", "/sparql-auth"),
        (f"http://{virtuoso.address}/nothing", "HTTP 404"),
    ]:
        assert main(["sync", url, "--db", str(db), "--user", memory.user]) == 1
        printed = capsys.readouterr().err
        assert cause in printed
        assert "swordfish" not in printed


def test_an_endpoint_with_rdf_12_gets_annotations(memory, tell, sync, tmp_path):
    tell("Orla lives in Porto.", ("Orla", "lives in", "Porto"))
    annotated = "ASK { GRAPH ?g { ?s schema:homeLocation ?o {| hi:confidence ?c |} } }"
    with served(tmp_path / "server.db") as server, server.client() as client:
        url = f"{server.url}/sparql".replace("//", f"//any:{client.secret}@")
        sync(url)
        assert client.call("sparql", query=annotated)["rows"] == [[True]]
        assert sync(url) == 0

        memory.forget("Orla")
        sync(url)
        assert client.call("sparql", query=annotated)["rows"] == [[False]]
        with pytest.raises(SyncError, match="refuses the login"):
            sync(f"{server.url}/sparql")


def test_a_server_that_is_down_may_be_tried_again(sync):
    with pytest.raises(UnreachableError, match="can't be reached"):
        sync(f"http://{LOOPBACK}:{free_port()}/sparql")
