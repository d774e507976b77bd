from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hitherto.language.reader.decoding import Quote, Reading
from hitherto.language.reader.inputs import Excerpt
from hitherto.language.reader.labels import Intent, Role
from hitherto.language.reader.working import work_out

A_MONDAY = datetime(2026, 6, 15, 9, tzinfo=UTC)
_MARKS = {"+": Role.PLUS, "-": Role.MINUS, "<": Role.PAST, ">": Role.FUTURE}


def quote(written):
    """A mark gives the role, and "~" a candidate's time or number."""
    words, _, key = written.partition(" ~ ")
    role = _MARKS.get(words[:1], Role.NAME)
    return Quote(0, (0, 0), words if role is Role.NAME else words[1:], role, 1, quote(key) if key else None)


def worked(reading, question="", *, said=A_MONDAY, asked=A_MONDAY, speaker=None):
    intent, _, quotes = reading.partition(" ")
    read = Reading(Intent[intent.upper()], tuple(map(quote, quotes.split(" | "))), 1)
    return work_out(read, Excerpt(question, asked), [Excerpt("", said, speaker)])


ANSWERS = {
    "yes": ["yes"],
    "value me": ["user"],
    "list kiwi | eggs | kiwi": ["kiwi", "eggs"],
    "count Tom | Ada | +half a dozen | -one": ["7"],
    "count +3 | -Vernon": ["2"],
    "sum +£420 | +86 quid | -£50": ["£456"],
    "sum +£420 | --£50": ["£370"],
    "sum +an hour and a half | +45 mins": ["135 mins"],
    "difference +47 mins | +52 minutes": ["5 mins"],
    "difference +-5°C | +3°C": ["8°C"],
    "difference +6:30am | +7am": ["0:30"],
    "mean +14 | +19": ["16.5"],
    "mean +-6 | +2": ["-2"],
    "date <last tues": ["2026-06-09"],
    "date <3rd of March": ["3rd of March"],
    "date >3rd of March": ["2027-03-03"],
    "date <when I was ten": ["when I was ten"],
    "between <yesterday | <the 3rd": ["11 days"],
    "since <3 weeks ago": ["3 weeks"],
    "since <in 2019": ["7 years"],
    "since <15 January": ["5 months"],
    "since >tomorrow": ["1 day"],
    "first move ~ <in May | wedding ~ <3 June": ["move"],
    "first move ~ <late April | wedding ~ <early April": ["wedding"],
    "last move ~ <a month ago | wedding ~ <three weeks ago": ["wedding"],
    "most Lidl ~ +£61 | Aldi ~ +48.20": ["Lidl"],
    "least Oslo ~ +-8 | Graz ~ +3": ["Oslo"],
}


@pytest.mark.parametrize(("reading", "values"), ANSWERS.items())
def test_the_answer_is_worked_out_from_the_quotes(reading, values):
    assert worked(reading).values == values


@pytest.mark.parametrize(
    "reading",
    [
        "count Tom | +£5",
        "count Tom | twice",
        "count Tom | +a few",
        "count Tom | +2 or 3",
        "count +2 weeks | +3 days",
        "count Tom | -3",
        "sum +£5",
        "sum +£5 | +$5",
        "sum +£5 | +a lot",
        "sum +£5 | -£50",
        "between <yesterday | <when I was ten",
        "between <yesterday | <Sunday",
        "between <in March | <3 March",
        "first move ~ <in March | wedding ~ <3 March",
        "first move ~ <last week | wedding ~ <last Friday",
        "first move ~ <in March | wedding",
        "most Lidl ~ +£61 | Aldi ~ +61 quid",
    ],
)
def test_quotes_that_do_not_bear_the_reading_out_give_none(reading):
    assert worked(reading) is None


@pytest.mark.parametrize(
    ("words", "question", "values"),
    [
        ("a fortnight ago", "How many days ago was it?", ["14 days"]),
        ("a month ago", "How many weeks ago was it?", ["4 weeks"]),
        ("in March", "How many months ago was it?", ["3 months"]),
        ("in March", "How many days ago was it?", None),
        ("the 3rd", "How many working days ago was it?", None),
    ],
)
def test_a_span_is_in_the_unit_asked_for_if_the_words_are_that_exact(words, question, values):
    found = worked(f"since <{words}", question)

    assert (found and found.values) == values


def test_a_new_year_adds_no_year_to_a_counted_span():
    said, asked = datetime(2025, 12, 28, tzinfo=UTC), datetime(2026, 1, 3, tzinfo=UTC)

    assert worked("since <3 years ago", said=said, asked=asked).values == ["3 years"]


def test_the_speaker_is_named_in_place_of_i():
    assert worked("value I", speaker="Ada").values == ["Ada"]


def test_the_working_shows_how_the_answer_follows():
    assert worked("sum +£420 | -£50").working == "“£420” − “£50” = £370"
    assert worked("date <yday").working == "2026-06-14 (“yday”, said on 2026-06-15)"


_QUOTES = sorted({each for reading in ANSWERS for each in reading.partition(" ")[2].split(" | ")})


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(
    intent=st.sampled_from(Intent),
    quotes=st.lists(st.sampled_from(_QUOTES) | st.text(max_size=6), min_size=1, max_size=2),
    question=st.text(max_size=6),
)
def test_no_reading_raises(intent, quotes, question):
    found = worked(f"{intent.name} {' | '.join(quotes)}", question)

    assert found is None or found.values
