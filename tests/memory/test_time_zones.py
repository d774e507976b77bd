"""Days are the speaker's. A date is read in the zone in which it was said, or asked."""

import json
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from hitherto import InputError, Memory
from hitherto.memory.components import store_location
from hitherto.model.graph import Kind
from hitherto.model.time import View, remote_caller
from hitherto.store import open_store

ADOPTION = "I adopted Biscuit yesterday."
EAST, WEST = "2026-09-15T06:30+08:00", "2026-09-15T20:30-07:00"
"""In UTC the one is still the 14th, and the other already the 16th."""


def utc(text: str) -> datetime:
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("at", "begins"),
    [
        (EAST, "2026-09-13T16:00"),
        (WEST, "2026-09-14T07:00"),
        ("2026-09-15T00:10+05:45", "2026-09-13T18:15"),
        (datetime(2026, 9, 15, 0, 30, tzinfo=ZoneInfo("Europe/Berlin")), "2026-09-13T22:00"),
        ("2026-09-15T06:30", "2026-09-14"),
        (date(2026, 9, 15), "2026-09-14"),
    ],
)
def test_yesterday_is_the_speakers_and_begins_at_their_midnight(memory, at, begins):
    [fact] = memory.remember(ADOPTION, at=at).learned

    assert (fact.properties["when"], fact.valid_from) == ("2026-09-14", utc(begins))
    assert memory.recall("When did I adopt Biscuit?").answers == ["2026-09-14"]


@pytest.mark.parametrize(
    ("said", "when", "begins"),
    [
        ("last year", "2025", "2025-01-01"),
        ("last month", "2025-12", "2025-12-01"),
        ("on 9 March", "2025-03-09", "2025-03-09"),
        ("in March 2024", "2024-03", "2024-03-01"),
        ("on 2025-12-31", "2025-12-31", "2025-12-31"),
        ("in 2019", "2019", "2019-01-01"),
        ("today", "2026-01-01", "2026-01-01T01:00"),
    ],
)
def test_every_kind_of_date_is_read_in_the_speakers_zone(memory, said, when, begins):
    [fact] = memory.remember(f"I adopted Biscuit {said}.", at="2026-01-01T01:00+08:00").learned

    assert (fact.properties["when"], fact.valid_from + timedelta(hours=8)) == (when, utc(begins))


def test_a_change_takes_effect_at_the_speakers_midnight(memory):
    memory.remember("I live in Porto.", at="2026-01-05")
    memory.remember("I moved to Graz yesterday.", at=EAST)

    assert memory.recall("Where do I live?", as_of="2026-09-13T23:59+08:00").answers == ["Porto"]
    assert memory.recall("Where do I live?", as_of="2026-09-14T00:00+08:00").answers == ["Graz"]


def test_times_in_results_are_in_utc(memory):
    results = [
        memory.short_term.add_message("s", "user", ADOPTION, at=EAST),
        memory.short_term.update_session("t", title="Pets", at=EAST),
        memory.long_term.add_entity("Fenn", "Organization", description="A brewery", at=EAST),
        memory.long_term.add_preference("food", "No olives", at=EAST),
        memory.long_term.add_rule("Be brief.", at=EAST),
        memory.reasoning.record_trace("s", "Find a vet", steps=[{"thought": "Ask", "at": EAST}], at=EAST),
        memory.recall("When did I adopt Biscuit?", as_of=EAST),
        memory.history(),
    ]

    for result in results:
        shown = json.dumps(result.to_dict())
        assert "2026-09-14T22:30:00Z" in shown and "+08" not in shown


@pytest.mark.parametrize(
    ("as_of", "answers"),
    [("2026-09-15T07:00+08:00", ["Biscuit"]), ("2026-09-16T07:00+08:00", []), (WEST, ["Biscuit"])],
)
def test_a_questions_yesterday_is_the_askers(memory, as_of, answers):
    memory.remember(ADOPTION, at=EAST)

    assert memory.recall("Who did I adopt yesterday?", as_of=as_of, method="graph").answers == answers


