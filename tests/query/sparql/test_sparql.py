"""Reading a memory with SPARQL."""

from datetime import UTC, date, datetime

import pytest

from hitherto import InputError, Memory, QueryError

HOME = "SELECT ?name { hi:me schema:homeLocation/schema:name ?name }"
HISTORY = """
SELECT ?name ?from ?until ?confidence ?said {
  << hi:me schema:homeLocation ?place ~ ?fact >> hi:validFrom ?from ; hi:confidence ?confidence .
  ?place schema:name ?name .
  OPTIONAL { ?fact hi:validUntil ?until }
  OPTIONAL { ?fact prov:wasDerivedFrom/schema:text ?said }
} ORDER BY ?from"""
SESSIONS = """
SELECT ?session ?name {
  GRAPH ?graph { hi:me schema:homeLocation ?place }
  ?graph schema:identifier ?session . ?place schema:name ?name
} ORDER BY ?session"""
EVERYTHING = "SELECT ?s ?p ?o ?g { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }"


def day(number: int) -> datetime:
    return datetime(2025, 9, number, tzinfo=UTC)


@pytest.fixture
def alex(memory):
    memory.remember("I live in Bangalore and work at TechCorp.", at=day(10), session="first")
    memory.remember("I moved to Delhi.", at=day(16), session="second talk")
    return memory


def test_what_remember_learned_shows_as_the_present_the_history_and_each_sessions_graph(alex):
    confidence = alex.neighbors("me").outgoing[0].confidence

    assert alex.sparql(HOME).rows == [["Delhi"]]
    assert alex.sparql(HOME, as_of=day(12)).rows == [["Bangalore"]]
    assert alex.sparql(HISTORY).rows == [
        ["Bangalore", day(10), day(16), confidence, "I live in Bangalore and work at TechCorp."],
        ["Delhi", day(16), None, confidence, "I moved to Delhi."],
    ]
    assert alex.sparql(SESSIONS).rows == [["first", "Bangalore"], ["second talk", "Delhi"]]
    assert alex.sparql("SELECT ?at { hi:me schema:homeLocation ?o {| prov:generatedAtTime ?at |} }").rows == [
        [day(16)]
    ]
    assert alex.sparql("ASK { hi:me a schema:Person ; schema:worksFor [ a schema:Organization ] }").rows == [
        [True]
    ]


def test_a_delete_and_insert_changes_what_recall_answers_and_keeps_the_history(alex):
    done = alex.sparql(
        """DELETE { hi:me schema:homeLocation ?old } INSERT { hi:me schema:homeLocation ?new }
        WHERE { hi:me schema:homeLocation ?old . ?new schema:name "Bangalore" }""",
        write=True,
    )

    assert done.note == "Facts: 1 added, 1 closed."
    assert alex.recall("Where do I live?").answers == ["Bangalore"]
    assert alex.recall("Where do I live?", as_of=day(20)).answers == ["Delhi"]
    assert [row[0] for row in alex.sparql(HISTORY).rows] == ["Bangalore", "Delhi", "Bangalore"]

    alex.remember("I moved to Pune.")
    assert alex.sparql(HOME).rows == [["Pune"]]


def test_known_at_shows_nothing_that_was_learned_later(memory, tell):
    tell("I live in Porto.", ("I", "lives in", "Porto"), at=day(1))
    between = datetime.now(UTC)
    tell("I moved to Graz.", ("I", "lives in", "Graz"), at=day(2))

    assert [row[:3] for row in memory.sparql(HISTORY, known_at=between).rows] == [["Porto", day(1), None]]
    assert "Graz" not in str(memory.sparql(EVERYTHING, known_at=between).rows)


def test_a_denial_is_never_taken_for_a_fact(memory, tell):
    tell(
        "Atlas doesn't use Redis.",
        {"subject": "Atlas", "relation": "uses", "object": "Redis", "negated": True},
    )

    assert memory.sparql("ASK { { ?s rel:USES ?o } UNION { << ?s rel:USES ?o >> ?p ?x } }").rows == [[False]]
    assert memory.sparql("SELECT ?n { ?f hi:denies <<( ?s rel:USES ?o )>> . ?o schema:name ?n }").rows == [
        ["Redis"]
    ]


def test_a_merge_shows_as_same_as_and_moves_the_facts_until_it_is_undone(memory, tell):
    tell("Bob lives in Graz.", ("Bob", "lives in", "Graz"))
    tell("Robert is 41.", ("Robert", "age", 41))
    resident = "SELECT ?name { ?who schema:homeLocation ?place ; schema:name ?name }"
    same = "SELECT ?a ?b { [ schema:name ?a ] owl:sameAs [ schema:name ?b ] }"
    assert memory.sparql(resident).rows == [["Bob"]]

    memory.merge("Bob", "Robert")
    assert (memory.sparql(resident).rows, memory.sparql(same).rows) == ([["Robert"]], [["Bob", "Robert"]])

    memory.unmerge("Bob")
    assert (memory.sparql(resident).rows, memory.sparql(same).rows) == ([["Bob"]], [])


