from contextlib import closing
from datetime import UTC, datetime

import pytest

from hitherto.learn.revision.revise import state
from hitherto.memory.components import store_location
from hitherto.model.graph import Source, Stance
from hitherto.store import open_store

PORTO = ("Orla lives in Porto.", ("Orla", "lives in", "Porto"), "2026-01-05")
GRAZ = ("Orla moved to Graz.", ("Orla", "lives in", "Graz"), "2026-03-01")
THE_MOVE = [
    ("2026-01-05", "learned", "Porto", "Orla lives in Porto."),
    ("2026-03-01", "learned", "Graz", "Orla moved to Graz."),
    ("2026-03-01", "closed", "Porto", "Orla moved to Graz."),
]


@pytest.fixture
def moved(tell):
    for text, fact, at in (PORTO, GRAZ):
        tell(text, fact, at=at)


def told(history):
    return [(str(each.at.date()), each.event, each.fact.dst, each.support) for each in history.events]


@pytest.mark.parametrize("order", [(PORTO, GRAZ), (GRAZ, PORTO)])
def test_a_move_reads_the_same_whatever_the_order_of_arrival(memory, tell, order):
    for text, fact, at in order:
        tell(text, fact, at=at)

    assert told(memory.history("Orla")) == told(memory.history()) == THE_MOVE


def test_the_old_homes_own_history_says_what_closed_it(memory, moved):
    assert told(memory.history("Porto")) == [THE_MOVE[0], THE_MOVE[2]]


def test_history_is_cut_to_the_moments_given(memory, moved):
    assert told(memory.history(since="2026-02-01")) == THE_MOVE[1:]
    assert told(memory.history(until="2026-02-01")) == THE_MOVE[:1]


def test_saying_a_thing_again_is_no_event(memory, tell, moved):
    tell("Orla is still in Graz.", ("Orla", "lives in", "Graz"), at="2026-04-01")

    assert told(memory.history("Orla")) == THE_MOVE


def test_a_denial_closes_the_fact(memory, tell):
    uses = {"src": "Atlas", "rel": "uses", "dst": "Redis"}
    tell("Atlas uses Redis.", uses, at="2026-01-05")
    tell("Atlas does not use Redis.", {**uses, "negated": True}, at="2026-03-01")

    assert ("2026-03-01", "closed", "Redis", "Atlas does not use Redis.") in told(memory.history("Atlas"))


def test_a_correction_retracts_the_fact(memory, tell, db):
    said = tell("Atlas uses Rust.", ("Atlas", "uses", "Rust"), at="2026-01-05")
    with closing(open_store(store_location(db))) as store, store.write(memory.user) as graph:
        (source,) = graph.sources.within([said.id])
        state(graph, Source(source.triple, Stance.WRONG, datetime(2026, 3, 1, tzinfo=UTC), "test"))

    assert ("2026-03-01", "retracted", "Rust") in [event[:3] for event in told(memory.history("Atlas"))]


def test_an_unknown_entity_has_no_history_and_says_so(memory, moved):
    history = memory.history("Nobody")

    assert (history.entity, history.events, history.note) == (None, [], "No entity is called 'Nobody'.")
