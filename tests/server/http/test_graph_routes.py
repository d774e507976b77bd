import pytest

from hitherto.graph.entities import EntityLookup
from hitherto.model.graph import LABEL
from jottings import LOCK, QUOTED, REPAIR


def extract(client, text, **arguments):
    return client.post("/v2/graph/extract", json={"text": text, **arguments})


def test_a_recall_can_carry_the_subgraph_that_it_used(client):
    said = client.call("remember", text="Dana is managed by Evan.")
    client.call("remember", text="Evan lives in Porto.")
    question = "Where does Dana's manager live?"

    used = client.call("recall", query=question, subgraph=True)["subgraph"]

    names = {node["id"]: node["name"] for node in used["nodes"]}
    edges = {(names[edge["src"]], edge["rel"], names[edge["dst"]]) for edge in used["edges"]}
    assert edges >= {
        ("Dana", "MANAGED_BY", "Evan"),
        ("Evan", "LIVES_IN", "Porto"),
        (names[said["id"]], "MENTIONS", "Dana"),
    }
    assert "subgraph" not in client.call("recall", query=question)


def test_the_subgraph_of_an_answer_that_was_read_holds_its_message_and_what_that_mentions(client):
    client.call("remember", **REPAIR)
    said = client.call("remember", **LOCK, facts=[["bike", "made by", "Fenn"]])

    found = client.call("recall", query=QUOTED, k=1, subgraph=True)

    assert (found["answer"], found["method"], found["facts"]) == ("4821", "text", [])
    assert {node["name"] for node in found["subgraph"]["nodes"]} >= {LOCK["text"], "bike"}
    assert {(edge["src"], edge["rel"]) for edge in found["subgraph"]["edges"]} == {(said["id"], "MENTIONS")}


def test_a_value_is_a_node_of_the_subgraph(client):
    client.call("remember", facts=[["Dana", "age", 41]])

    used = client.call("recall", query="How old is Dana?", subgraph=True)["subgraph"]

    assert [node["name"] for node in used["nodes"] if node["kind"] == "value"] == ["41"]


def test_extraction_marks_its_facts_and_the_entities_that_it_adds(server, client, user):
    client.call("remember", text="Devon Park lives in Porto.")

    reply = extract(
        client,
        "Devon Park works at Fenn.",
        default_node_label="Found",
        node_provenance={"episode_id": "EP-005"},
        edge_provenance={"episode_id": "EP-005", "pass": 2},
        min_confidence=0.6,
    )

    [fact] = reply.json()["learned"]
    assert (fact["dst"], fact["properties"]) == ("Fenn", {"episode_id": "EP-005", "pass": 2})
    with server.store.read(user) as graph:

        def marks(name):
            [entity] = EntityLookup(graph).find(name)
            return {
                fact.triple.object.text for fact in graph.facts.leaving([entity.id], [LABEL, "episode_id"])
            }

        assert marks("Fenn") == {"Entity", "Organization", "Found", "EP-005"}
        assert marks("Devon Park") == {"Entity", "Person"}


def test_what_is_under_min_confidence_is_left_out_and_the_text_is_kept(client):
    reply = extract(client, "Devon Park works at Fenn.", min_confidence=0.99).json()

    assert (reply["learned"], "min_confidence" in reply["note"]) == ([], True)
    assert [client.call("stats")[count] for count in ("memories", "entities")] == [1, 0]


@pytest.mark.parametrize(
    "arguments",
    [{"min_confidence": 60}, {"node_provenance": {"name": "x"}}, {"node_provenance": {"@label": "x"}}],
    ids=str,
)
def test_provenance_that_cannot_be_written_is_refused_before_anything_is(client, arguments):
    assert extract(client, "Devon Park works at Fenn.", **arguments).status_code == 422
    assert client.call("stats")["memories"] == 0
