"""Writing with SPARQL Update."""

import random

import pyoxigraph as ox
import pytest

from hitherto import HithertoError, QueryError
from hitherto.query.sparql.terms import plain
from hitherto.query.sparql.vocabulary import PREFIXES

EX = "PREFIX : <http://example.org/> "
QUADS = "SELECT ?s ?p ?o ?g { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }"


@pytest.fixture
def update(memory):
    return lambda text: memory.sparql(EX + text, write=True)


@pytest.fixture
def ask(memory):
    return lambda pattern, **view: memory.sparql(f"{EX} ASK {{ {pattern} }}", **view).rows[0][0]


def test_recall_answers_from_inserted_triples_in_any_vocabulary(memory, update):
    update(
        ':Dana :reportsTo :e1 . :e1 rdfs:label "Evan" ; schema:homeLocation :New_York'.join(
            ("INSERT DATA {", "}")
        )
    )

    assert memory.recall("Who does Dana report to?").answers == ["Evan"]
    assert memory.recall("Where does Evan live?").answers == ["New York"]
    assert len(memory.sparql(QUADS).rows) == 3

    update('INSERT DATA { :New_York schema:name "NYC" }')
    assert memory.recall("Where does Evan live?").answers == ["NYC"]


def test_remember_revises_an_inserted_fact(memory, update, ask):
    update('INSERT DATA { :alex a schema:Person ; schema:name "Alex" ; schema:homeLocation :Porto }')
    memory.remember("Alex moved to Graz.")

    assert ask(':alex schema:homeLocation [ schema:name "Graz" ]')
    assert not ask(":alex schema:homeLocation :Porto")


def test_an_iri_that_ends_in_a_small_word_gives_no_name_to_mislead_the_reader(memory, update):
    update("INSERT DATA { :a :p :has, :dog }")

    assert list(map(str, memory.remember("Dana has a dog called Rex.").learned)) == ["Dana --HAS_DOG--> Rex"]


def test_a_deleted_triple_of_the_users_is_kept_in_the_history_graph(memory, update, ask):
    update("INSERT DATA { GRAPH :g { :a :b :c, :d } }")
    [[before]] = memory.sparql("SELECT (NOW() AS ?now) {}").rows
    update("DELETE DATA { GRAPH :g { :a :b :c } }")

    assert memory.sparql(EX + "SELECT ?o FROM :g { ?s ?p ?o }").rows == [["http://example.org/d"]]
    assert ask("GRAPH hi:history { << :a :b :c >> hi:validUntil ?end ; hi:graph :g }")
    assert ask("GRAPH :g { :a :b :c }", as_of=before)
    assert not ask("?s ?p ?o")


def test_graphs_are_copied_moved_and_dropped(memory, update):
    update("INSERT DATA { GRAPH :g { :a :b [ :c 1 ] } } ; COPY :g TO :h")
    update("MOVE :h TO DEFAULT ; ADD :g TO :i")
    update("DROP GRAPH :g")

    graphs = memory.sparql(EX + "SELECT ?g { { :a :b/:c 1 } UNION { GRAPH ?g { :a :b/:c 1 } } } ORDER BY ?g")
    assert graphs.rows == [[None], ["http://example.org/i"]]
    assert update("INSERT DATA { GRAPH :i { } } ; ADD :i TO DEFAULT").note == "Nothing was changed."


def random_update(choose) -> str:
    def triple(subjects: str, predicates: str, objects: str) -> str:
        text = " ".join(choose(terms.split()) for terms in (subjects, predicates, objects))
        return choose((text, text, f"GRAPH :g {{ {text} }}"))

    nodes, verbs = (
        ":a :b :c",
        "a schema:name rdfs:label schema:alternateName owl:sameAs schema:homeLocation :p",
    )
    data = [triple(nodes, verbs, f'{nodes} schema:Person "x" "y"@en 1 01 1.50') for _ in range(3)]
    pattern = triple(nodes, f"{verbs} ?p ?p", "?o")
    template = triple(f"{nodes} ?o", f"{verbs} ?p", "?o :a 2")
    return choose(
        (
            *[f"INSERT DATA {{ {' . '.join(data)} }}"] * 4,
            f"DELETE DATA {{ {' . '.join(data)} }}",
            f"DELETE WHERE {{ {pattern} }}",
            f"DELETE {{ {pattern} }} INSERT {{ {template} }} WHERE {{ {pattern} }}",
            f"WITH :g DELETE {{ {pattern} }} INSERT {{ {template} }} WHERE {{ {pattern} }}",
            choose(("CLEAR DEFAULT", "MOVE SILENT :g TO DEFAULT", "ADD DEFAULT TO :g")),
        )
    )