@pytest.mark.parametrize("asked_in", ["+13:00", "Z", "-10:00"])
@pytest.mark.parametrize("said_in", ["+08:00", "-07:00"])
def test_a_named_month_is_the_same_month_in_any_zone(memory, said_in, asked_in):
    memory.remember("I live in Porto.", at="2025-01-05")
    memory.remember("I moved to Graz in March. I adopted Biscuit in March.", at=f"2026-06-15T12:00{said_in}")

    def answers(question):
        return memory.recall(question, as_of=f"2026-07-01T12:00{asked_in}", method="graph").answers

    assert answers("Who did I adopt in March?") == ["Biscuit"]
    assert answers("Who did I adopt in February?") == []
    assert answers("Where did I live in February?") == ["Porto"]
    assert answers("Where did I live in March?") == ["Graz"]


def test_an_undated_change_happened_on_the_speakers_day(memory):
    memory.remember("I moved to Graz.", at=EAST)

    assert memory.recall("When did I move to Graz?").answers == ["2026-09-15"]


@pytest.mark.parametrize("at", [EAST, WEST])
def test_a_context_and_an_export_for_reading_show_the_speakers_days(memory, tmp_path, at):
    memory.remember("I live in Porto.", at="2026-01-05")
    memory.remember("I moved to Graz yesterday.", at=at)
    memory.remember("I work at Fenn.", at=at)
    memory.remember(facts=[{"src": "I", "rel": "owns", "dst": "Heron", "valid_from": "2026-02-01"}], at=at)
    memory.export(page := tmp_path / "memory.md")

    context = memory.context()
    assert "[2026-09-15] user: I moved to Graz yesterday." in context
    for shown in (context, page.read_text(encoding="utf-8")):
        assert "Graz (from 2026-09-14" in shown
        assert "Fenn (from 2026-09-15" in shown
        assert "Heron (from 2026-02-01" in shown
    assert "Porto (from 2026-01-05, until 2026-09-14)" in page.read_text(encoding="utf-8")


def test_a_summary_is_read_in_its_sessions_zone(memory):
    memory.remember("Hello.", session="s", at=EAST)
    memory.short_term.update_session("s", summary=ADOPTION, learn=True)

    assert memory.recall("When did I adopt Biscuit?").answers == ["2026-09-14"]


def test_an_own_extractor_is_given_the_speakers_time(db):
    class Clock:
        name = "clock"

        def extract(self, text, *, speaker, at):
            return [("I", "spoke on", at.date())]

    with Memory(db, extractor=Clock()) as memory:
        assert [fact.dst for fact in memory.remember("Hello.", at=EAST).learned] == ["2026-09-15"]


def test_with_no_time_the_zone_is_the_machines(memory, db, far_from_utc):
    told = memory.remember(ADOPTION, session="s")
    memory.long_term.add_preference("food", "No olives")
    memory.long_term.add_rule("Be brief.")
    memory.reasoning.record_trace("s", "Find a vet", steps=[{"tool_calls": [{"tool_name": "search"}]}])

    assert told.learned[0].properties["when"] == far_from_utc.yesterday
    assert memory.recall("Who did I adopt yesterday?", method="graph").answers == ["Biscuit"]
    with closing(open_store(store_location(db))) as store, store.read("default") as graph:
        nodes = [node for kind in set(Kind) - {Kind.ENTITY} for node in graph.nodes.of_kind(kind)]
    assert {node.local_at.utcoffset() for node in nodes} == {far_from_utc.offset}


def test_a_time_without_an_offset_is_utc_on_any_machine(memory, far_from_utc):
    [fact] = memory.remember(ADOPTION, at="2026-09-15T06:30").learned

    assert fact.valid_from == utc("2026-09-14")


def test_the_askers_zone_is_that_of_as_of_or_else_the_machines(far_from_utc):
    asked = datetime.fromisoformat(EAST)

    assert View(asked).local_moment.isoformat() == "2026-09-15T06:30:00+08:00"
    assert View(asked).moment.isoformat() == "2026-09-14T22:30:00+00:00"
    assert View().local_moment.utcoffset() == far_from_utc.offset
    with remote_caller():
        assert View().local_moment.utcoffset() == timedelta(0)


def test_the_ends_of_the_calendar_break_nothing(memory, far_from_utc):
    memory.remember(ADOPTION, at="0001-01-02T10:00+08:00")
    memory.remember("I fly to Rome tomorrow.", at="9999-12-30T10:00-08:00")

    for moment in ("0001-01-01", "9999-12-31T23:59"):
        assert memory.recall("Who did I adopt yesterday?", known_at=moment, method="graph").answers in (
            [],
            ["Biscuit"],
        )
    assert memory.context()
    with pytest.raises(InputError, match="`at`"):
        memory.remember("Hello.", at="0001-01-01T00:00+08:00")
