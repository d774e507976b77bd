"""Memories modelled by hand: sessions that mention entities, and episodes with embeddings."""

import pytest

from hitherto import QueryError

pytestmark = pytest.mark.sqlite_only

TELL = """
MERGE (s:Session {id: $session})
MERGE (who:Entity {name: $who})     ON CREATE SET who.type = 'person'
MERGE (firm:Entity {name: 'Norvik'}) ON CREATE SET firm.type = 'company'
MERGE (city:Entity {name: 'Tromsø'}) ON CREATE SET city.type = 'city'
MERGE (s)-[:MENTIONS]->(who)
MERGE (who)-[:WORKS_AT]->(firm)
MERGE (firm)-[:LOCATED_IN]->(city)
"""
EPISODES = """
// Each has an embedding of its own.
MERGE (a:Episode {id: "A", date: "2026-04-01", embedding: [1.0, 0.1, 0.0]})
MERGE (b:Episode {id: "B", date: "2026-04-02", embedding: [-0.2, 0.0, 1.0]})
MERGE (c:Episode {id: "C", date: "2026-04-03", embedding: [0.9, 0.2, 0.0]})
MERGE (d:Episode {id: "D", date: "2026-04-04", embedding: [1.0, 0.2, 0.1]})
MERGE (:Episode {id: "E", embedding: [1.0, 0.2]})
MERGE (:Episode {id: "F", embedding: "none"})
MERGE (cfo:Person {name: "Ines", role: "CFO"})
MERGE (b)-[:MENTIONS]->(cfo) MERGE (c)-[:MENTIONS]->(cfo)
MERGE (a)-[:FOLLOWED_BY]->(b) MERGE (b)-[:FOLLOWED_BY]->(c) MERGE (c)-[:FOLLOWED_BY]->(d);
"""


def test_a_graph_grows_across_sessions_and_answers_in_two_hops(memory):
    unique = "CREATE CONSTRAINT entity_name IF NOT EXISTS FOR (e:Entity) REQUIRE e.name IS UNIQUE"
    for session, who in [("one", "Ana"), ("two", "Ben"), ("two", "Ben")]:
        memory.cypher(unique, write=True)
        last = memory.cypher(TELL, {"session": session, "who": who}, write=True)
    two_hops = (
        "MATCH (p:Entity {name: 'Ana'})-[:WORKS_AT]->(c)-[:LOCATED_IN]->(city) RETURN c.name, city.name"
    )
    colleagues = "MATCH ({name: 'Ana'})-[:WORKS_AT]->()<-[:WORKS_AT]-(other) RETURN other.name, other.type"

    assert last.note == "Nothing was changed."
    assert memory.cypher(two_hops).rows == [["Norvik", "Tromsø"]]
    assert memory.cypher(colleagues).rows == [["Ben", "person"]]
    assert memory.recall("Where does Ben work?").answers == ["Norvik"]
    with pytest.raises(QueryError, match="entity_name"):
        memory.cypher("CREATE (:Entity {name: 'Norvik'})", write=True)


def test_a_name_that_reads_as_cypher_is_just_a_name(memory):
    name = "' }) DETACH DELETE (n) //"
    memory.cypher(TELL, {"session": "one", "who": "Ana"}, write=True)
    memory.cypher(TELL, {"session": "one", "who": name}, write=True)

    assert memory.cypher("MATCH (p)-[:WORKS_AT]->() RETURN p.name ORDER BY p.name").rows == [[name], ["Ana"]]


def test_similarity_joins_with_structure_and_leaves_out_the_node_itself(memory):
    memory.cypher(EPISODES, write=True)
    like_d = 'MATCH (today:Episode {id: "D"})-[:SIMILAR_TO > 0.85]->(past:Episode)'
    arc = 'MATCH path = (start {id: "A"})-[:FOLLOWED_BY*1..2]->(end) RETURN [n IN nodes(path) | n.id]'

    assert memory.cypher(f"{like_d} RETURN past.id ORDER BY past.date DESC;").rows == [["C"], ["A"]]
    assert memory.cypher(f'{like_d}-[:MENTIONS]->(:Person {{role: "CFO"}}) RETURN past.id').rows == [["C"]]
    assert memory.cypher(f"{like_d} RETURN round(max(similarity(today, past)), 3)").rows == [[0.995]]
    assert memory.cypher("MATCH (e) WHERE similarity(e, $v) > 0.9 RETURN e.id", {"v": [0, 0, 1]}).rows == [
        ["B"]
    ]
    assert memory.cypher(arc).rows == [[["A", "B"]], [["A", "B", "C"]]]
