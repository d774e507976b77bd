import json
import logging
from datetime import UTC, date, datetime

import pytest

from hitherto import InputError, NotFoundError


@pytest.fixture
def known(memory):
    return memory.long_term


def names(profiles):
    return [each.name for each in profiles]


def test_an_entity_added_twice_is_one_and_its_values_are_revised(known, memory):
    first = known.add_entity(
        "Orla Byrne",
        "PERSON",
        subtype="Client",
        aliases=["OB"],
        attributes={"age": 41, "since": date(2020, 5, 1)},
    )
    again = known.add_entity("orla byrne", "Person", description="A cellist", attributes={"age": 42})

    assert (first.added, again.added, again.id) == (True, False, first.id)
    assert (again.type, again.subtype, again.description, again.aliases) == (
        "Person",
        "Client",
        "A cellist",
        ["OB"],
    )
    assert again.attributes == {"age": 42, "since": date(2020, 5, 1)}
    assert known.get_entity_by_name("OB").id == first.id
    assert [each.fact.dst for each in memory.history("OB").events if each.event == "closed"] == ["41"]
    assert json.loads(json.dumps(again.to_dict()))["attributes"]["since"] == "2020-05-01"


def test_an_entity_that_was_learned_from_text_is_matched(known, memory):
    memory.remember("Dana works at Fenn.")

    fenn = known.add_entity("Fenn", "Supplier")

    assert (fenn.added, fenn.type, fenn.subtype) == (False, "Organization", "Supplier")


def test_namesakes_of_two_types_stay_apart_and_are_linked_by_id(known):
    planet, town = known.add_entity("Mercury", "Object"), known.add_entity("Mercury", "Location")
    known.add_entity("Orla", "Person")

    with pytest.raises(InputError, match="could mean"):
        known.add_relationship("Orla", "Mercury", "visited")
    told = known.add_relationship("Orla", town.id, "visited", properties={"times": 2})

    assert (told.entities_added, told.relations_added, told.learned[0].properties) == (0, 1, {"times": 2})
    assert [each.id for each in known.get_related_entities("Orla")] == [town.id]
    assert known.get_related_entities(planet.id) == []
    assert known.add_relationship("Orla", town.id, "visited").relations_added == 0


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda known: known.add_relationship("Orla", "Nobody", "knows"), NotFoundError, "Nobody"),
        (lambda known: known.add_relationship("Orla", "orla", "knows"), InputError, "one entity"),
        (lambda known: known.add_entity("Ann", "Person", attributes={"name": "Bo"}), InputError, "name"),
        (lambda known: known.add_entity("Ann", "Person", attributes={"@label": "x"}), InputError, "@label"),
        (lambda known: known.add_entity("Ann", "Person", attributes={"a": object()}), InputError, "value"),
        (lambda known: known.add_entity("Ann", "Person", attributes={"a": "\0"}), InputError, "NUL"),
        (lambda known: known.add_entity(" ", "Person"), InputError, "`name` is empty"),
        (lambda known: known.add_fact("Ann", "age", 3, confidence=2), InputError, "confidence"),
        (lambda known: known.add_preference("food", ""), InputError, "preference"),
        (lambda known: known.add_rule("Be brief.", replaces="nothing"), NotFoundError, "No rule"),
    ],
)
def test_a_bad_write_names_its_cause_and_changes_nothing(known, memory, call, error, message):
    known.add_entity("Orla", "Person")
    before = memory.stats()

    with pytest.raises(error, match=message):
        call(known)

    assert memory.stats() == before


def test_related_entities_follow_current_edges_by_depth_and_type(known):
    known.add_fact("Dana", "lives in", "Porto", valid_from="2020-01-01")
    known.add_fact("Dana", "lives in", "Graz", valid_from="2024-01-01")
    known.add_fact("Evan", "manages", "Dana")
    known.add_fact("Evan", "works at", "Fenn")

    assert sorted(names(known.get_related_entities("Dana"))) == ["Evan", "Graz"]
    assert names(known.get_related_entities("Dana", depth=2))[-1] == "Fenn"
    assert names(known.get_related_entities("Dana", relationship_type="manages")) == ["Evan"]


