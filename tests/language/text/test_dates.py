from datetime import UTC, datetime

import pytest

from hitherto.language.text import dates

A_MONDAY = datetime(2026, 6, 15, 9, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("yesterday", "2026-06-14"),
        ("last Friday", "2026-06-12"),
        ("last March", "2026-03"),
        ("in September", "2025-09"),
        ("on 9 March 2024", "2024-03-09"),
        ("on March 9th", "2026-03-09"),
        ("on 2025-12-31", "2025-12-31"),
        ("three years ago", "2023"),
        ("in 2019", "2019"),
    ],
)
def test_a_date_in_the_past_is_read_against_when_it_was_said(text, meant):
    assert [str(each) for each in dates.find(f"It happened {text}.", A_MONDAY)] == [meant]


@pytest.mark.parametrize(("text", "meant"), [("on Friday", "2026-06-19"), ("in March", "2027-03")])
def test_a_plan_looks_ahead(text, meant):
    assert [str(each) for each in dates.find(f"It opens {text}.", A_MONDAY, future=True)] == [meant]


@pytest.mark.parametrize(
    "text", ["You may go.", "Room 2019 is free.", "It is due on 31 February.", "in 99999 years"]
)
def test_what_only_looks_like_a_date_is_none(text):
    assert dates.find(text, A_MONDAY) == []
