import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hitherto.language.parser.parse import MAX_WORDS, parse
from hitherto.model.errors import InputError


def find(sentence, text):
    return next(word for word in sentence.words if word.text == text)


def span(text, name):
    return text.index(name), text.index(name) + len(name)


def assert_is_a_tree(sentence):
    assert [word for word in sentence.words if word.dep == "ROOT"] == [sentence.root]
    assert sentence.root.subtree() == sentence.words
    for word in sentence.words:
        assert word.text and word.text == sentence.text[word.start : word.end]
        assert word.children == sorted(word.children, key=lambda child: child.index)
        assert all(child.head is word for child in word.children)
        if word.entity and not word.opens_entity:
            assert word.index and sentence.words[word.index - 1].entity == word.entity


@pytest.mark.parametrize(
    ("text", "subject", "verb", "target"),
    [
        ("Dana manages Evan.", "Dana", "manage", "Evan"),
        ("Evan manages Dana.", "Evan", "manage", "Dana"),
        ("oluwaseun joined zentrix last week", "oluwaseun", "join", "zentrix"),
        ("My sister, who lives in Graz, adopted a cat.", "sister", "adopt", "cat"),
        ("Which team does Priya lead?", "Priya", "lead", "team"),
        ("auth-service calls user_db.", "auth-service", "call", "user_db"),
    ],
)
def test_the_tree_says_who_did_what(text, subject, verb, target):
    root = parse(text).root

    assert (root.child("nsubj").text, root.lemma, root.child("dobj").text) == (subject, verb, target)


def test_a_word_that_takes_an_object_is_a_verb():
    assert parse("Pooja heads marketing.").root.tag == "VBZ"


def test_names_and_dates_have_types():
    sentence = parse("Amara Okafor moved to Lisbon in March.")

    assert [(word.text, word.entity, word.opens_entity) for word in sentence.words if word.entity] == [
        ("Amara", "PERSON", True),
        ("Okafor", "PERSON", False),
        ("Lisbon", "GPE", True),
        ("March", "DATE", True),
    ]


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("She's a nurse", "she be a nurse"),
        ("She’s been living there", "she have be live there"),
        ("He's got two children", "he have get two child"),
        ("Ana's dogs can't swim", "ana 's dog can not swim"),
        ("im sure they wont go", "i be sure they will not go"),
        ("I'd like that", "i would like that"),
        ("Li co-founded it and found investors", "li co-found it and find investor"),
        ("We refactored the microservices", "we refactor the microservice"),
    ],
)
def test_lemmas_are_dictionary_forms(text, lemmas):
    assert [word.lemma for word in parse(text).words] == lemmas.split()


def test_a_known_name_is_one_word():
    text = "Ana loves Gone with the Wind."

    film = parse(text, [span(text, "Gone with the Wind")]).root.child("dobj")

    assert (film.text, film.tag, film.masked) == ("Gone with the Wind", "NNP", True)


def test_a_known_name_can_own_something():
    text = "will's sister lives here"

    sentence = parse(text, [span(text, "will")])

    assert [(word.text, word.dep) for word in sentence.words[:2]] == [("will", "poss"), ("'s", "case")]


def test_the_longest_of_overlapping_names_wins():
    text = "I read the New York Times."

    sentence = parse(text, [span(text, name) for name in ("York", "New York", "New York Times")])

    assert [word.text for word in sentence.words if word.masked] == ["New York Times"]


@pytest.mark.parametrize(
    "word",
    [
        "main.py",
        "src/app/db",
        "https://example.com",
        "ana@example.com",
        "auth-service",
        "user_db",
        "us-east-1",
    ],
)
def test_an_identifier_is_a_name_without_a_type(word):
    found = find(parse(f"We rely on {word} now."), word)

    assert (found.masked, found.tag, found.dep, found.entity) == (True, "NNP", "pobj", "")


@pytest.mark.parametrize(
    "word",
    ["co-founded", "part-time", "mother-in-law", "self-service", "server-side", "and/or", "mid-2020", "p.m."],
)
def test_plain_english_is_not_masked(word):
    assert not find(parse(f"It is {word} now"), word).masked


def test_blank_text_is_refused():
    with pytest.raises(InputError):
        parse(" \n")


@settings(deadline=None)
@given(
    text=(st.text() | st.text("Ian's’ ._-/@\ud800\x00")).filter(str.strip),
    names=st.lists(st.tuples(st.integers(-3, 30), st.integers(-3, 30)), max_size=3),
)
def test_any_text_gives_one_tree(text, names):
    assert_is_a_tree(parse(text, names))


@pytest.mark.parametrize("unit", ["Ana met Bo and ", "a", "a-", "北", "! "])
def test_the_work_on_an_endless_sentence_is_capped(unit):
    parse("Load the model.")
    start = time.process_time()

    sentence = parse(unit * 20_000)

    assert time.process_time() - start < 3
    assert all(word.tag == "XX" for word in sentence.words[MAX_WORDS:])
    assert_is_a_tree(sentence)
