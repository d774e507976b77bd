"""A given fact replaces or corrects older ones."""

import pytest

from hitherto import InputError, Memory
from hitherto.graph.entities import EntityLookup
from hitherto.model.time import moment

JAN, FEB, MAR, APR = (f"2026-0{month}-01" for month in range(1, 5))


def fact(subject, relation, target, **rest):
    return {"subject": subject, "relation": relation, "object": target, **rest}


def values(memory, name, as_of=None):
    with memory._store.read(memory.user) as graph:
        lookup, at = EntityLookup(graph), moment(as_of, "as_of") if as_of else graph.transaction.at
        facts = graph.facts.leaving(lookup.with_duplicates(each.id for each in lookup.called(name)))
        held = lookup.statements([each for each in facts if each.holds_at(at) and not each.negated])
    return sorted(each.dst for each in held)


def retired(remembered):
    return sorted(each.dst for each in remembered.retired)


@pytest.mark.parametrize(
    ("relation", "old", "new"),
    [
        ("status", "open", "done"),
        ("hasVersion", "1.9", "1.10"),
        ("unit_price", "$100", "€100"),
        ("request time-out", 30, 60),
    ],
)
def test_a_relation_that_plainly_has_one_value_replaces(memory, tell, relation, old, new):
    tell("", ("LED-7", relation, old), at=JAN)

    told = tell("", ("LED-7", relation, new), at=MAR)

    assert (retired(told), told.note) == ([str(old)], "")
    assert values(memory, "LED-7") == [str(new)]
    assert values(memory, "LED-7", as_of=FEB) == [str(old)]


def test_status_and_has_status_are_one_place(memory, tell):
    tell("", ("LED-7", "has status", "open"), at=JAN)

    assert retired(tell("", ("LED-7", "status", "done"), at=MAR)) == ["open"]


def test_an_ontology_can_let_a_status_add_up(db):
    with Memory(db, ontology={"relations": {"STATUS": {"one": "neither"}}}) as memory:
        memory.remember(facts=[("LED-7", "status", "open"), ("LED-7", "status", "blocked")])

        assert values(memory, "LED-7") == ["blocked", "open"]


@pytest.mark.parametrize("relation", ["uses", "supports_version", "affected version", "previous price"])
def test_any_other_adds_and_the_note_says_how_to_replace(memory, tell, relation):
    assert tell("", ("Atlas", relation, "Redis"), ("Atlas", relation, "Kafka"), at=JAN).note == ""

    told = tell("", ("Atlas", relation, "Valkey"), at=FEB)

    assert all(word in told.note for word in ("Redis", "Kafka", "`replace`", "`corrects`"))
    assert "Valkey" not in told.note
    assert retired(tell("", fact("Atlas", relation, "Valkey", replace=True), at=MAR)) == ["Kafka", "Redis"]
    assert values(memory, "Atlas") == ["Valkey"]
    assert values(memory, "Atlas", as_of=JAN) == ["Kafka", "Redis"]


def test_a_replacement_does_not_hang_on_the_order_of_arrival(memory, tell):
    tell("", fact("Atlas", "uses", "Valkey", replace=True), at=MAR)
    tell("", ("Atlas", "uses", "Kafka"), at=APR)
    tell("", fact("Atlas", "uses", "Redis", replace=True), at=JAN)

    assert values(memory, "Atlas") == ["Kafka", "Valkey"]
    assert values(memory, "Atlas", as_of=FEB) == ["Redis"]


@pytest.mark.parametrize("flag", ["replace", "corrects"])
def test_values_that_are_given_together_all_stay(memory, tell, flag):
    tell("", ("Atlas", "uses", "Redis"), ("Atlas", "uses", "Kafka"), at=JAN)

    told = tell(
        "", *(fact("Atlas", "uses", each, **{flag: True}) for each in ("Zig", "Nats", "Kafka")), at=MAR
    )

    assert retired(told) == ["Redis"]
    assert values(memory, "Atlas") == ["Kafka", "Nats", "Zig"]


@pytest.mark.parametrize("flag", ["replace", "corrects"])
def test_the_subject_is_the_callers_however_the_fact_is_stored(memory, tell, flag):
    tell(
        "", ("Ida", "maintains", "Atlas"), ("Omar", "maintains", "Beacon"), ("Tom", "partner", "Ann"), at=JAN
    )

    tell("", fact("Atlas", "maintainer", "Omar", **{flag: True}), at=MAR)
    tell("", fact("Ann", "partner", "Bo", **{flag: True}), at=MAR)

    assert values(memory, "Omar") == ["Atlas", "Beacon"]
    assert values(memory, "Ida") == values(memory, "Tom") == []


