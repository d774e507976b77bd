"""What a memory looks like as a property graph."""

from datetime import UTC, datetime

import pytest

from hitherto import InputError, QueryError

pytestmark = pytest.mark.sqlite_only


def test_what_was_learned_shows_with_its_confidence_and_time(memory):
    memory.remember("Dana works at Globex.", at="2026-01-05")

    [[dana, edge, employer]] = memory.cypher("MATCH (a:Person)-[r:WORKS_AT]->(b) RETURN a, r, b.name").rows

    assert (dana["labels"], dana["properties"], employer) == (
        ["Entity", "Person"],
        {"name": "Dana"},
        "Globex",
    )
    assert edge["start"] == dana["id"]
    assert edge["properties"]["valid_from"] == datetime(2026, 1, 5, tzinfo=UTC)
    assert 0 < edge["properties"]["confidence"] <= 1


def test_a_denied_fact_never_matches_as_if_it_held(memory, tell):
    tell("", {"subject": "Atlas", "relation": "uses", "object": "Redis", "negated": True})

    assert memory.cypher("MATCH ({name: 'Atlas'})-[r]->() RETURN type(r)").rows == [["NOT_USES"]]


def test_sessions_rules_preferences_and_traces_are_nodes(memory, tell):
    tell("Dana lives in Graz.", ("Dana", "lives_in", "Graz"), session="one", at="2026-01-05")
    memory.remember("From now on, always answer in French.", session="two", at="2026-01-06")
    memory.long_term.add_preference("food", "Likes ramen")
    trace = memory.reasoning.start_trace("two", "Book a table")
    memory.reasoning.record_tool_call(
        memory.reasoning.add_step(trace.id, thought="Search").id, "maps", {"q": 1}
    )

    def rows(query):
        return memory.cypher(query).rows

    assert rows(
        "MATCH (s:Session)-[:MENTIONS]->({name: 'Dana'}), (s)-[:FOLLOWED_BY]->(t) RETURN s.id, t.id"
    ) == [["one", "two"]]
    assert rows("MATCH (s)-[:HAS_MESSAGE]->(m)-[:MENTIONS]->({name: 'Graz'}) RETURN s.id, m.role") == [
        ["one", "user"]
    ]
    assert rows("MATCH (m:Message)-[:HAS_RULE]->(r:Rule) RETURN r.text CONTAINS 'French'") == [[True]]
    assert rows("MATCH (p:Preference {category: 'food'}) RETURN p.text") == [["Likes ramen"]]
    assert rows(
        "MATCH (:Session)-[:HAS_TRACE]->(t)-[:HAS_STEP]->(s)-[:HAS_TOOL_CALL]->(c:ToolCall)"
        " RETURN t.task, s.thought, c.tool_name, c.arguments.q"
    ) == [["Book a table", "Search", "maps", 1]]


def test_a_replaced_rule_is_history(memory):
    old = memory.long_term.add_rule("Use tabs.")
    memory.long_term.add_rule("Use spaces.", replaces=old.id)
    rules = "MATCH (r:Rule) RETURN r.text ORDER BY r.at"

    assert memory.cypher(rules).rows == [["Use spaces."]]
    assert memory.cypher(rules, as_of=old.at).rows == [["Use tabs."]]
    assert memory.cypher(rules, history=True).rows == [["Use tabs."], ["Use spaces."]]


def test_a_deleted_node_and_a_replaced_value_stay_in_the_past(memory):
    start = datetime.now(UTC)
    memory.cypher("CREATE (:Task {name: 'Ship', state: 'open'})", write=True)
    opened = datetime.now(UTC)
    memory.cypher("MATCH (t:Task) SET t.state = 'done'", write=True)
    done = datetime.now(UTC)
    memory.cypher("MATCH (t:Task) DELETE t", write=True)

    states = [
        memory.cypher("MATCH (t:Task) RETURN t.state", as_of=at).rows for at in (start, opened, done, None)
    ]

    assert states == [[], [["open"]], [["done"]], []]


