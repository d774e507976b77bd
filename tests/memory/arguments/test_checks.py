from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from hitherto import InputError, Memory, StoreError
from hitherto.memory.arguments import checks

FACT = {"src": "a", "rel": "b", "dst": "c"}
LOOP = {}
LOOP["self"] = LOOP


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": ""}, "`text` is empty"),
        ({"text": " \n\t"}, "`text` is empty"),
        ({"text": b"bytes"}, "`text` must be a string"),
        ({"text": "a\0b"}, "NUL character at position 1"),
        ({"text": "caf\udce9"}, "lone surrogate at position 3"),
        ({"at": "last Tuesday"}, "`at` must be an ISO date"),
        ({"at": "2026-02-30"}, "`at` must be an ISO date"),
        ({"at": 1700000000}, "`at` must be an ISO date"),
        ({"role": "robot"}, "`role` must be user, assistant, system, tool or document"),
        ({"speaker": ""}, "`speaker` is empty"),
        ({"session": 7}, "`session` must be a string"),
        ({"learn": "no"}, "`learn` must be true or false"),
        ({"metadata": ["a"]}, "`metadata` must be a dict"),
        ({"metadata": {"when": date(2026, 1, 1)}}, "only JSON values"),
        ({"metadata": {"score": float("nan")}}, "only JSON values"),
        ({"metadata": {1: "one"}}, "keys in `metadata` must be strings"),
        ({"metadata": {"a": ["\0"]}}, "NUL"),
        ({"metadata": LOOP}, "nested more than"),
        ({"facts": "Orla likes tea"}, "`facts` must be a list"),
        ({"facts": ("Ann", "likes", "tea")}, r"facts\[0\]: A fact must be"),
        ({"facts": [("a", "b", "c"), ("a", "b")]}, r"facts\[1\]: A fact must be"),
        ({"facts": [("Orla", "likes", None)]}, "no `object`"),
        ({"facts": [("Orla", "->", "tea")]}, "`relation` must hold a word"),
        ({"facts": [("Orla", "weighs", float("inf"))]}, "`object` must be"),
        ({"facts": [{**FACT, "sure": 1}]}, "'sure' is unknown"),
        ({"facts": [{**FACT, "confidence": 90}]}, "from 0 to 1"),
        (
            {"facts": [{**FACT, "valid_from": "2026-02-01", "valid_until": "2026-01-01"}]},
            "earlier than `valid_from`",
        ),
    ],
)
def test_a_bad_argument_to_remember_gets_one_line_and_nothing_is_written(memory, arguments, message):
    with pytest.raises(InputError, match=message) as refusal:
        memory.remember(**{"text": "Hello.", **arguments})

    assert "\n" not in str(refusal.value)
    assert memory.stats().memories == 0


def test_a_huge_text_is_refused_with_the_limit(memory):
    with pytest.raises(InputError, match="the limit is 10,000,000"):
        memory.remember("x" * (checks.LONGEST_TEXT + 1))


@pytest.mark.parametrize("bad", [{"txt": "Two."}, "Two.", {"text": "Two.", "at": "soon"}])
def test_a_bad_item_is_named_and_none_is_written(memory, bad):
    with pytest.raises(InputError, match=r"items\[1\]"):
        memory.remember_many([{"text": "One."}, bad])

    assert memory.stats().memories == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda memory: memory.recall(" "), "`query` is empty"),
        (lambda memory: memory.recall("Who?", method="magic"), "`method` must be auto"),
        (lambda memory: memory.recall("Who?", k=0), "`k` must be"),
        (lambda memory: memory.recall("Who?", as_of="then"), "`as_of` must be"),
        (lambda memory: memory.context(budget=-1), "`budget` must be"),
        (lambda memory: memory.history(since="2026-02-01", until="2026-01-01"), "earlier than"),
        (lambda memory: memory.remember_many({"text": "One."}), "`items` must be a list"),
        (lambda memory: memory.forget(), "exactly one"),
        (lambda memory: memory.forget("Orla", everything=True), "exactly one"),
        (lambda memory: memory.forget(everything="false"), "`everything` must be true or false"),
        (lambda memory: memory.forget(session=""), "`session` is empty"),
    ],
)
def test_the_other_calls_check_their_arguments_too(memory, call, message):
    with pytest.raises(InputError, match=message):
        call(memory)


@pytest.mark.parametrize(
    "arguments",
    [{"user": ""}, {"embedder": "e5"}, {"embedder": object()}, {"extractor": "x"}, {"extractor": 1}],
)
@pytest.mark.sqlite_only
def test_a_memory_that_is_refused_creates_no_file(db, arguments):
    with pytest.raises(InputError):
        Memory(db, **arguments)

    assert not db.parent.exists()


def test_a_database_url_is_refused_without_showing_its_password():
    with pytest.raises(StoreError, match="mysql:// stores are not supported") as refusal:
        Memory("mysql://ana:hunter2@localhost/memory")

    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (41, "41"),
        (1.5, "1.5"),
        (Decimal("0.90"), "0.90"),
        (False, "false"),
        (date(2026, 3, 1), "2026-03-01"),
        (datetime(2026, 3, 1, 9, tzinfo=UTC), "2026-03-01T09:00:00Z"),
        (["a", 1], '["a", 1]'),
    ],
)
def test_an_object_that_is_no_string_is_a_value_and_no_entity(memory, value, shown):
    (fact,) = memory.remember(facts=[("Orla", "score", value)]).learned

    assert fact.dst == shown
    assert [entity.name for entity in memory.entities().entities] == ["Orla"]


def test_a_fact_that_was_read_can_be_written_again(memory):
    (fact,) = memory.remember(facts=[{"subject": "Orla", "relation": "works at", "object": "Fenn"}]).learned

    assert [again.id for again in memory.remember(facts=[fact.to_dict()]).learned] == [fact.id]


def test_a_bare_string_is_one_name_to_recall_about(memory, tell):
    told = tell("Orla likes tea.", ("Orla", "likes", "tea"))
    tell("Ben likes tea.", ("Ben", "likes", "tea"))

    assert [each.id for each in memory.recall("tea", about="Orla").memories] == [told.id]


def test_a_confidence_too_large_for_a_float_is_refused(memory):
    with pytest.raises(InputError, match="`confidence` must be a number from 0 to 1"):
        memory.long_term.add_fact("Ida", "likes", "tea", confidence=10**400)
