"""In the past tense a bare date is the last one, unless it may be that of something arranged."""

import pytest

import hitherto


def dates(text: str) -> set[str | None]:
    with hitherto.Memory(":memory:") as memory:
        facts = memory.remember(text, at="2026-03-10").learned
    assert all("when" in fact.properties or str(fact.valid_from)[:10] == "2026-03-10" for fact in facts)
    return {fact.properties.get("when") for fact in facts}


@pytest.mark.parametrize(
    "text",
    [
        "Signed up for the river swim on 18 October.",
        "I've signed up for the river swim on the 18th of October.",
        "Signed up for the river swim this Saturday.",
        "I registered for the Berlin Marathon in September.",
        "I entered the Bath Half on 20 March.",
        "I put my name down for the river swim on 18 October.",
        "I booked a table at Dishoom for Friday.",
        "We booked Hotel Sol from 18 October to 25 October.",
        "Anna invited me to her wedding on 18 October.",
        "Got tickets for Hamlet on 2 April.",
        "I won a place in the London Marathon in April.",
        "I paid the deposit for the trip in October.",
        "I ordered a cake for the party on Saturday.",
    ],
)
def test_the_date_of_what_was_arranged_is_not_put_in_the_past(text):
    assert dates(text) == {None}


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("I did the river swim on 18 October.", "2025-10-18"),
        ("On 18 October I signed up for the river swim.", "2025-10-18"),
        ("I signed up on 18 October for the river swim.", "2025-10-18"),
        ("I signed up for the river swim on 18 October last year.", "2025-10-18"),
        ("I signed up yesterday for the river swim on 18 October.", "2026-03-09"),
        ("I signed up for the gym on 2 March.", "2026-03-02"),
        ("I booked the flight last Friday.", "2026-03-06"),
        ("I got a parking ticket on Monday.", "2026-03-09"),
        ("I bought a bike for Anna on 18 October.", "2025-10-18"),
        ("I rented a van for two days in October.", "2025-10"),
        ("I flew to Rome for a conference on 18 October.", "2025-10-18"),
        ("I am training for the river swim on 18 October.", "2026-10-18"),
    ],
)
def test_a_date_that_is_not_in_doubt_is_kept(text, when):
    assert dates(text) == {when}
