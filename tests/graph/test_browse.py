import pytest


@pytest.fixture(autouse=True)
def story(tell):
    tell("Orla lives in Porto.", ("Orla", "lives in", "Porto"), at="2026-01-05", session="winter")
    tell("Orla moved to Graz.", ("Orla", "lives in", "Graz"), at="2026-03-01")
    tell("Zoë knows Orla, who is 41.", ("Zoë", "knows", "Orla"), ("Orla", "age", 41))
    tell("Orla does not use Redis.", {"src": "Orla", "rel": "uses", "dst": "Redis", "negated": True})


def test_neighbors_are_the_current_facts_with_negations_marked(memory):
    found = memory.neighbors("orla")

    assert found.entity == "Orla"
    assert {(fact.dst, fact.negated) for fact in found.outgoing} == {
        ("Graz", False),
        ("41", False),
        ("Redis", True),
    }
    assert [fact.src for fact in found.incoming] == ["Zoë"]


def test_neighbors_in_json_are_out_and_in(memory):
    plain = memory.neighbors("Graz").to_dict()

    assert plain["out"] == []
    assert (plain["in"][0]["src"], plain["in"][0]["rel"]) == ("Orla", "LIVES_IN")


def test_an_unknown_or_ambiguous_name_has_no_neighbors_and_says_why(memory, tell):
    tell("Two Danas.", ("Dana Reyes", "knows", "Dana Whitfield"))

    assert (memory.neighbors("Nobody").entity, memory.neighbors("Nobody").outgoing) == (None, [])
    assert "No entity" in memory.neighbors("Nobody").note
    assert "Dana Reyes" in memory.neighbors("Dana").note


def test_an_entity_is_found_by_its_id(memory):
    (graz,) = memory.entities("Graz").entities

    assert memory.neighbors(graz.id).entity == "Graz"


@pytest.mark.parametrize(
    ("filter", "names"),
    [
        ("", ["Graz", "Orla", "Porto", "Redis", "Zoë"]),
        ("ORT", ["Porto"]),
        ("zoe", ["Zoë"]),
        ("location", ["Graz", "Porto"]),
        ("%", []),
    ],
)
def test_entities_are_filtered_by_name_or_type(memory, filter, names):
    found = memory.entities(filter)

    assert ([entity.name for entity in found.entities], found.count) == (names, len(names))


def test_stats_count_what_holds_apart_from_what_is_past(memory):
    assert memory.stats().to_dict() == {
        "entities": 5,
        "edges": 3,
        "facts": 4,
        "relations": 4,
        "past_facts": 1,
        "memories": 4,
        "sessions": 1,
        "pending": 0,
    }
