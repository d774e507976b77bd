"""What is picked out of talk between people, where most of what is said is not worth keeping."""

import pytest

import hitherto


def learned(text):
    with hitherto.Memory(":memory:") as memory:
        memory.remember("I live in Graz.", speaker="Jon")
        facts = memory.remember(f"Wow, thanks! {text}", speaker="Mel").learned
    return {f"{each.src} {'not ' if each.negated else ''}{each.rel} {each.dst}" for each in facts}


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("Yeah, I play clarinet!", "Mel PLAYS clarinet"),
        ("I went hiking last week.", "Mel WENT hiking"),
        ("I'm passionate about fashion!", "Mel LIKES fashion"),
        ("I had an audition for a radio play!", "Mel HAD audition for radio play"),
        ("I've been to Tartu!", "Mel VISITED Tartu"),
        ("I opened a bakery not so long ago!", "Mel OPENED bakery"),
    ],
)
def test_something_definite_is_kept(text, fact):
    assert fact in learned(text)


@pytest.mark.parametrize(
    "text",
    ["a photo of a man and woman standing on a beach", "We had a blast camping!", "I love talking to them!"],
)
def test_a_caption_or_a_good_time_is_no_fact(text):
    assert learned(text) == set()


def test_whoever_is_spoken_to_is_no_part_of_the_fact():
    assert not [fact for fact in learned("I've had some tough times with my business, Jon.") if "Jon" in fact]
