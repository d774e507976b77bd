from contextlib import contextmanager
from datetime import UTC, date, datetime

import pytest

from hitherto import InputError, NotFoundError
from hitherto.learn.exact import ExactWriter
from hitherto.model.graph import Literal
from hitherto.model.literals import literal, value_of


@pytest.fixture
def writing(memory):
    @contextmanager
    def writing():
        with memory._store.write(memory.user) as graph:
            yield ExactWriter(graph, "test"), graph

    return writing


@pytest.fixture
def orla(writing):
    """Orla lives in Porto, by an exact write."""
    with writing() as (writer, _):
        orla, porto = (writer.add_node(["Thing"], {"name": name}) for name in ("Orla", "Porto"))
        writer.add_edge(orla, "LIVES_IN", porto, graph="urn:homes", properties={"floor": 2})
    return orla


def around(memory, name):
    return [(fact.rel, fact.dst) for fact in memory.neighbors(name).outgoing]


@pytest.mark.parametrize(
    "value",
    [
        "x",
        "",
        True,
        7,
        0.1,
        float("inf"),
        date(2026, 1, 2),
        datetime(2026, 1, 2, tzinfo=UTC),
        [1, date.min],
        {"a": 1},
    ],
)
def test_a_value_keeps_its_type(value):
    assert repr(value_of(literal(value))) == repr(value)


def test_a_literal_that_does_not_fit_its_type_gives_its_text():
    assert value_of(Literal("many", "integer")) == "many"


def test_a_later_move_closes_an_exact_home_and_forgetting_it_brings_the_home_back(memory, tell, orla):
    move = tell("Orla moved to Rome.", ("Orla", "lives in", "Rome"))
    assert [fact.dst for fact in move.retired] == ["Porto"]
    assert around(memory, "Orla") == [("LIVES_IN", "Rome")]

    memory.forget(id=move.id)
    assert around(memory, "Orla") == [("LIVES_IN", "Porto")]


def test_saying_an_exact_fact_again_adds_nothing(memory, tell, writing, orla):
    tell("Orla lives in Porto.", ("Orla", "lives in", "Porto"))

    with writing() as (_, graph):
        assert [(fact.graph, fact.properties) for fact in graph.facts.leaving([orla])] == [
            ("urn:homes", {"floor": 2})
        ]


def test_parallel_edges_stay_apart_until_a_statement_ends_them(memory, tell, writing, orla):
    with writing() as (writer, graph):
        writer.add_edge(orla, "LIVES_IN", graph.facts.leaving([orla])[0].triple.object)
    tell("Orla lives in Porto.", ("Orla", "lives in", "Porto"))
    assert memory.stats().edges == 2

    tell("Orla moved to Rome.", ("Orla", "lives in", "Rome"))
    assert around(memory, "Orla") == [("LIVES_IN", "Rome")]


@pytest.mark.parametrize("negated", [False, True])
def test_a_closed_learned_fact_stays_closed(memory, tell, writing, negated):
    fact = {"subject": "Orla", "relation": "likes", "object": "Tea", "negated": negated}
    learned = tell("Of tea.", fact, at="2026-01-01").learned[0]
    with writing() as (writer, graph):
        writer.close_fact(graph.facts.get([learned.id])[0])
    tell("Of tea, earlier.", fact, at="2025-01-01")

    assert around(memory, "Orla") == []


def test_a_new_name_finds_the_node_and_the_old_one_does_not(memory, writing, orla):
    with writing() as (writer, _):
        writer.set_property(orla, "name", "Maeve")

    assert around(memory, "Maeve") == [("LIVES_IN", "Porto")]
    assert memory.neighbors("Orla").entity is None


def test_a_closed_node_keeps_its_history_until_it_is_forgotten(memory, writing, on_disk, orla):
    with writing() as (writer, _):
        writer.close_node(orla)
    assert [entity.name for entity in memory.entities().entities] == ["Porto"]
    assert [event.event for event in memory.history("Orla").events] == ["learned", "closed"]

    memory.forget("Orla")
    assert not on_disk("Orla")


def test_a_closed_node_comes_back_when_it_is_spoken_of(memory, tell, writing, orla):
    with writing() as (writer, _):
        writer.close_node(orla)
    tell("Orla likes tea.", ("Orla", "likes", "Tea"))

    assert [entity.id for entity in memory.entities("Orla").entities] == [orla]


def test_an_iri_names_one_node(writing):
    with writing() as (writer, graph):
        node = writer.add_node(iri="urn:x")
        assert graph.nodes.with_iris(["urn:x"]) == {"urn:x": node}
        with pytest.raises(InputError, match="already has the IRI"):
            writer.add_node(iri="urn:x")


def test_an_edge_needs_both_its_ends(writing, orla):
    with writing() as (writer, _), pytest.raises(NotFoundError):
        writer.add_edge(orla, "KNOWS", "nobody")
