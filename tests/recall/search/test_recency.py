from datetime import UTC, datetime

import pytest


@pytest.fixture
def moved(tell):
    tell("I live in Porto.", ("I", "lives in", "Porto"), at="2026-01-05")
    between = datetime.now(UTC)
    tell("Graz, from today.", ("I", "lives in", "Graz"), at="2026-03-01")
    return between


def marks(memory, query="Where do I live?", method="hybrid", **view):
    return [(each.text, each.outdated) for each in memory.recall(query, method=method, **view).memories]


@pytest.mark.parametrize("method", ["keyword", "vector", "hybrid"])
def test_an_outdated_memory_is_marked_and_follows_the_one_that_replaced_it(memory, moved, method):
    assert marks(memory, method=method) == [("Graz, from today.", False), ("I live in Porto.", True)]


def test_it_was_not_outdated_at_the_time(memory, moved):
    assert marks(memory, as_of="2026-02-01") == [("I live in Porto.", False)]
    assert marks(memory, known_at=moved) == [("I live in Porto.", False)]


def test_the_replacement_stays_within_the_filters(memory, moved):
    assert marks(memory, until="2026-02-01") == [("I live in Porto.", True)]


def test_forgetting_the_replacement_makes_it_current_again(memory, moved):
    memory.forget(id=memory.recall("Graz", method="keyword").memories[0].id)

    assert marks(memory) == [("I live in Porto.", False)]


def test_a_memory_that_told_of_the_past_is_not_outdated(memory, tell):
    past = {"subject": "I", "relation": "lives in", "object": "Porto"}
    tell("I lived in Porto.", past | {"valid_from": "2015-01-01", "valid_until": "2020-01-01"})

    assert marks(memory, "Porto") == [("I lived in Porto.", False)]


def test_a_long_memory_gives_way_only_when_its_outdated_sentence_is_asked_about(memory):
    rest = "The kiln needs a new thermocouple, and the glaze is late again for the third week in a row."
    long = f"I live in Porto. {rest}"
    memory.remember(long, at="2026-01-05")
    memory.remember("I moved to Graz.", at="2026-03-01")

    assert marks(memory, "kiln thermocouple", "keyword") == [(long, True)]
    assert marks(memory, method="keyword") == [("I moved to Graz.", False), (long, True)]
