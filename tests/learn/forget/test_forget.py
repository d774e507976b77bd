from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hitherto import Memory, ModelError


def homes(memory):
    return [fact.dst for fact in memory.neighbors("Orla").outgoing if fact.rel == "LIVES_IN"]


@pytest.fixture
def move(tell):
    tell("Orla lives in Porto.", ("Orla", "lives in", "Porto"), at="2026-01-05")
    return tell("Orla moved to Graz.", ("Orla", "lives in", "Graz"), at="2026-03-01", session="spring")


def test_a_door_code_leaves_every_file_while_the_store_is_open(memory, tell, db, on_disk):
    tell("The bins go out on Monday.")
    told = tell("The door code is 48213579.", ("door", "code", 48213579), metadata={"pin": "48213579"})
    with Memory(db) as other:
        assert other.recall("door code").memories
        assert on_disk("48213579")

        result = memory.forget(id=told.id)

        assert (result.memories_removed, result.facts_removed, result.edges_removed) == (1, 1, 0)
        assert not on_disk("48213579")
        assert "door" not in repr(other.recall("door code").memories)


def test_a_facts_only_source_takes_the_fact_and_its_entities_with_it(memory, tell, on_disk):
    tell("Orla likes Chess.", ("Orla", "likes", "Chess"))
    told = tell("Orla works at Fennwick.", ("Orla", "works at", "Fennwick"))

    result = memory.forget(id=told.id)

    assert list(map(str, result.facts)) == ["Orla --WORKS_AT--> Fennwick"]
    assert (result.entities, result.sentences) == (["Fennwick"], ["Orla works at Fennwick."])
    assert [fact.dst for fact in memory.neighbors("Orla").outgoing] == ["Chess"]
    assert not on_disk("Fennwick")


def test_a_fact_with_another_source_stays_without_the_details_of_this_one(memory, tell, on_disk):
    works = {"src": "Orla", "rel": "works at", "dst": "Fenn"}
    told = tell("She is there as a zookeeper.", {**works, "properties": {"as": "zookeeper"}}, at="2026-01-05")
    tell("Orla works at Fenn.", {**works, "properties": {"floor": 2}}, at="2026-03-01")

    assert memory.forget(id=told.id).facts_removed == 0

    (fact,) = memory.neighbors("Orla").outgoing
    assert (str(fact.valid_from.date()), fact.properties) == ("2026-03-01", {"floor": 2})
    assert not on_disk("zookeeper")


def test_forgetting_the_message_of_a_move_brings_the_old_home_back(memory, move):
    memory.forget(id=move.id)

    assert homes(memory) == ["Porto"]
    assert [event.event for event in memory.history("Orla").events] == ["learned"]


@pytest.mark.parametrize("what", ["entity", "fact"])
def test_forgetting_the_new_home_does_not(memory, tell, move, on_disk, what):
    memory.forget("Graz") if what == "entity" else memory.forget(id=move.learned[0].id)
    assert homes(memory) == []
    assert not on_disk("Graz")

    tell("Orla has a flat in Porto.", ("Orla", "lives in", "Porto"), at="2026-02-01")
    assert homes(memory) == []
    assert str(memory.history("Porto").events[-1].fact.valid_until.date()) == "2026-03-01"


def test_a_return_to_the_old_home_outlives_forgetting_the_one_between(memory, tell):
    for city in ("Porto", "Graz", "Porto"):
        tell(f"Orla lives in {city}.", ("Orla", "lives in", city), at="2026-01-05")
    memory.forget("Graz")

    assert homes(memory) == ["Porto"]


def test_a_name_that_only_the_forgotten_message_gave_goes_with_it(memory, tell, on_disk):
    tell("I like Chess.", ("I", "likes", "Chess"))
    before = memory.neighbors("me")
    told = tell("My name is Byrnewell.", ("I", "name", "Byrnewell"))
    assert memory.neighbors("me").entity == "Byrnewell"

    memory.forget(id=told.id)

    assert memory.neighbors("me") == before
    assert not on_disk("Byrnewell")


def test_a_session_of_260_memories_goes_whole(memory, tell, on_disk):
    kept = tell("Orla likes Chess.", ("Orla", "likes", "Chess"), session="home")
    memory.remember_many(
        {"facts": [("Orla", "packed", f"Kumquat {n}")], "session": "warehouse"} for n in range(260)
    )

    result = memory.forget(session="warehouse")

    assert (result.memories_removed, result.facts_removed) == (260, 260)
    assert [each.id for each in memory.recall("Orla kumquat", k=300).memories] == [kept.id]
    assert not on_disk("kumquat")
    assert not on_disk("warehouse")


def test_everything_goes_and_the_memory_is_still_usable(memory, tell, move, on_disk):
    assert memory.recall("Orla").memories

    result = memory.forget(everything=True)

    assert (result.memories_removed, result.facts_removed, len(result.entities)) == (2, 2, 3)
    assert set(memory.stats().to_dict().values()) == {0}
    assert not any(map(on_disk, ("Orla", "Porto", "spring")))
    told = tell("Orla is back.")
    assert [each.id for each in memory.recall("Orla").memories] == [told.id]