def test_entities_are_found_by_name_by_value_and_by_meaning(known):
    known.add_entity("Orla Byrne", "Person", description="A physician who treats children")
    known.add_entity("Byrne Freight", "Organization", attributes={"sector": "shipping"})

    assert names(known.search_entities("Orla Byrne"))[0] == "Orla Byrne"
    assert names(known.search_entities("Byrne", entity_type="organization")) == ["Byrne Freight"]
    assert names(known.search_entities("shipping"))[0] == "Byrne Freight"
    assert names(known.search_entities("doctor for kids")) == ["Orla Byrne"]
    assert known.search_entities("quantum cryptography") == []


def test_an_added_entity_outlasts_a_message_and_another_entity_that_spoke_of_it(known, memory, on_disk):
    known.add_entity("Quenby", "Organization")
    known.add_entity("Orla", "Person", description="An engineer at Quenby")
    memory.forget(id=memory.remember("Say hello to Orla.").id)

    memory.forget("Quenby")

    assert known.get_entity_by_name("Orla").description is None
    assert not on_disk("Quenby")


def test_a_preference_is_kept_once_and_found_by_meaning_or_category(known, memory):
    first = known.add_preference("food", "Vegetarian diet", context="when travelling")
    again = known.add_preference("Food", "vegetarian diet", context="when travelling")
    known.add_preference("language", "Prefers Python")

    assert (first.added, again.added, again.id) == (True, False, first.id)
    assert known.search_preferences("does she eat meat")[0].id == first.id
    assert [each.category for each in known.search_preferences("language")] == ["language"]
    assert [each.id for each in known.search_preferences(category="food")] == [first.id]
    assert memory.recall("vegetarian").memories[0].kind == "preference"
    assert memory.context("vegetarian").count("- food, when travelling: Vegetarian diet") == 1


def test_forgetting_reaches_preferences(known, memory, on_disk):
    known.add_entity("Quenby", "Person")
    known.add_preference("seating", "Sits far from Quenby")
    known.add_preference("seating", "Likes the window", context="unless Quenby is there")
    marmalade = known.add_preference("food", "Likes marmalade")

    memory.forget("Quenby")
    memory.forget(id=marmalade.id)

    assert [(each.preference, each.context) for each in known.search_preferences()] == [
        ("Likes the window", None)
    ]
    assert not on_disk("Quenby") and not on_disk("marmalade")


def test_feedback_on_a_fact_lasts_and_the_earlier_confidence_stays_known(memory, tell):
    [fact] = tell("Dana lives in Porto.", ("Dana", "lives in", "Porto"), at="2026-01-01").learned
    before = datetime.now(UTC)

    assert memory.feedback(fact.id, 0.2).facts[0].confidence == 0.2
    assert "confidence 0.2" in memory.context("Dana")
    assert memory.recall("Where does Dana live?", known_at=before).facts[0].confidence == 1
    assert tell("Dana moved.", ("Dana", "lives in", "Graz"), at="2026-02-01").retired[0].confidence == 0.2


def test_a_fact_that_is_called_wrong_proves_nothing_and_stays_out_of_the_context(memory, tell):
    told = tell("Dana lives in Porto.", ("Dana", "lives in", "Porto"))

    memory.feedback(told.id, 0)
    assert memory.recall("Where does Dana live?").answers == []
    assert memory.context("Dana") == ""

    memory.feedback(told.learned[0].id, 1)
    assert memory.recall("Where does Dana live?").answers == ["Porto"]


@pytest.mark.parametrize(("rank", "confidence"), [(0, 0.1), (1, 1)])
def test_feedback_moves_a_memory_past_its_neighbour_in_rank(memory, tell, rank, confidence):
    for text in (
        "Restart the router to fix the wifi.",
        "Reset the modem to fix the wifi.",
        "Water the ferns.",
    ):
        tell(text)
    before = memory.recall("how to fix the wifi", k=2).memories

    memory.feedback(before[rank].id, confidence)

    assert memory.recall("how to fix the wifi", k=1).memories[0].id == before[1].id


