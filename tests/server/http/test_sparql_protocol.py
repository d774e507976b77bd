"""/sparql, with rdflib as the client."""

import io

import pytest
import rdflib
from rdflib.plugins.stores.sparqlstore import SPARQLUpdateStore
from rdflib.query import Result

DATA = 'INSERT DATA { <x:a> <x:b> "one, é" . GRAPH <x:g> { <x:a> <x:b> "05"^^xsd:int } }'
VALUES = "SELECT ?o { ?s ?p ?o }"


@pytest.fixture
def filled(client):
    assert client.post("/sparql", data={"update": DATA}).json() == {"note": "Facts: 2 added."}
    return client


@pytest.mark.parametrize(("method", "format"), [("GET", "xml"), ("POST", "json"), ("POST_FORM", "xml")])
def test_rdflib_uses_it_as_a_store(server, client, method, format, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    url = f"{server.url}/sparql"
    store = SPARQLUpdateStore(url, url, auth=("any", client.secret), method=method, returnFormat=format)
    graph = rdflib.Graph(store, identifier="http://example.org/people")
    orla, home = rdflib.URIRef("http://example.org/Orla"), rdflib.URIRef("http://schema.org/homeLocation")

    graph.add((orla, home, rdflib.Literal("Porto")))
    graph.set((orla, home, rdflib.Literal("Gräz")))

    assert list(graph) == [(orla, home, rdflib.Literal("Gräz"))]
    assert client.call("recall", query="Where does Orla live?")["answers"] == ["Gräz"]


def test_a_result_comes_in_the_format_that_is_asked_for(filled):
    def get(query: str, accept: str):
        reply = filled.get("/sparql", params={"query": query}, headers={"Accept": accept})
        return reply.headers["content-type"].partition(";")[0], reply.content

    for accept, format in [
        ("application/sparql-results+json", "json"),
        ("application/sparql-results+xml", "xml"),
        ("text/csv", "csv"),
        ("text/tab-separated-values", "tsv"),
    ]:
        media_type, content = get(VALUES, f"*/*;q=0.1, {accept}")
        assert media_type == accept
        assert [str(row.o) for row in Result.parse(io.BytesIO(content), format=format)] == ["one, é"]
    for accept in ("text/turtle", "application/n-triples", "application/ld+json", "application/rdf+xml"):
        media_type, content = get("CONSTRUCT WHERE { ?s ?p ?o }", accept)
        assert [str(each) for each in rdflib.Graph().parse(data=content, format=media_type).objects()] == [
            "one, é"
        ]
    assert get("ASK {}", "text/html")[0] == "application/sparql-results+json"
    assert b'"05"^^' in get("CONSTRUCT { ?s ?p ?o } FROM <x:g> { ?s ?p ?o }", "*/*")[1]


def test_the_protocols_dataset_takes_the_place_of_the_querys(filled):
    reply = filled.get("/sparql", params={"query": VALUES, "default-graph-uri": "x:g"})

    assert [row["o"]["value"] for row in reply.json()["results"]["bindings"]] == ["5"]


def test_a_token_reaches_its_own_users_graph_with_its_own_rights(server, filled, user):
    with server.client(user, read_only=True) as reader, server.client("someone else") as stranger:
        assert reader.post("/sparql", data={"update": "CLEAR ALL"}).status_code == 403
        assert reader.post("/sparql", data={"query": "CLEAR ALL"}).status_code == 400
        assert reader.failure("sparql", query="CLEAR ALL", write=True)[0] == 403
        assert reader.post("/sparql", data={"query": "ASK { ?s ?p ?o }"}).json()["boolean"] is True
        assert stranger.post("/sparql", data={"query": "ASK { ?s ?p ?o }"}).json()["boolean"] is False


def test_a_bad_request_is_a_400_that_names_the_cause(server, client):
    for reply, cause in [
        (client.get("/sparql"), "exactly one"),
        (client.get("/sparql", params={"update": DATA}), "POST"),
        (client.get("/sparql", params={"query": "SELECT"}), "syntax error"),
        (client.get("/sparql", params={"query": VALUES, "default-graph-uri": "no iri"}), "IRI"),
        (client.post("/sparql", data={"update": VALUES}), "sent as an update"),
        (client.post("/sparql", data={"update": f"LOAD <{server.url}/health>"}), "LOAD is not allowed"),
        (client.post("/sparql", data={"update": DATA, "using-graph-uri": "x:g"}), "USING"),
        (
            client.post("/sparql", content=b"\xff", headers={"Content-Type": "application/sparql-query"}),
            "UTF-8",
        ),
    ]:
        assert (reply.status_code, cause in reply.json()["detail"]) == (400, True), reply.text
    assert client.post("/sparql", json={"query": VALUES}).status_code == 415
