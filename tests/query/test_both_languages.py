"""What Cypher writes SPARQL reads, and the other way round."""

import pytest

EX = "PREFIX : <http://example.org/> "


@pytest.fixture
def dana(memory):
    data = ':dana a :Engineer ; schema:name "Dana" ; :age 41 ; :reportsTo :Evan'
    memory.sparql(f"{EX} INSERT DATA {{ {data} }}", write=True)
    return memory


def test_cypher_reads_inserted_triples_as_labels_properties_and_edges(dana):
    found = dana.cypher("MATCH (a:Engineer)-[r:REPORTS_TO]->(b) RETURN a.name, a.age, b.name, properties(r)")

    assert found.rows == [["Dana", 41, "Evan", {}]]


def test_sparql_reads_what_cypher_wrote_and_a_changed_triple_keeps_its_predicate(dana):
    dana.cypher(
        """MATCH (a {name: 'Dana'})-[r:REPORTS_TO]->(b) SET a.age = 42, r = {since: 2020}
        CREATE (b)-[:LIVES_IN]->(:Location {name: 'Graz'})""",
        write=True,
    )

    found = dana.sparql(
        f"""{EX} SELECT ?age ?since ?home {{ :dana :age ?age ; :reportsTo ?boss {{| rel:since ?since |}} .
        ?boss schema:homeLocation [ a schema:Place ; schema:name ?home ] }}"""
    )
    assert found.rows == [[42, 2020, "Graz"]]


def test_a_node_that_cypher_deleted_comes_back_with_only_what_is_inserted(dana):
    triples = f"{EX} SELECT ?o {{ :dana ?p ?o }}"
    dana.cypher("MATCH (a {name: 'Dana'}) DETACH DELETE a", write=True)
    assert dana.sparql(triples).rows == []

    dana.sparql(f"{EX} INSERT DATA {{ :dana :age 5 }}", write=True)
    assert dana.sparql(triples).rows == [[5]]
    assert dana.cypher("MATCH (a {age: 5}) RETURN a.name, labels(a)").rows == [["Dana", []]]
