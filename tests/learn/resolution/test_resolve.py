import pytest


def names(memory, filter=""):
    return sorted(each.name for each in memory.entities(filter).entities)


@pytest.mark.parametrize(
    "spellings", [("Acme", "Acme Inc.", "ACME, Inc."), ("Zürich Labs", "Zurich Labs", "zurich labs")]
)
def test_spellings_of_one_name_are_one_entity(memory, spellings):
    for person, firm in zip(("Ida", "Omar", "Wen"), spellings, strict=True):
        memory.remember(f"{person} works at {firm}")

    assert names(memory, "Organization") == [spellings[0]]


@pytest.mark.parametrize(
    "pair", [("Harbour Permit 2031-14", "Harbour Permit 2031-15"), ("Norcrest Health", "Northcrest Health")]
)
def test_names_that_are_nearly_the_same_stay_apart(memory, pair):
    for name in pair:
        memory.remember(f"Ida manages {name}.")

    assert names(memory) == sorted(["Ida", *pair])


def test_a_first_name_is_the_one_person_who_has_it(memory):
    memory.remember("Dana Park works at Fenn.")
    memory.remember("Dana lives in Leeds.")

    assert memory.recall("Where does Dana Park live?").answers == ["Leeds"]


def test_a_first_name_that_two_people_have_is_neither(memory):
    memory.remember("Dana Park works at Fenn. Dana Ruiz works at Globex.", at="2026-01-05")

    remembered = memory.remember("Dana lives in Leeds.", at="2026-02-05")

    assert "Dana Park or Dana Ruiz" in remembered.note
    assert memory.recall("Where does Dana Park live?", method="graph").answers == []


def test_a_full_name_that_comes_later_renames_the_person(memory):
    memory.remember("Orla works at Fenn.")
    memory.remember("Orla Kinsella lives in Sligo.")

    assert names(memory, "Person") == ["Orla Kinsella"]


def test_each_message_that_names_someone_is_linked_to_them(memory):
    ids = {memory.remember(text).id for text in ("Orla works at Fenn.", "Had lunch with Orla, lovely day!")}
    memory.remember("Had lunch alone.")

    assert {each.id for each in memory.recall("lunch or work", about="Orla").memories} == ids


def test_what_was_said_of_a_nameless_sister_was_said_of_her(memory):
    memory.remember("My sister lives in Leeds.")
    memory.remember("My sister is called Maya.")

    assert memory.recall("Where does Maya live?").answers == ["Leeds"]


def test_the_user_can_be_given_a_name(memory):
    memory.remember("I work at Fenn. My name is Alex.")

    assert memory.recall("Where does Alex work?").answers == ["Fenn"]


def test_a_name_in_brackets_is_an_alias(memory):
    memory.remember("Agnieszka lives in Reading.")
    memory.remember("Aga (that's Agnieszka) is an architect.")

    assert memory.recall("What is Agnieszka's job?").answers == ["architect"]


def test_a_definite_noun_is_the_one_such_thing_that_is_known(memory):
    memory.remember("I belong to the Wolds History Society.")
    memory.remember("Olive chairs the society.")

    assert memory.recall("Who chairs the Wolds History Society?").answers == ["Olive"]


def test_entities_are_typed(memory):
    memory.remember("Ida lives in Bergen and works at Statkraft.")

    types = {each.name: each.type for each in memory.entities().entities}

    assert types == {"Ida": "Person", "Bergen": "Location", "Statkraft": "Organization"}