def test_any_run_of_updates_leaves_what_it_leaves_in_a_plain_triple_store(memory, update):
    store, choose = ox.Store(), random.Random(5).choice
    query = "SELECT ?s ?p ?o ?g { { ?s ?p ?o } UNION { GRAPH :g { ?s ?p ?o } BIND(1 AS ?g) } }"
    for _ in range(150):
        text = " ; ".join(random_update(choose) for _ in range(choose((1, 1, 2))))
        store.update(EX + text, prefixes=PREFIXES)
        update(text)

        expected = [list(map(plain, row)) for row in store.query(EX + query)]
        assert sorted(map(str, memory.sparql(EX + query).rows)) == sorted(map(str, expected)), text


def test_an_update_that_fails_anywhere_changes_nothing(memory, tell, update):
    tell("Orla lives in Porto.", ("Orla", "lives in", "Porto"), session="s")
    before, stats = sorted(map(str, memory.sparql(QUADS).rows)), memory.stats()
    for last, cause in [
        ("DROP GRAPH :missing", "SILENT"),
        ('INSERT DATA { :z :b "\\u0000" }', "NUL"),
        ("INSERT DATA { GRAPH session:s { :a :b :c } }", "memory's own record"),
        ("INSERT DATA { :a :b :d {| hi:confidence 2 |} }", "from 0 to 1"),
        ('INSERT DATA { :a :b :d {| hi:validFrom "soon" |} }', "ISO date"),
        (f"INSERT DATA {{ :{'z' * 2000} :b :c }}", "2,000 bytes"),
        ("INSERT { ?f hi:validUntil 1 } WHERE { ?f rdf:reifies ?t }", "only hi:confidence"),
    ]:
        with pytest.raises(HithertoError, match=cause):
            update(f"DELETE WHERE {{ ?s schema:homeLocation ?o }} ; INSERT DATA {{ :a :b :c }} ; {last}")
        assert (sorted(map(str, memory.sparql(QUADS).rows)), memory.stats()) == (before, stats)


def test_only_forget_erases_the_record(memory, tell, update, ask):
    tell("Orla lives in Porto.", ("Orla", "lives in", "Porto"), session="s")
    for deletion in ("DELETE WHERE { ?m schema:text ?t }", "DROP GRAPH session:s"):
        with pytest.raises(QueryError, match="only `forget` erases"):
            update(deletion)

    assert "Messages and history stay" in update("CLEAR ALL").note
    assert not ask("?s schema:homeLocation ?o")
    assert ask("<< ?s schema:homeLocation ?o >> hi:validUntil ?end ; prov:wasDerivedFrom/schema:text ?text")


def test_annotations_in_the_memorys_vocabulary_set_a_facts_time_and_confidence(memory, update):
    update(
        """INSERT DATA {
        :Orla schema:homeLocation :Graz {| hi:confidence 0.6 ; hi:validFrom "2024-01-01"^^xsd:date |} .
        << :Orla schema:homeLocation :Porto >> hi:validUntil "2024-01-01"^^xsd:date .
        << :Orla schema:homeLocation :Mars >> hi:confidence 0.1 }"""
    )
    assert [(fact.dst, fact.confidence) for fact in memory.neighbors("Orla").outgoing] == [("Graz", 0.6)]
    assert memory.recall("Where does Orla live?", as_of="2023-06-01").answers == ["Porto"]

    update(
        """DELETE { ?fact hi:confidence ?old } INSERT { ?fact hi:confidence 0.95 }
        WHERE { :Orla schema:homeLocation ?place ~ ?fact {| hi:confidence ?old |} }"""
    )
    assert [fact.confidence for fact in memory.neighbors("Orla").outgoing] == [0.95]


