"""The calls behind the explorer's page."""

from contextlib import closing

import pytest

from hitherto import InputError, NotFoundError
from hitherto.memory.components import store_location
from hitherto.server.http.tenant import Tenant
from hitherto.store import open_store

pytestmark = pytest.mark.both_back_ends


@pytest.fixture
def memory(db):
    with closing(open_store(store_location(db))) as store, Tenant.borrowing(store, "default") as opened:
        yield opened


def opened(memory, name, **arguments):
    return memory.explorer.entity(memory.explorer.find(name)[0].id, **arguments)


def told(scene) -> list[str]:
    return [str(link.fact) for link in scene.links]


def homes(memory, **when) -> list[str]:
    return memory.recall("Where does Orla live?", **when).answers


def test_a_crowd_in_one_relation_hides_no_other(memory, tell):
    tell("", ("Fenn", "located in", "Graz"), *[(f"Worker {n}", "works at", "Fenn") for n in range(120)])

    fenn = opened(memory, "Fenn", limit=5)

    assert fenn.relations == {"LOCATED_IN": 1, "WORKS_AT": 120}
    assert len(fenn.scene.links) == 5 and "Fenn --LOCATED_IN--> Graz" in told(fenn.scene)
    assert (len(fenn.events), len(fenn.evidence), fenn.has_earlier_events) == (5, 5, True)
    assert told(opened(memory, "Fenn", relation="LOCATED_IN").scene) == ["Fenn --LOCATED_IN--> Graz"]
    assert len(memory.explorer.overview().links) < 100
    assert 1 < len(memory.explorer.scene([fenn.scene.links[0].fact.id], around=True).links) < 30


def test_the_scene_around_a_fact_has_the_one_that_it_replaced(memory, tell):
    tell("", ("Orla", "lives in", "Porto"), at="2020-01-01")
    home = tell("", ("Orla", "lives in", "Graz"), at="2021-01-01").learned[0]
    tell("", *[("Orla", "knows", f"Friend {n}") for n in range(40)])

    assert "Orla --LIVES_IN--> Porto" in told(memory.explorer.scene([home.id], around=True))


def test_an_entity_has_its_past_and_its_duplicates_facts(memory, tell):
    tell("", ("Orla", "lives in", "Porto"), ("Zed", "owns", "Kiln"), at="2026-01-01")
    tell("", ("Orla", "lives in", "Graz"), at="2026-02-01")
    memory.merge("Zed", "Orla")

    orla = opened(memory, "Zed")

    assert (orla.entity.name, [each.name for each in orla.merged]) == ("Orla", ["Zed"])
    assert {link.fact.dst for link in orla.scene.links} == {"Porto", "Graz", "Kiln"}
    assert {link.subject for link in orla.scene.links} == {orla.entity.id}
    assert orla.events == memory.history("Orla").events


def test_entities_are_found_by_the_starts_of_their_words(memory, tell):
    tell("", ("Joaquín Ferreyra", "knows", "Joan Abara"))

    def found(text):
        return {each.name for each in memory.explorer.find(text)}

    assert found("joa") == found("") == {"Joaquín Ferreyra", "Joan Abara"}
    assert found("fer JOAQUI") == {"Joaquín Ferreyra"}
    assert found("%") == found("oan") == set()


def test_a_fact_that_was_never_true_gives_its_time_to_the_right_one(memory, tell):
    wrong = tell("", ("Orla", "lives in", "Porto"), at="2020-01-01").learned[0]

    memory.explorer.correct(wrong.id, "Braga")

    assert homes(memory) == homes(memory, as_of="2020-02-01") == ["Braga"]
    assert ("retracted", "Porto") in [(each.event, each.fact.dst) for each in memory.history("Orla").events]
    tell("", ("Orla", "lives in", "Graz"))
    assert homes(memory) == ["Graz"]


def test_a_fact_that_changed_keeps_its_past(memory, tell):
    old = tell("", ("Orla", "lives in", "Porto"), at="2020-01-01").learned[0]

    memory.explorer.correct(old.id, "Braga", changed=True)

    assert (homes(memory), homes(memory, as_of="2020-02-01")) == (["Braga"], ["Porto"])


def test_withdrawing_a_move_brings_back_the_old_home(memory, tell):
    tell("", ("Orla", "lives in", "Porto"), at="2020-01-01")
    move = tell("", ("Orla", "lives in", "Graz"), at="2021-01-01").learned[0]

    memory.explorer.correct(move.id)

    assert homes(memory) == ["Porto"]


def test_a_corrected_value_keeps_its_type_on_an_entity_with_no_name(memory):
    [[id]] = memory.cypher("CREATE (n:Part {weight: 41}) RETURN elementId(n)", write=True).rows

    memory.explorer.correct(memory.explorer.entity(id).scene.links[0].fact.id, "42")

    assert memory.cypher("MATCH (n:Part) RETURN n.weight").rows == [[42]]


def test_a_correction_that_cannot_be_made_changes_nothing(memory, tell):
    first, second, third = (
        tell("", ("Orla", "lives in", home), at=f"202{year}-01-01").learned[0].id
        for year, home in enumerate(["Porto", "Graz", "Porto"])
    )
    before = memory.history().events

    with pytest.raises(InputError, match="held again later"):
        memory.explorer.correct(first, "Braga")
    with pytest.raises(InputError, match="doesn't hold now"):
        memory.explorer.correct(second, "Braga", changed=True)
    with pytest.raises(InputError, match="already says"):
        memory.explorer.correct(third, "porto")
    with pytest.raises(NotFoundError):
        memory.explorer.correct("nothing")
    assert memory.history().events == before
