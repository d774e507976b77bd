import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitherto.language.text.segments import sentences, words


def cut(split, text):
    return [text[start:end] for start, end in split(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["I moved.", "Did you?", "Yes!"],
        ["i moved to graz.", "my sister didn't.", "she's in porto"],
        ["Dr. Okafor lives on St. Mark's Road.", "She likes it."],
        ["J. R. R. Tolkien wrote it.", "I read it."],
        ["Acme Inc. hired Ana.", "She left Initech Inc.", "Bob stayed."],
        ["We moved to the U.S.", "It was hard."],
        ["The U.S. Army pays 3.5 million.", "See main.py.", "It has v1.2.3."],
        ["Come at 5 p.m. Friday or on Jan. 5.", "I said no.", "Ana agreed."],
        ["Use a cache, e.g. Redis.", "It took 40 ms.", "That is fine."],
        ['"Really?" she asked.', '"Yes."', "Then he left."],
        ["Well... maybe.", "Fine."],
        ["1. Buy milk.", "Then go home."],
        ["我住在北京。", "你呢？"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(expected):
    assert cut(sentences, " ".join(expected)) == expected


def test_a_line_break_ends_a_sentence():
    assert cut(sentences, "  Shopping\r\n\n- milk \n- eggs") == ["Shopping", "- milk", "- eggs"]


def test_blank_text_has_no_sentences_or_words():
    assert sentences(" \n\t") == words(" \n\t") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don't, can't and won't.", "I do n't , ca n't and wo n't ."),
        ("Ana’s sure they’ve left", "Ana ’s sure they ’ve left"),
        ("im sure ive said she doesnt", "i m sure i ve said she does nt"),
        ("its well, we were ill", "its well , we were ill"),
        ("You shouldn't've, I cannot", "You should n't 've , I can not"),
        ("O'Brien's kids' toys", "O'Brien 's kids ' toys"),
        ("(see https://example.com/a?b=1).", "( see https://example.com/a?b=1 ) ."),
        ("Dr. Li--our vet--left...", "Dr. Li -- our vet -- left ..."),
    ],
)
def test_clitics_and_punctuation_are_words_of_their_own(text, expected):
    assert cut(words, text) == expected.split()


@pytest.mark.parametrize(
    "word",
    [
        *[
            "mother-in-law",
            "main.py",
            "src/app/main.py",
            "~/.config/app",
            "C:\\Users\\ana",
            ".env",
            "user_db",
        ],
        *["ana.li+x@example.co.uk", "www.example.com", "v1.2.3", "C++", "C#", ".NET", "@ana", "#ops-alerts"],
        *["3:30pm", "$4,500", "2026-03-01", "Dr.", "U.S.", "R&D", "--dry-run", "Jose\u0301", "नमस्ते"],
    ],
)
def test_what_reads_as_one_word_stays_whole(word):
    assert cut(words, f"Try {word}, please.") == ["Try", word, ",", "please", "."]


@pytest.mark.parametrize("split", [sentences, words])
@given(text=st.text() | st.text("aIns't’.!?-/@:1 \n"))
def test_only_white_space_is_lost(split, text):
    pieces = cut(split, text)

    assert all(piece and piece == piece.strip() for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())


@pytest.mark.parametrize(
    "unit", ["a", ".", " ", "a.", "Dr. ", "a-", "'s", "a://", "://!", '."', "1,", "-", "/."]
)
def test_long_repetitive_text_takes_linear_time(unit):
    text = unit * (200_000 // len(unit))
    start = time.process_time()

    sentences(text)
    words(text)

    assert time.process_time() - start < 3
