from datetime import UTC, datetime
from itertools import permutations

import pytest

import hitherto


def told(memory, *texts):
    for month, text in enumerate(texts, 1):
        memory.remember(text, at=f"2026-{month:02}-05")


def answers(memory, question, **when):
    return memory.recall(question, **when).answers


def test_a_move_keeps_the_old_home_as_history(memory):
    told(memory, "I live in Porto.", "I moved to Graz.")

    assert answers(memory, "Where do I live?") == ["Graz"]
    assert answers(memory, "Where do I live?", as_of="2026-01-20") == ["Porto"]
    assert answers(memory, "Where did I live before Graz?") == ["Porto"]


def test_what_was_believed_then_knows_nothing_said_since(memory):
    memory.remember("I live in Porto.", at="2026-01-05")
    then = datetime.now(UTC)
    memory.remember("I moved to Graz.", at="2026-02-05")

    assert answers(memory, "Where do I live?", known_at=then) == ["Porto"]


def test_a_correction_means_that_the_old_value_never_held(memory):
    told(memory, "Gatehouse is written in Rust.", "Actually Gatehouse is written in Zig, not Rust.")

    assert answers(memory, "What is Gatehouse written in?") == ["Zig"]
    assert answers(memory, "What is Gatehouse written in?", as_of="2026-01-20") == ["Zig"]


def test_the_order_of_arrival_does_not_change_what_was_true():
    said = [
        ("I live in Porto.", "2026-01-05"),
        ("I moved to Graz.", "2026-03-01"),
        ("I moved to Oslo.", "2026-05-01"),
    ]
    for order in permutations(said):
        with hitherto.Memory(":memory:") as memory:
            memory.remember_many({"text": text, "at": at} for text, at in order)
            homes = [answers(memory, "Where do I live?", as_of=f"2026-0{month}-15") for month in (2, 4, 6)]
        assert homes == [["Porto"], ["Graz"], ["Oslo"]]


def test_a_relation_with_many_values_adds(memory):
    told(memory, "Kuba is allergic to peanuts.", "Kuba is allergic to kiwi.")

    assert answers(memory, "What is Kuba allergic to?") == ["peanuts", "kiwi"]


def test_another_relation_replaces_nothing(memory):
    told(memory, "Orla works at Fenn.", "Orla chairs the choir.")

    assert {each.rel for each in memory.neighbors("Orla").outgoing} == {"WORKS_AT", "CHAIRS"}


def test_saying_it_again_adds_no_fact(memory):
    memory.remember("Dana reports to Evan.")

    assert memory.remember("Evan is Dana's manager.").relations_added == 0


@pytest.mark.parametrize("ending", ["Tom no longer works at Globex.", "Tom left Globex.", "Tom retired."])
def test_an_ending_closes_the_fact(memory, ending):
    told(memory, "Tom works at Globex.", ending)

    assert answers(memory, "Where does Tom work?") == []
    assert answers(memory, "Does Tom work at Globex?") == ["no"]
    assert answers(memory, "Where does Tom work?", as_of="2026-01-20") == ["Globex"]


def test_used_to_tells_of_the_past_only(memory):
    told(memory, "I live in Porto.", "I used to live in Boston.")

    assert answers(memory, "Where do I live?") == ["Porto"]
    assert answers(memory, "Where did I use to live?") == ["Boston"]


def test_a_stated_date_places_the_fact(memory):
    memory.remember("I moved to Delhi last March.", at="2026-09-10")

    assert answers(memory, "Where do I live?", as_of="2026-04-01") == ["Delhi"]
    assert answers(memory, "Where do I live?", as_of="2026-02-01") == []
    assert answers(memory, "When did I move to Delhi?") == ["2026-03"]


def test_a_firm_plan_is_a_dated_event(memory):
    (plan,) = memory.remember("I'm flying to Lisbon on Friday.", at="2026-06-15").learned

    assert (plan.dst, plan.valid_from.date().isoformat()) == ("Lisbon", "2026-06-19")


@pytest.mark.parametrize(
    ("before", "change", "question", "old", "new"),
    [
        (
            "Hugo maintains Kestrel.",
            "Bea took over Kestrel from Hugo.",
            "Who maintains Kestrel?",
            "Hugo",
            "Bea",
        ),
        ("We use Jira.", "We replaced Jira with Linear.", "What do we use?", "Jira", "Linear"),
        (
            "The audit is on 4 May.",
            "The audit has been put back to 9 June.",
            "When is the audit?",
            "4 May",
            "9 June",
        ),
        (
            "Our laundry goes to Whitewash.",
            "Finished with Whitewash. The laundry is with Spinney now.",
            "Who does our laundry?",
            "Whitewash",
            "Spinney",
        ),
    ],
)
def test_a_change_need_not_name_the_relation(memory, before, change, question, old, new):
    told(memory, before, change)

    assert answers(memory, question) == [new]
    assert answers(memory, question, as_of="2026-01-20") == [old]


def test_an_addition_joins_the_list_with_less_confidence(memory):
    told(memory, "The tour goes to Buxton and Ludlow.", "Kendal has been added to the tour.")

    recalled = memory.recall("Which towns does the tour go to?")

    assert recalled.answers == ["Buxton", "Ludlow", "Kendal"]
    assert recalled.facts[-1].confidence < recalled.facts[0].confidence


def test_news_of_another_kind_joins_no_list(memory):
    told(memory, "Ernesto takes Sinemet and Zestril.", "Ernesto also likes Chopin.")

    assert answers(memory, "What does Ernesto take?") == ["Sinemet", "Zestril"]


def test_a_new_tie_does_not_push_out_one_that_is_named_beside_it(memory):
    told(memory, "Evan reports to Dana.", "Dana now mentors Evan and Tom.")

    assert answers(memory, "Who reports to Dana?") == ["Evan"]