def test_a_learned_edge_takes_properties_and_stays_the_same_fact(memory, tell):
    [fact] = tell("Dana works at Acme.", ("Dana", "works_at", "Acme")).learned
    memory.cypher("MATCH ()-[r:WORKS_AT]->() SET r.desk = 4", write=True)

    assert memory.cypher("MATCH ()-[r {desk: 4}]->() RETURN elementId(r)").rows == [[fact.id]]
    assert memory.recall("Where does Dana work?").support == ["Dana works at Acme."]


def test_without_a_query_it_describes_the_schema(memory):
    memory.cypher(
        "CREATE (:Person {name: 'Ana', born: date('1990-01-01')})-[:OWNS {n: 2}]->(:`Road bike`)", write=True
    )

    assert memory.cypher().rows == [
        ["(:Person)", 1, "born: date, name: 'Ana'"],
        ["(:`Road bike`)", 1, ""],
        ["(:Person)-[:OWNS]->(:`Road bike`)", 1, "n: 2"],
    ]


def test_an_empty_result_names_what_the_graph_lacks(memory, tell):
    tell("", ("Dana", "works_at", "Acme"))

    assert (
        memory.cypher("MATCH (a)-[:WORK_AT]->() RETURN a").note
        == "Nothing has the type WORK_AT. Did you mean WORKS_AT?"
    )
    assert memory.cypher("MATCH (a {name: 'Evan'}) RETURN a").note == ""


def test_a_repeated_query_takes_its_new_parameters_also_as_labels_and_keys(memory):
    for label, key in [("A", "x"), ("B", "y")]:
        memory.cypher("CREATE (n:$($label)) SET n[$key] = 1", {"label": label, "key": key}, write=True)

    assert [memory.cypher("MATCH (n) WHERE n[$k] = 1 RETURN labels(n)", {"k": k}).rows for k in "xy"] == [
        [[["A"]]],
        [[["B"]]],
    ]


def test_a_write_needs_leave_and_the_present(memory):
    with pytest.raises(QueryError, match="writing is off"):
        memory.cypher("CREATE (:A)")
    with pytest.raises(InputError, match="as_of"):
        memory.cypher("CREATE (:A)", write=True, as_of="2026-01-01")

    assert memory.stats().entities == 0


def test_a_query_that_runs_away_is_stopped_and_the_next_one_works(memory):
    memory.cypher("UNWIND range(1, 400) AS i CREATE (:N {i: i})", write=True)
    endless = "MATCH (a), (b) WHERE reduce(s = 0, x IN range(1, 50000) | s + x * a.i * b.i) < 0 CREATE (:N)"

    with pytest.raises(QueryError, match=r"stopped after 0\.3 s"):
        memory.cypher(endless, write=True, timeout=0.3)
    with pytest.raises(QueryError, match="more than 100,000 rows"):
        memory.cypher("MATCH (a), (b) RETURN a.i, b.i")
    assert memory.cypher("MATCH (n) RETURN count(n)").rows == [[400]]


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("MATCH (n)\nRETRUN n", r"found 'RETRUN' \(line 2, column 1\)"),
        ("RETURN toLowr('A')", r"Did you mean tolower\(\)"),
        ("CALL db.index.vector.queryNodes('i', 5, [1]) YIELD node RETURN node", "SIMILAR_TO"),
        ("MATCH (a)-[s:SIMILAR_TO > 0.5]->(b) RETURN s", r"similarity\(a, b\)"),
        ("MATCH p = shortestPath((a)-[*]-(b)) WHERE length(p) > 1 RETURN p", "Put WITH before it"),
        (
            "MATCH (n) WITH collect(n) AS l FOREACH (n IN l | SET n.x = 1) RETURN l[0].x",
            "MATCH its nodes again",
        ),
        ("MATCH (n) WHERE properties(n) = {a: 1} RETURN n", "one by one"),
        ("CALL { CREATE (:A) } RETURN 1", "FOREACH"),
        ("CREATE CONSTRAINT FOR (n:A) REQUIRE n.x IS NOT NULL", "IS UNIQUE"),
        ("RETURN " + "(" * 5000 + "1" + ")" * 5000, "nested too deeply"),
        ("RETURN $x", "holds a set"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cant_be_done_is_an_error_with_a_hint(memory, query, hint):
    with pytest.raises(QueryError, match=hint):
        memory.cypher(query, {"x": {1}}, write=True)