def test_a_projection_that_follows_the_log_equals_one_that_is_built_afresh(db, memory, tell):
    def sparql(update: str):
        return lambda: memory.sparql(update, write=True)

    steps = [
        lambda: tell("Orla lives in Porto.", ("Orla", "lives in", "Porto"), session="a", at=day(1)),
        lambda: tell("Orla is still in Porto.", ("Orla", "lives in", "Porto"), session="b", at=day(2)),
        lambda: tell("Fenn moved to Graz.", ("Fenn", "lives in", "Graz"), session="b", at=day(3)),
        lambda: memory.merge("Fenn", "Orla"),
        sparql("INSERT DATA { <x:a> <x:n> 1, 01 . GRAPH <x:g> { <x:a> <x:n> [ <x:m> 1.0 ] } }"),
        lambda: memory.unmerge("Fenn"),
        sparql("DELETE DATA { <x:a> <x:n> 1 } ; MOVE <x:g> TO <x:h>"),
        lambda: memory.forget(session="a"),
        lambda: memory.forget("Graz"),
    ]
    for step in steps:
        step()
        with Memory(db) as fresh:
            for query in (EVERYTHING, "SELECT ?g { GRAPH ?g { } }"):
                assert sorted(map(str, memory.sparql(query).rows)) == sorted(
                    map(str, fresh.sparql(query).rows)
                )
    assert "Graz" not in str(memory.sparql(EVERYTHING).rows)


def test_a_query_sees_another_writers_work_and_nothing_of_another_user(db, memory):
    assert memory.sparql(EVERYTHING).rows == []
    with Memory(db) as same, Memory(db, user="other") as other:
        other.sparql('INSERT DATA { <x:a> <x:b> "secret" GRAPH <x:g> { <x:a> <x:b> "secret" } }', write=True)
        same.sparql('INSERT DATA { <x:a> <x:b> "ours" }', write=True)

    assert memory.sparql(EVERYTHING).rows == [["x:a", "x:b", "ours", None]]
    assert memory.sparql("SELECT * FROM <x:g> { ?s ?p ?o }").rows == []


def test_users_text_stays_text(memory, tell):
    text = '" . <x:s> <x:p> <x:o> .\n\\u0022 \u2028 }'
    fact = {
        "subject": text,
        "relation": "likes",
        "object": [1, text],
        "properties": {"@iri": "x:p> <x:o", text: 1},
    }
    tell(text, fact, session=text, speaker=text, metadata={text: text})

    assert memory.sparql("ASK { <x:s> ?p ?o }").rows == [[False]]
    assert memory.sparql("SELECT ?t ?v { [] schema:text ?t . [] rel:LIKES ?v }").rows == [[text, [1, text]]]


def test_results_are_plain_values(memory):
    values = '<x:a> "b"@en 1 1.5 true "2025-01-02"^^xsd:date "x"^^xsd:integer UNDEF <<( <x:a> <x:b> 2 )>>'
    triple = {"subject": "x:a", "predicate": "x:b", "object": 2}
    built = memory.sparql("CONSTRUCT { <x:a> <x:b> ?o } { VALUES ?o { 2 2 } }")

    cells = [cell for (cell,) in memory.sparql(f"SELECT ?v {{ VALUES ?v {{ {values} }} }}").rows]
    assert cells == ["x:a", "b", 1, 1.5, True, date(2025, 1, 2), "x", None, triple]
    assert (built.columns, built.rows) == (list(triple), [list(triple.values())])


def test_the_search_functions_take_a_node_or_a_literal(memory, tell):
    tell("The boilers were leaking again.")
    tell("We booked flights to Lisbon.")
    memory.sparql('INSERT DATA { <x:a> <x:note> "A violin lesson", "Quarterly taxes" }', write=True)

    def closest(pattern: str, operand: str, meaning: str) -> str:
        order = f'ORDER BY DESC(hi:similarity({operand}, "{meaning}"))'
        return memory.sparql(f"SELECT ?text {{ {pattern} }} {order} LIMIT 1").rows[0][0]

    assert closest("?m schema:text ?text", "?m", "holiday travel") == "We booked flights to Lisbon."
    assert closest("?m schema:text ?text", "?m", "plumbing") == "The boilers were leaking again."
    assert closest("?s <x:note> ?text", "?text", "music") == "A violin lesson"
    assert closest("?s <x:note> ?text", "?text", "accounting") == "Quarterly taxes"
    for words, found in (("LEAKS boiler", 1), ("boiler flights", 0), ("", 0)):
        assert (
            len(memory.sparql(f'SELECT * {{ ?m schema:text ?t FILTER hi:matches(?m, "{words}") }}').rows)
            == found
        )


def test_every_term_in_the_schema_can_be_pasted_into_a_query(alex):
    patterns = {"class": "?s a {}", "predicate": "?s {} ?o", "graph": "GRAPH {} {{ ?s ?p ?o }}"}
    schema = alex.sparql()

    assert {"schema:Person", "schema:homeLocation", "session:second%20talk"} < {row[1] for row in schema.rows}
    for kind, term, _, _ in schema.rows:
        assert alex.sparql(f"ASK {{ {patterns[kind].format(term)} }}").rows == [[True]]


@pytest.mark.sqlite_only
def test_a_mistake_is_named(memory):
    for query, cause in [
        ("SELECT * { ?s foaf:name ?o }", "prefix 'foaf:' is not declared"),
        ("SELECT * {\n ?s ?o }", "syntax error at line 2"),
        ("SELECT * { FILTER(<x:f>(1)) }", "hi:matches and hi:similarity"),
        ("INSERT DATA { <x:a> <x:b> 1 }", "writing is off"),
    ]:
        with pytest.raises(QueryError, match=cause):
            memory.sparql(query)
    with pytest.raises(InputError, match="empty"):
        memory.sparql(" ")
    with pytest.raises(InputError, match="as_of"):
        memory.sparql("CLEAR ALL", write=True, as_of=day(1))
