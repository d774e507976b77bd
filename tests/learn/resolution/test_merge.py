import pytest

from hitherto import InputError, NotFoundError


@pytest.fixture(autouse=True)
def twins(tell):
    tell("Bob works at Fenn.", ("Bob", "works at", "Fenn"))
    tell("Robert Hale likes chess.", ("Robert Hale", "likes", "Chess"))


def outgoing(memory, name):
    return sorted(map(str, memory.neighbors(name).outgoing))


def test_merged_entities_share_their_facts_under_either_name(memory):
    merged = memory.merge("Bob", into="Robert Hale")

    assert (merged.duplicate, merged.into, merged.merged) == ("Bob", "Robert Hale", True)
    assert list(map(str, merged.facts)) == ["Robert Hale --WORKS_AT--> Fenn"]
    both = ["Robert Hale --LIKES--> Chess", "Robert Hale --WORKS_AT--> Fenn"]
    assert outgoing(memory, "Bob") == outgoing(memory, "Robert Hale") == both


def test_a_merge_shows_among_the_entities(memory):
    memory.merge("Bob", "Robert Hale")

    assert [(each.name, each.merged) for each in memory.entities("bob").entities] == [
        ("Robert Hale", ["Bob"])
    ]
    assert memory.stats().entities == memory.entities().count == 3


def test_unmerging_puts_everything_back_and_both_steps_stay_in_history(memory):
    before = memory.entities(), memory.neighbors("Bob"), memory.neighbors("Robert Hale")
    memory.merge("Bob", "Robert Hale")
    undone = memory.unmerge("Bob")

    assert (undone.duplicate, undone.into, undone.merged) == ("Bob", "Robert Hale", False)
    assert (memory.entities(), memory.neighbors("Bob"), memory.neighbors("Robert Hale")) == before
    assert [(each.event, str(each.fact)) for each in memory.history("Bob").events[1:]] == [
        ("merged", "Bob --SAME_AS--> Robert Hale"),
        ("unmerged", "Bob --SAME_AS--> Robert Hale"),
    ]


def test_merging_back_makes_no_cycle(memory):
    memory.merge("Bob", "Robert Hale")

    assert "already one entity" in memory.merge("Robert Hale", "Bob").note
    assert memory.neighbors("Bob").entity == "Robert Hale"


def test_undoing_one_link_of_a_chain_keeps_the_other(memory, tell):
    tell("Hale Senior likes golf.", ("Big Rob", "likes", "Golf"))
    memory.merge("Bob", "Robert Hale")
    memory.merge("Robert Hale", "Big Rob")
    assert memory.neighbors("Bob").entity == "Big Rob"

    memory.unmerge("Robert Hale")
    assert memory.neighbors("Bob").entity == "Robert Hale"


def test_a_fact_told_of_both_is_given_once(memory, tell):
    tell("Bob likes chess.", ("Bob", "likes", "Chess"))
    memory.merge("Bob", "Robert Hale")

    assert len(memory.neighbors("Chess").incoming) == 1


def test_a_name_that_is_unknown_or_ambiguous_merges_nothing(memory, tell):
    tell("Robert Lund likes golf.", ("Robert Lund", "likes", "Golf"))

    with pytest.raises(NotFoundError, match="No entity is called 'Nobody'"):
        memory.merge("Nobody", "Bob")
    with pytest.raises(InputError, match="could mean"):
        memory.merge("Bob", "Robert")
    with pytest.raises(NotFoundError, match="has been merged"):
        memory.unmerge("Bob")