@pytest.mark.parametrize("what", [{"subject": "Graz"}, {"session": "spring"}, {"everything": True}])
def test_a_dry_run_shows_just_what_will_go_and_changes_nothing(memory, move, what):
    before = memory.history(), memory.stats(), memory.entities()
    shown = memory.forget(**what, dry_run=True)

    assert "Orla moved to Graz." in shown.sentences
    assert (memory.history(), memory.stats(), memory.entities()) == before
    assert memory.forget(**what) == replace(shown, dry_run=False)


def test_a_repeated_import_brings_nothing_back(memory, tell, on_disk):
    for _ in range(2):
        tell("Orla lives in Graz.", ("Orla", "lives in", "Graz"), key="chat/1")
        memory.forget("Graz")
    tell("Orla lives in Graz.", ("Orla", "lives in", "Graz"), key="chat/1")

    assert not on_disk("Graz")


def test_a_subject_that_is_no_entity_offers_memories_to_forget_by_id(memory, tell):
    told = tell("The door code is 4821.")

    result = memory.forget("door code")

    assert (result.removed_entity, result.memories_removed) == (None, 0)
    assert [(each.id, each.text) for each in result.candidates] == [(told.id, "The door code is 4821.")]


@pytest.mark.parametrize("what", [{"id": "nothing"}, {"session": "nothing"}, {"subject": "nothing"}])
def test_what_is_not_there_removes_nothing_and_says_so(memory, move, what):
    assert "Nothing was forgotten" in memory.forget(**what).note
    assert memory.stats().memories == 2


def test_text_that_still_waits_for_a_model_is_forgotten_too(db, on_disk):
    class Offline:
        name, dimensions = "offline", 2

        def embed(self, texts):
            raise ModelError("There is no network.")

    with Memory(db, embedder=Offline()) as memory:
        memory.remember("Orla is here. It rains.", facts=[("Orla", "lives in", "Graz")])
        told = memory.remember("The code is kumquat.", facts=[("door", "code", "kumquat")])
        memory.forget(id=told.id)
        assert memory.forget("Orla").removed_entity == "Orla"

        assert not on_disk("kumquat")
        assert not on_disk("Orla")


class Interrupting:
    """An embedder that lets something happen between the keeping of a text and the learning from it."""

    name, dimensions = "interrupting", 2

    def __init__(self):
        self.next = lambda: None

    def embed(self, texts):
        happen, self.next = self.next, lambda: None
        happen()
        return [[1, len(text)] for text in texts]


def test_facts_that_a_dead_writer_left_waiting_do_not_bring_an_entity_back(db, on_disk):
    def die():
        raise KeyboardInterrupt

    with Memory(db, embedder=(embedder := Interrupting())) as memory:
        memory.remember(facts=[("Orla", "likes", "Chess")])
        embedder.next = die
        with pytest.raises(KeyboardInterrupt):
            memory.remember("Two moves.", facts=[("Orla", "lives in", "Graz"), ("Ben", "lives in", "Porto")])

        memory.forget("Orla")

        assert not on_disk("Orla")
        assert [fact.dst for fact in memory.remember(facts=[("Ben", "likes", "Go")]).learned] == ["Go"]
        assert {fact.dst for fact in memory.neighbors("Ben").outgoing} == {"Porto", "Go"}


def test_a_sentence_forgotten_while_it_is_being_read_teaches_nothing(db, on_disk):
    with Memory(db, embedder=(embedder := Interrupting())) as memory:
        memory.remember(facts=[("Orla", "likes", "Chess")])
        embedder.next = lambda: memory.forget("Orla")
        memory.remember("Orla moved to Graz. It rains.", facts=[("Orla", "lives in", "Graz")])

        assert not on_disk("Orla")


CITIES = st.sampled_from(["Porto", "Graz", "Delhi"])
STORIES = st.lists(st.tuples(CITIES, st.integers(1, 6), st.sampled_from([False, False, True])), max_size=7)


def tell_story(memory, story):
    facts = ({"src": "Orla", "rel": "lives in", "dst": city, "negated": denied} for city, _, denied in story)
    days = (f"2026-01-0{day}" for _, day, _ in story)
    return memory.remember_many({"facts": [fact], "at": at} for fact, at in zip(facts, days, strict=True))


def timeline(memory):
    facts = {event.fact.id: event.fact for event in memory.history().events}.values()
    return sorted((fact.dst, fact.negated, str(fact.valid_from), str(fact.valid_until)) for fact in facts)


@given(STORIES, st.sets(st.integers(0, 6)))
@settings(deadline=None, derandomize=True, max_examples=40)
def test_after_forgetting_messages_it_is_as_if_they_were_never_said(story, forgotten):
    with (
        Memory(":memory:", embedder=Interrupting()) as forgetful,
        Memory(":memory:", embedder=Interrupting()) as spared,
    ):
        for place, told in enumerate(tell_story(forgetful, story)):
            if place in forgotten:
                forgetful.forget(id=told.id)
        tell_story(spared, [said for place, said in enumerate(story) if place not in forgotten])

        assert timeline(forgetful) == timeline(spared)
        assert forgetful.stats() == spared.stats()


@given(STORIES)
@settings(deadline=None, derandomize=True, max_examples=40)
def test_forgetting_an_entity_changes_no_other_facts_time(story):
    with Memory(":memory:", embedder=Interrupting()) as memory:
        tell_story(memory, story)
        before = timeline(memory)
        memory.forget("Graz")

        assert timeline(memory) == [fact for fact in before if fact[0] != "Graz"]
