from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hitherto.language.reader.times import event_time, names_a_day

A_MONDAY = date(2026, 6, 15)
PAST = {
    "": "2026-06-15", "this a.m.": "2026-06-15", "just now": "2026-06-15", "2 hours ago": "2026-06-15",
    "2day": "2026-06-15", "yday": "2026-06-14", "last nite": "2026-06-14", "yesterday at 7.10": "2026-06-14",
    "the day before yesterday": "2026-06-13", "the night before last": "2026-06-13",
    "last tues": "2026-06-09", "Sat. night": "2026-06-13", "Thursday just gone": "2026-06-11",
    "this past Friday": "2026-06-12", "Friday at 3pm": "2026-06-12", "Tuesday of last week": "2026-06-09",
    "a fortnight ago": "2026-06-01", "2 wks ago": "2026-06-01", "3d ago": "2026-06-12",
    "three weeks now": "2026-05-25", "for the past 3 weeks": "2026-05-25",
    "just over a week ago": "2026-06-08", "2 weeks and 3 days ago": "2026-05-29",
    "a week ago yesterday": "2026-06-07", "Since ten days": "2026-06-05",
    "a couple of months back": "2026-04", "a year and a half ago": "2024-12", "1.5 years ago": "2024-12",
    "2 years 3 months ago": "2024-03", "for thirty-two years": "1994", "a decade ago": "2016",
    "the 3rd": "2026-06-03", "the 31st": "2026-05-31", "on the twenty-first": "2026-05-21",
    "Friday the 12th": "2026-06-12", "the 3rd of last month": "2026-05-03", "Fourth of March": "2026-03-04",
    "Mon, Nov. 10": "2025-11-10", "March 9th, 2024": "2024-03-09", "9 March last year": "2025-03-09",
    "29 February": "2024-02-29", "on 14/3": "2026-03-14", "3/14": "2026-03-14", "6/10": "2026-06-10",
    "10/6": "2026-06-10", "3.4.2024": "2024-04-03", "14-03-2024": "2024-03-14", "3/14/98": "1998-03-14",
    "2024/03/09": "2024-03-09", "2024-03-09": "2024-03-09", "Easter": "2026-04-05",
    "Xmas Eve 2019": "2019-12-24", "New Year’s Eve": "2025-12-31",
    "the day after Thanksgiving": "2025-11-28", "two days before Christmas": "2025-12-23",
    "Memorial Day weekend": "the weekend of 2026-05-23", "this weekend": "the weekend of 2026-06-13",
    "over the weekend": "the weekend of 2026-06-13", "two weekends ago": "the weekend of 2026-06-06",
    "last week": "the week of 2026-06-08", "the week before last": "the week of 2026-06-01",
    "the week of 4 March": "the week of 2026-03-02", "earlier this month": "2026-06",
    "back in March": "2026-03", "March last year": "2025-03", "the last week of April": "2026-04",
    "the end of the month": "2026-05", "last summer": "the summer of 2025",
    "in the winter": "the winter of 2025", "summer 2019": "the summer of 2019", "earlier this year": "2026",
    "end of last year": "2025", "this time last year": "2025", "since 2019": "2019",
}  # fmt: skip
FUTURE = {
    "tmrw": "2026-06-16", "the day after tomorrow": "2026-06-17", "on fri": "2026-06-19",
    "a week on Friday": "2026-06-26", "in 3 days' time": "2026-06-18", "two weeks from now": "2026-06-29",
    "3 days back": "2026-06-12", "the 3rd": "2026-07-03", "14 March": "2027-03-14", "29 Feb": "2028-02-29",
    "this weekend": "the weekend of 2026-06-20", "next month": "2026-07", "end of the year": "2026",
}  # fmt: skip
UNDATED = [
    "for weeks", "one night", "the third week", "the second week in May",
    "when I was ten", "when I was 10 years old", "my 30th birthday", "two days before the wedding",
    "the Friday before Easter", "3 days later", "the week before", "the weekend of the wedding",
    "two Fridays ago", "every 2 weeks", "twice a week", "2-3 weeks ago", "in two days", "Chinese New Year",
    "in the new year", "at 10.30", "31st of February", "29 February 2025", "the 45th", "3/4/2024",
    "99999 years ago", " ",
]  # fmt: skip


@pytest.mark.parametrize(("words", "meant"), PAST.items())
def test_a_past_event_is_dated_from_when_it_was_said(words, meant):
    assert str(event_time(words, A_MONDAY, future=False)) == meant


@pytest.mark.parametrize(("words", "meant"), FUTURE.items())
def test_a_plan_looks_ahead(words, meant):
    assert str(event_time(words, A_MONDAY, future=True)) == meant


@pytest.mark.parametrize("words", UNDATED)
def test_words_that_settle_no_date_are_none(words):
    assert event_time(words, A_MONDAY, future=False) is None


@pytest.mark.parametrize(
    ("words", "said", "future", "meant"),
    [
        ("the 30th", "2026-01-02", False, "2025-12-30"),
        ("28/12", "2026-01-02", False, "2025-12-28"),
        ("2 Jan", "2025-12-30", True, "2026-01-02"),
        ("the end of the year", "2026-01-10", False, "2025-11-01"),
        ("the 30th", "2026-03-02", False, "2026-01-30"),
        ("last month", "2026-03-31", False, "2026-02-28"),
        ("a year ago", "2024-02-29", False, "2023-02-28"),
        ("last Christmas", "2025-12-10", False, "2024-12-25"),
        ("20 June", "2026-06-15", False, "2026-06-20"),  # likelier a misjudged tense than 360 days ago
    ],
)
def test_the_likeliest_day_holds_across_the_ends_of_months_and_years(words, said, future, meant):
    assert event_time(words, date.fromisoformat(said), future=future).day.isoformat() == meant


@pytest.mark.parametrize(
    ("words", "names"), [("3rd of March", True), ("March 2019", False), ("the 3rd", False)]
)
def test_only_a_day_with_its_month_names_a_day(words, names):
    assert names_a_day(words) is names


_PIECES = sorted({word for text in (*PAST, *FUTURE, *UNDATED) for word in text.split()})
_texts = st.lists(st.sampled_from([*PAST, *_PIECES]) | st.text(max_size=3), max_size=4).map(" ".join)


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(words=_texts, said=st.dates() | st.sampled_from([date.min, date.max]), future=st.booleans())
def test_no_text_raises(words, said, future):
    assert str(event_time(words, said, future=future))