def test_same_as_merges_two_named_things_and_deleting_it_parts_them(memory, update, ask):
    update(
        """INSERT DATA { :bob owl:sameAs :robert ; schema:name "Bob" ; schema:homeLocation :Graz .
        :robert schema:name "Robert" ; owl:sameAs :bob, :Q42 }"""
    )
    assert memory.neighbors("Bob").entity == memory.neighbors("Robert").entity
    assert memory.recall("Where does Robert live?").answers == ["Graz"]
    assert ask(":bob owl:sameAs :robert ; schema:homeLocation :Graz . :robert owl:sameAs :bob, :Q42")

    update("DELETE WHERE { ?a owl:sameAs ?b }")
    assert memory.recall("Where does Robert live?").answers == []


def test_forget_erases_inserted_triples_and_their_iris(memory, update, on_disk):
    update('INSERT DATA { GRAPH :g { :Zebedee :knows :Orla ; :motto "onwards" } }')
    memory.forget("Zebedee")

    assert memory.sparql(QUADS).rows == []
    assert not on_disk("Zebedee")


SAMPLE = "https://example.org/alex.ttl"
HEAD = "PREFIX : <https://example.org/alex.html#> PREFIX schema: <http://schema.org/>\n"
ALEX = f"""{HEAD} INSERT DATA {{
GRAPH <{SAMPLE}> {{
  :alex a schema:Person ; schema:name "Alex" ; schema:worksFor :techCorp ; schema:homeLocation :bangalore .
  :alexDuplicate a schema:Person ; schema:name "Alex B." ; owl:sameAs :alex .
  :techCorp a schema:Organization ; schema:name "TechCorp" .
  :bangalore a schema:Place ; schema:name "Bangalore" .
  :delhi a schema:Place ; schema:name "Delhi" .
  :junk a :Concept ; schema:name "concept" .
  :first a schema:PropertyValue ; schema:propertyID "schema:homeLocation" ; schema:name "First home" ;
    schema:value "Bangalore" ; :confidence 0.72 ; prov:generatedAtTime "2026-09-10T09:00:00Z"^^xsd:dateTime .
  :second a schema:PropertyValue ; schema:propertyID "schema:homeLocation" ; schema:name "Second home" ;
    schema:value "Delhi" ; :confidence 0.95 ; prov:generatedAtTime "2026-09-16T09:00:00Z"^^xsd:dateTime .
}}
GRAPH :session1 {{ :alex :said "I live in Bangalore." }}
GRAPH :session2 {{ :alex :said "I moved to Delhi." }}
}}"""


def test_a_memory_that_is_modelled_by_hand_in_a_named_graph_is_queried_and_corrected(memory):
    def column(query: str, index: int = -1) -> list:
        return [row[index] for row in memory.sparql(HEAD + query.replace("FROM", f"FROM <{SAMPLE}>")).rows]

    memory.sparql(ALEX, write=True)
    assert memory.recall("Where does Alex live?").answers == ["Bangalore"]
    memory.sparql(
        f"""{HEAD} WITH <{SAMPLE}> DELETE {{ :alex schema:homeLocation ?old }}
        INSERT {{ :alex schema:homeLocation :delhi }} WHERE {{ :alex schema:homeLocation ?old }}""",
        write=True,
    )

    assert memory.recall("Where does Alex live?").answers == ["Delhi"]
    assert column("SELECT ?o FROM { :alex ?p ?o } ORDER BY ?p")[:2] == [
        "https://example.org/alex.html#delhi",
        "Alex",
    ]
    values = "SELECT ?value FROM { ?a schema:value ?value ; prov:generatedAtTime ?at ; :confidence ?c }"
    assert column(f"{values} ORDER BY ?at") == ["Bangalore", "Delhi"]
    assert column(f"{values} ORDER BY DESC(?c)") == ["Delhi", "Bangalore"]
    both = "CONSTRUCT { ?s ?p ?o } FROM { ?d owl:sameAs :alex . ?s ?p ?o FILTER(?s IN (:alex, ?d)) }"
    assert len(column(both)) == 7
    junk = 'SELECT ?n FROM { ?e a ?t ; schema:name ?n FILTER(LCASE(?n) = LCASE(STRAFTER(STR(?t), "#"))) }'
    assert column(junk) == ["concept"]
    sessions = "{ GRAPH :session1 { BIND(1 AS ?n) } } UNION { GRAPH :session2 { BIND(2 AS ?n) } }"
    assert column(f"SELECT ?n {{ {sessions} }} ORDER BY ?n") == [1, 2]