def test_feedback_does_not_keep_a_fact_whose_message_is_forgotten(memory, tell):
    told = tell("Dana lives in Porto.", ("Dana", "lives in", "Porto"))
    memory.feedback(told.learned[0].id, 0.9)

    assert memory.forget(id=told.id).facts_removed == 1
    assert (memory.stats().facts, memory.stats().entities) == (0, 0)
    with pytest.raises(NotFoundError):
        memory.feedback(told.id, 1)


def test_provenance_gives_each_statement_with_its_speaker_and_sentence(known, tell):
    fact = ("Dana", "lives in", "Porto")
    first = tell("Hello. Dana lives in Porto.", fact, speaker="Evan", session="s", at="2026-01-01")
    tell("Dana is still in Porto.", fact, at="2026-02-01")

    evidence = known.get_provenance(first.learned[0].id)

    assert [(each.speaker, each.session_id, each.sentence) for each in evidence] == [
        ("Evan", "s", "Dana lives in Porto."),
        (None, None, "Dana is still in Porto."),
    ]
    assert known.get_provenance("Dana") == evidence


def test_likely_duplicates_are_offered_until_they_are_merged(known, memory):
    for name in ("Alice Johnson", "A. Johnson", "Katherine Weiss", "Katharine Weiss", "Bob Johnson"):
        known.add_entity(name, "Person")
    for name in ("Harbour Permit 2031-14", "Harbour Permit 2031-15", "World Health Organization", "WHO"):
        known.add_entity(name, "Object")

    found = known.find_duplicates()

    assert {frozenset((each.duplicate.name, each.into.name)) for each in found} == {
        frozenset(("A. Johnson", "Alice Johnson")),
        frozenset(("Katherine Weiss", "Katharine Weiss")),
        frozenset(("WHO", "World Health Organization")),
    }
    for each in found:
        memory.merge(each.duplicate.id, each.into.id)
    assert known.find_duplicates() == []


def test_central_entities_communities_and_paths_come_from_the_current_graph(known, memory):
    pairs = "Ann-Bo Bo-Cy Cy-Ann Cy-Di Di-Ed Ed-Flo Flo-Di Di-Gus Gus-Ed Hal-Ivy"
    memory.remember(facts=[(a, "knows", b) for a, b in (pair.split("-") for pair in pairs.split())])
    known.add_fact("Ann", "mentors", "Flo", valid_from="2020-01-01", valid_until="2021-01-01")

    assert names(known.get_central_entities(limit=2)) == ["Di", "Cy"]
    assert list(map(set, known.get_communities())) == [
        {"Di", "Ed", "Flo", "Gus"},
        {"Ann", "Bo", "Cy"},
        {"Hal", "Ivy"},
    ]
    assert [{each.src, each.dst} for each in known.get_path("Ann", "Flo")] == [
        {"Ann", "Cy"},
        {"Cy", "Di"},
        {"Di", "Flo"},
    ]
    assert known.get_path("Ann", "Hal") == []


def test_each_write_logs_one_line_without_the_users_words(memory, known, caplog):
    with caplog.at_level(logging.INFO, "hitherto.writes"):
        known.add_entity("Quenby", "Person", description="Quenby sings")
        told = known.add_fact("Quenby", "age", 41)
        known.add_preference("Quenby", "Likes Quenby")
        known.add_rule("Ask Quenby.")
        memory.feedback(told.id, 0.5)
        memory.short_term.update_session("Quenby", summary="Quenby")
        memory.reasoning.record_trace("Quenby", "Call Quenby", steps=[{"thought": "Quenby"}])

    lines = [json.loads(each.message) for each in caplog.records]
    assert len(lines) == 7
    assert (lines[0]["write"], lines[0]["added"], lines[1]["relations_added"]) == ("add_entity", True, 1)
    assert "Quenby" not in caplog.text
