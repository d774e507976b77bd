"""What is spared the parser, and what must not be."""

import pytest

import hitherto
from hitherto.language.extraction import pipeline as extraction

CHATTER = "Wow, that sounds great, Orla! How was it? "


@pytest.fixture
def memory():
    with hitherto.Memory(":memory:") as memory:
        yield memory


def test_greetings_praise_and_questions_are_not_parsed(memory, monkeypatch):
    parsed, tree = [], extraction.tree
    monkeypatch.setattr(extraction, "tree", lambda text, *rest: parsed.append(text) or tree(text, *rest))

    memory.remember(f"Hey Orla! {CHATTER}Keep up the good work. I hope so! I joined a choir.", speaker="Ida")

    assert parsed == ["I joined a choir."]


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("Just bought a kayak.", "Ida"),
        ("Mark bought a kayak.", "Mark"),
        ("I live in Porto, do you know it?", "Ida"),
        ("The auth-service depends on user_db.", "auth-service"),
    ],
)
def test_news_amid_small_talk_is_learned(memory, text, subject):
    assert [each.src for each in memory.remember(CHATTER + text, speaker="Ida").learned] == [subject]


def test_a_pronoun_does_not_reach_past_small_talk_to_a_name(memory):
    told = memory.remember("Wow! I visited Porto. The food was great. I love it.", speaker="Ida")

    assert [each.rel for each in told.learned if each.dst == "Porto"] == ["VISITED"]


def test_a_stop_word_does_not_name_the_entity_that_is_spelled_like_it(memory):
    memory.remember("Fenn is based in the US.")
    told = memory.remember("Nobody thanked us.")

    with memory._store.read("default") as graph:
        assert graph.mentions.of(told.id) == []
