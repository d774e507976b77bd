from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hitherto.language.reader.amounts import amount, are_comparable, plain, values_of, written

READ = {
    "1,200.50": "1200.5", "1.200,50": "1200.5", "1 200": "1200", "1,40,000": "140,000",
    "1,234.567": "1234.57", "1.234.567": "1,234,567", "0,125": "0.125", ".5": "0.5", "0.004": "0.004",
    "٤٢": "42", "21st": "21", "forty-one": "41", "two hundred and five": "205",
    "two million five hundred thousand": "2,500,000", "one hundred and twenty thousand": "120,000",
    "twelve hundred": "1200", "five thousand million": "5,000,000,000", "half a dozen": "6",
    "a dozen and a half": "18", "two and a half million": "2,500,000", "a couple of": "2", "twice": "2",
    "pair": "2", "0k": "0", "2 grand": "2000", "10 or so": "10", "-5": "-5", "minus three": "-3",
    "−£40": "-£40", "-3.5°C": "-3.5°C", "- 5": "5", "£1.2k": "£1,200", "€1.2m": "€1,200,000",
    "$3B": "$3,000,000,000", "£16.5": "£16.50", "900€": "€900", "€1.200": "€1,200", "£1.459": "£1.46",
    "R$ 720": "R$720", "AED 85k": "AED 85,000", "26p": "26p", "2.1m naira": "2,100,000 naira",
    "£950 a month": "£950", "$34/kg": "$34", "46 per cent": "46 percent", "45 mins": "45 mins",
    "an hour and a half": "1.5 hours", "two and a half hours": "2.5 hours", "half an hour": "0.5 hours",
    "about an hour": "1 hour", "a quarter of an hour": "0.25 hours",
    "three quarters of an hour": "0.75 hours", "1½ hours": "1.5 hours", "1 1/2 miles": "1.5 miles",
    "6 extra hours": "6 hours", "3 days a week": "3 days", "4h 22min": "262 min", "1h30": "90 min",
    "1h 30m": "90 min", "1 hour 52": "112 min", "1h 2m 3s": "3723 s", "2 years and 3 months": "27 months",
    "5'10\"": "70 inches", "5ft 10in": "70 inches", "12 stone 4": "172 lb", "7 pounds 4 ounces": "116 ounces",
    "4:08": "4:08", "2:23:40": "2:23:40", "1:02.5": "1:02.5", "24 square metres": "24 m²",
}  # fmt: skip
UNREAD = [
    "", "some", "a few hundred", "hundreds", "a third of a mile", "5-10", "£5 to £10", "two or three",
    "five to ten", "between 5 and 10", "twelve fifty", "one point five", "2 x 500ml", "2 tickets for £40",
    "120/80", "1.2.3", "1e5", "10²", "4:75", "9:00-10:30", "9" * 40, "9" * 5000, "hundred " * 40,
]  # fmt: skip


@pytest.mark.parametrize(("text", "meant"), READ.items())
def test_an_amount_is_read_as_people_type_it(text, meant):
    found = amount(text)

    assert written(found.value, [found]) == meant


@pytest.mark.parametrize("text", UNREAD, ids=lambda text: text[:20])
def test_words_that_give_no_one_number_are_none(text):
    assert amount(text) is None


@pytest.mark.parametrize(
    ("one", "other", "total"),
    [
        ("£420", "86 quid", "£506"),
        ("£1", "50p", "£1.50"),
        ("£61", "48.20", "£109.20"),
        ("US$450", "$50", "US$500"),
        ("Rs 500", "₹900", "Rs 1,400"),
        ("$650/mo", "$50 a month", "$700"),
        ("2 hours", "45 mins", "165 mins"),
        ("340ms", "1 s", "1340 ms"),
        ("412 KB", "1 MB", "1412 KB"),
        ("10 km", "8", "18 km"),
        ("3 adults", "2 kids", "5"),
        ("45:30", "20:00", "1:05:30"),
    ],
)
def test_amounts_of_one_measure_add_up(one, other, total):
    amounts = [amount(one), amount(other)]

    assert are_comparable(amounts)
    assert written(sum(values_of(amounts)), amounts) == total


@pytest.mark.parametrize(
    "both",
    [
        "£5 | $5", "R$ 720 | $40", "AED 700 | GHS 700", "30 pesos | $5", "5 km | 3 miles",
        "11 gallons | 26 litres", "20°C | 70°F", "8 laps | 10 km", "5k | 10 km", "2m | 800k", "£320k | 305",
        "£950 a month | £240/wk", "24:30 | 25", "$50 CAD | $5", "11pm | 7:30am",
    ],
)  # fmt: skip
def test_amounts_in_units_that_may_differ_are_not_compared(both):
    assert not are_comparable([amount(each) for each in both.split(" | ")])


@pytest.mark.parametrize(
    ("text", "question", "meant"),
    [
        ("90 mins", "How many hours did I run?", "1.5 hours"),
        ("2 yards", "how many more feet?", "6 feet"),
        ("90 mins", "How many miles did I run?", "90 mins"),
    ],
)
def test_an_amount_is_written_in_the_unit_that_was_asked_for(text, question, meant):
    assert written(amount(text).value, [amount(text)], question) == meant


def test_half_a_penny_rounds_up():
    assert plain(Decimal("2.125"), is_money=True) == "2.13"


_PIECES = sorted({word for text in (*READ, *UNREAD) for word in text.split()})
_texts = st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(_PIECES) | st.text(max_size=3), max_size=6)
)


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(text=_texts)
def test_no_text_raises(text):
    if found := amount(text):
        assert written(found.value, [found], text)
