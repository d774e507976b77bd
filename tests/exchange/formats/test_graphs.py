import copy

import pytest

from hitherto import Skipped


def edge(source, relation, target):
    ends = {"source": source, "target": target}
    named = {
        f"{end}_{part}": text
        for end, both in ends.items()
        for part, text in zip(("label", "name"), both, strict=True)
    }
    return {"type": relation, **named}


ORLA, FERRY, DOCK = ("Person", "Orla Quinn"), ("Vessel", "Heron"), ("Berth", "Heron")
HARBOUR = {
    "domain": "harbour",
    "entities": {
        "Person": [{"name": "Orla Quinn", "role": "pilot", "email": None}],
        "Vessel": [{"name": "Heron", "length": 41.5, "crew": 6, "electric": True}],
        "Berth": [{"name": "Heron"}],
    },
    "relationships": [
        edge(ORLA, "PILOTS", FERRY),
        edge(FERRY, "MOORS_AT", DOCK),
        edge(ORLA, "PILOTS", ("Vessel", "Ghost")),
    ],
    "documents": [{"title": "Log", "content": "Orla Quinn lives in Cork. The fog lifted at noon."}],
    "traces": [
        {
            "task": "Pick a berth",
            "steps": [{"thought": "Check the tide", "action": "Read"}],
            "outcome": "North",
        }
    ],
}


@pytest.fixture
def harbour(saved):
    return saved("harbour.json", HARBOUR)


def facts(memory, entity):
    return {(fact.rel, fact.dst) for fact in memory.neighbors(entity).outgoing}


def test_a_fixture_comes_in_exactly_and_an_edge_to_a_missing_entity_is_named(memory, harbour):
    result = memory.import_(harbour)

    assert (result.entities, result.edges, result.facts, result.memories, result.traces) == (3, 2, 6, 1, 1)
    assert result.skipped == [
        Skipped("harbour.json, relationship 3", "The file has no Vessel called 'Ghost'.")
    ]
    assert [each.name for each in memory.entities().entities] == ["Heron", "Heron", "Orla Quinn"]
    assert facts(memory, "Orla Quinn") == {("role", "pilot"), ("PILOTS", "Heron")}
    assert memory.stats().pending == 0


def test_a_repeat_adds_nothing(memory, harbour):
    memory.import_(harbour)
    before = memory.stats()

    again = memory.import_(harbour)

    assert (again.entities, again.facts, again.memories, again.traces, again.known) == (0, 0, 0, 0, 11)
    assert memory.stats() == before


def test_a_forgotten_entity_does_not_come_back(memory, harbour, on_disk):
    memory.import_(harbour)
    memory.forget("Orla Quinn")

    assert memory.import_(harbour).forgotten == 3
    assert not on_disk("Quinn")


def test_a_property_that_changed_in_the_file_replaces_the_old_value(memory, harbour, saved):
    memory.import_(harbour)
    edited = copy.deepcopy(HARBOUR)
    edited["entities"]["Person"][0]["role"] = "master"

    assert memory.import_(saved("later.json", edited)).facts == 1
    assert facts(memory, "Orla Quinn") == {("role", "master"), ("PILOTS", "Heron")}


@pytest.mark.parametrize("entity", [{"role": "cook"}, {"name": 7}, {"name": "a\0b", "role": "cook"}, "Finn"])
def test_a_malformed_entity_is_skipped_and_the_rest_comes_in(memory, saved, entity):
    broken = copy.deepcopy(HARBOUR)
    broken["entities"]["Person"].insert(0, entity)

    result = memory.import_(saved("harbour.json", broken))

    assert (result.entities, result.facts) == (3, 6)
    assert "harbour.json, Person 1" in [each.where for each in result.skipped]


def test_the_reference_servers_graph_joins_the_entities_that_are_here(memory, tell, saved):
    tell("Orla lives in Cork.", ("Orla", "lives_in", "Cork"))
    lines = [
        {"type": "relation", "from": "Orla", "to": "Fenn", "relationType": "works_at"},
        {"type": "entity", "name": "Orla", "entityType": "person", "observations": ["Speaks Basque"]},
        {"type": "entity", "name": "Fenn", "entityType": "organization", "observations": []},
        {"type": "relation", "from": "Orla", "to": "Nobody", "relationType": "knows"},
    ]

    result = memory.import_(saved("memory.jsonl", lines))

    assert (result.formats, result.entities, result.edges, result.memories) == (["mcp-memory"], 1, 1, 1)
    assert result.skipped == [Skipped("memory.jsonl, line 4", "The file has no entity called 'Nobody'.")]
    assert facts(memory, "Orla") == {("LIVES_IN", "Cork"), ("WORKS_AT", "Fenn")}
    assert memory.recall("Basque").memories[0].text == "Orla: Speaks Basque"