@pytest.mark.parametrize("flag", ["replace", "corrects"])
def test_values_of_a_merged_entity_and_of_an_exact_write_go_too(memory, tell, flag):
    tell("", ("Beacon", "uses", "Redis"))
    memory.cypher("CREATE (:Entity {name: 'Atlas'})-[:USES]->(:Entity {name: 'Kafka'})", write=True)
    memory.merge("Beacon", "Atlas")

    tell("", fact("Atlas", "uses", "Valkey", **{flag: True}))

    assert values(memory, "Atlas") == ["Valkey"]


@pytest.mark.parametrize("relation", ["status", "lives in", "uses"])
def test_a_corrected_value_never_held_and_what_came_before_it_did(memory, tell, relation):
    tell("", ("Ida", relation, "Porto"), at=JAN)
    tell("", fact("Ida", relation, "Graz", replace=True), at=FEB)

    told = tell("", fact("Ida", relation, "Linz", corrects=True), at=APR)

    assert retired(told) == ["Graz"]
    assert values(memory, "Ida") == values(memory, "Ida", as_of=MAR) == ["Linz"]
    assert values(memory, "Ida", as_of=JAN) == ["Porto"]

    memory.forget(id=told.id)
    assert values(memory, "Ida") == ["Graz"]


def test_a_correction_of_the_past_leaves_the_present(memory, tell):
    tell("", ("Ida", "lives in", "Porto"), at=JAN)
    tell("", ("Ida", "lives in", "Graz"), at=MAR)

    told = tell("", fact("Ida", "lives in", "Faro", valid_from=JAN, valid_until=MAR, corrects=True), at=APR)

    assert retired(told) == ["Porto"]
    assert (values(memory, "Ida", as_of=FEB), values(memory, "Ida")) == (["Faro"], ["Graz"])


def test_an_old_correction_leaves_newer_knowledge(memory, tell):
    tell("", ("Ida", "lives in", "Graz"), at=MAR)

    assert retired(tell("", fact("Ida", "lives in", "Faro", corrects=True), at=JAN)) == []
    assert values(memory, "Ida") == ["Graz"]


def test_a_denial_that_corrects_withdraws_that_fact_alone(memory, tell):
    tell("", ("Atlas", "uses", "Redis"), ("Atlas", "uses", "Kafka"), at=JAN)

    tell("", fact("Atlas", "uses", "Redis", negated=True, corrects=True), at=MAR)

    assert values(memory, "Atlas", as_of=FEB) == ["Kafka"]


def test_an_own_extractor_can_correct(db):
    class LastWord:
        name = "last-word"

        def extract(self, text, **_):
            return [fact("Atlas", "uses", text.split()[-1], corrects="meant" in text)]

    with Memory(db, extractor=LastWord()) as memory:
        memory.remember("Atlas uses Redis", at=JAN)
        memory.remember("I meant Valkey", at=MAR)

        assert values(memory, "Atlas", as_of=FEB) == ["Valkey"]


@pytest.mark.parametrize(
    ("relation", "ending"),
    [
        ("uses", "no longer uses"),
        ("USES", "NO_LONGER_USES"),
        ("uses", "stopped using"),
        ("uses", "doesn't use anymore"),
        ("syncs with", "stopped syncing with"),
        ("allergic to", "is no longer allergic to"),
        ("blocked by", "is no longer blocked by"),
        ("is blocked by", "no longer blocked by"),
    ],
)
def test_no_longer_ends_a_fact(memory, tell, relation, ending):
    tell("", ("Atlas", relation, "Redis"), ("Atlas", relation, "Kafka"), at=JAN)

    assert retired(tell("", ("Atlas", ending, "Redis"), at=MAR)) == ["Redis"]
    assert values(memory, "Atlas") == ["Kafka"]
    assert values(memory, "Atlas", as_of=FEB) == ["Kafka", "Redis"]


def test_the_typed_calls_and_a_csv_replace_and_correct(memory, tmp_path):
    memory.long_term.add_fact("Atlas", "uses", "Redis")
    assert retired(memory.long_term.add_fact("Atlas", "uses", "Kafka", replace=True)) == ["Redis"]
    assert retired(memory.long_term.add_relationship("Atlas", "Redis", "uses", corrects=True)) == ["Kafka"]

    (table := tmp_path / "facts.csv").write_text(
        "subject,relation,object,replace,corrects\nAtlas,uses,Zig,yes,\nAtlas,uses,Nats,no,ticket 4\n"
    )
    memory.import_(table)

    held = {each.dst: each.properties for each in memory.neighbors("Atlas").outgoing if not each.negated}
    assert held == {"Zig": {}, "Nats": {"corrects": "ticket 4"}}


@pytest.mark.parametrize("flag", ["replace", "corrects"])
def test_a_flag_must_be_true_or_false(tell, flag):
    with pytest.raises(InputError, match=flag):
        tell("", fact("Atlas", "uses", "Zig", **{flag: "Redis"}))
