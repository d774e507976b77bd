"""Names and values that look alike but are two things."""

import unicodedata

import pytest

from hitherto.language.text import names

TWO = [
    ("$100", "€100"),
    ("100 €", "100"),
    ("₹100", "100%"),
    ("100 USD", "100"),
    ("$5 million", "$5"),
    ("-5 °C", "5 °C"),
    ("−$5", "$5"),
    ("5 ℃", "5 ℉"),
    ("<5 mg", ">5 mg"),
    ("≤ 5 mg", "5 mg"),
    ("1.5 mg", "5 mg"),
    ("1.5 mg", "1-5 mg"),
    (".5 mg", "5 mg"),
    ("5 mW", "5 MW"),
    ("100 Mb", "100 MB"),
    ("5'", '5"'),
    ("1e-5", "1e5"),
    ("^1.2", "~1.2"),
    ("A-", "A"),
    ("AB−", "AB+"),
    ("A*", "A"),
    ("कमल", "कोमल"),
    ("राम", "रामू"),
    ("राम", "सीताराम"),
    ("மாலா", "மலை"),
    ("มานี", "มานะ"),
    ("عُمَر", "عَمْر"),
    ("Lê Hùng", "Lê Hưng"),
    ("Lê Thu", "Lê Thư"),
    ("Søren", "Sören"),
]
ONE = [
    ("-5 °C", "−5°C"),
    ("€100", "100 €"),
    ("16 GB", "16gb"),
    ("GPT-4", "GPT 4"),
    ("555-123-4567", "555.123.4567"),
    ("Lê Hùng", "le hung"),
    ("Lê Hùng", unicodedata.normalize("NFD", "LÊ HÙNG")),
    ("Hoà", "Hòa"),
    ("The Café Noir", "Café Noir Ltd"),
    ("مُحَمَّد", "محمد"),
    ("कोमल", "कोमल"),
]


def called(memory):
    return sorted(each.name for each in memory.entities().entities)


def texts(memory):
    return [each.content for each in memory.short_term.get_conversation("notes").messages]


@pytest.mark.parametrize("pair", TWO)
def test_forgetting_one_leaves_its_lookalike(memory, tell, pair):
    for gone, kept in (pair, pair[::-1]):
        tell(f"Ida noted {gone} today.", ("Ida", "noted", gone), session="notes")
        tell(f"Omar noted {kept} today.", ("Omar", "noted", kept), session="notes")
        tell(f"So {gone} it is. Or {kept} then.", session="notes")
        assert called(memory) == sorted(["Ida", "Omar", *pair])

        assert memory.forget(gone).removed_entity == gone

        assert texts(memory) == [f"Omar noted {kept} today.", f"Or {kept} then."]
        assert [fact.dst for fact in memory.neighbors("Omar").outgoing] == [kept]
        memory.forget(session="notes")


@pytest.mark.parametrize("pair", TWO)
def test_a_name_is_neither_its_lookalike_nor_short_for_it(pair):
    for one, other in (pair, pair[::-1]):
        assert not names.same(one, other)
        assert not names.is_short_for(one, other, person=True)


@pytest.mark.parametrize("pair", ONE)
def test_two_ways_to_write_one_thing_are_one_entity(memory, tell, pair):
    tell("", ("Ida", "noted", pair[0]), ("Omar", "noted", pair[1]))
    tell(f"Was it {pair[1]}? Good.", session="notes")
    assert called(memory) == sorted(["Ida", "Omar", pair[0]])

    memory.forget(pair[0])

    assert texts(memory) == ["Good."]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Orla", "Ask Orla- she knows"),
        ("Acme", "Bought $ACME"),
        ("The $5 Shop", "Met at the $5 Shop"),
        ("IBM", "At *IBM* now"),
        ("3M", "- 3M, and others"),
        ("3M", "Acme -> 3M"),
        ("3M", "<b>3M</b>"),
        ("Permit 14", "Permit 14 $20 fee"),
        ("Apollo 11", 'He said "see Apollo 11" twice'),
        ("4711", '{"code": "4711"}'),
        ("Orla", "❤️Orla🎉"),
    ],
)
def test_punctuation_beside_a_name_is_no_sign(name, text):
    assert names.occurrences(name, text)


def test_forgetting_what_is_not_there_leaves_its_lookalike(memory, tell):
    tell("", ("Rent", "costs", "$100"), ("Dose", "is", "5 mg"), ("Lê Hùng", "likes", "tea"))

    assert not any(memory.forget(name).entities for name in ("€100", "100", "5", "Lê Hưng", "Hưng"))


def test_a_name_without_accents_is_neither_of_two_that_it_fits(memory, tell):
    tell("", ("Lê Hùng", "likes", "tea"), ("Lê Hưng", "likes", "rice"))
    assert len(memory.forget("Le Hung").candidates) == 2

    told = tell("Le Hung likes jazz.", ("Le Hung", "likes", "jazz"))

    assert "could be Lê Hùng or Lê Hưng" in told.note
    assert memory.forget("Le Hung").sentences == ["Le Hung likes jazz."]


def test_a_name_without_accents_takes_the_first_that_come_and_no_others(memory, tell):
    for name in ("Le Hung", "Lê Hùng", "Lê Hưng"):
        tell("", (name, "lives in", "Hue"))
    for name in ("Tran Thanh", "Trần Thành", "Trần Thạnh"):
        memory.long_term.add_entity(name, "Person")

    assert called(memory) == ["Hue", "Lê Hùng", "Lê Hưng", "Tran Thanh", "Trần Thạnh"]
    assert memory.forget("Lê Hùng").sentences == ["Le Hung lives in Hue", "Lê Hùng lives in Hue"]


def test_forgetting_someone_leaves_what_was_said_of_another_without_accents(memory, tell):
    tell("Lê Hưng likes rice.", ("Lê Hưng", "likes", "rice"))
    tell("Le Hung likes jazz.", ("Le Hung", "likes", "jazz"))
    tell("Lê Hùng likes tea.", ("Lê Hùng", "likes", "tea"))

    forgotten = memory.forget("Lê Hùng")

    assert forgotten.sentences == ["Lê Hùng likes tea."]
    assert "Le Hung likes jazz." in [each.text for each in forgotten.candidates]


def test_lookalikes_in_one_text_are_read_as_two(memory):
    memory.remember("Lê Hùng works at Fenn. Lê Hưng works at Globex.")
    memory.remember("Lê Hùng lives in Hue. Lê Hưng lives in Graz.")

    assert [fact.dst for fact in memory.neighbors("Lê Hùng").outgoing] == ["Fenn", "Hue"]


def test_a_given_value_rests_on_the_sentence_with_its_sign(memory, tell):
    tell("Ida paid $100. Ida paid €100.", ("Ida", "paid", "$100"), ("Ida", "paid", "€100"))

    assert memory.forget("€100").sentences == ["Ida paid €100."]


def test_values_that_differ_in_a_sign_are_no_duplicates(memory, tell):
    tell("", ("Ida", "paid", "$100"), ("Omar", "paid", "€100"))

    assert memory.long_term.find_duplicates() == []


def test_names_have_the_keys_by_which_released_stores_index_them():
    released = {
        "-5 °C": ["5", "c"],
        "€100": ["100"],
        "A-": ["a"],
        "कोमल": ["क", "मल"],
        "Lê Hưng": ["le", "hung"],
    }

    for name, words in released.items():
        assert (names.key(name), names.words(name)) == ("".join(words), words)
