import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitherto.language.text.capitals import capitalised_names
from hitherto.language.text.passages import passages, token_count
from hitherto.language.text.terms import hashed, holds_phrase, terms


def test_terms_are_stems_without_stop_words_case_or_accents():
    assert terms("Zoë's dogs weren't RUNNING to Łódź") == ["zoe", "dog", "run", "lodz"]


def test_unspaced_scripts_give_characters_and_pairs():
    assert terms("在杭州 ok") == ["在", "杭", "州", "在杭", "杭州", "ok"]


def test_hashes_never_change_since_stores_keep_them():
    assert hashed(terms("The herons")) == [2088913833]


@pytest.mark.parametrize(
    ("text", "phrase", "held"),
    [
        ("We use Go, mostly.", "go", True),
        ("We use Google.", "Go", False),
        ("It is 35.", "3", False),
        ("We use C++.", "C", False),
        ("Based in São  Paulo.", "sao paulo", True),
        ("我住在杭州西湖边", "杭州", True),
        ("Anything.", "", False),
    ],
)
def test_a_phrase_is_held_only_as_whole_words(text, phrase, held):
    assert holds_phrase(text, phrase) is held


def test_names_are_runs_of_capitalised_words():
    names = capitalised_names("The heron saw Hans J. Salter's Fiat in Graz. Then Graz slept.")

    assert names == ["han j salter", "han", "fiat", "graz"]


@given(st.text("ab1 .\n杭", min_size=1, max_size=40), st.integers(1, 60))
def test_passages_are_short_and_leave_out_only_space(piece, repeats):
    text = piece * repeats
    pieces = [text[start:end] for start, end in passages(text)]

    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(token_count(each) <= 254 for each in pieces)
