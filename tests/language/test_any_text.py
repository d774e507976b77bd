"""No text, however mangled, may stop a write or a read."""

import json
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hitherto

_SCENARIO = json.loads((files("hitherto.bench") / "scenarios" / "household.json").read_text("utf-8"))
_TEXTS = [each["text"] for each in _SCENARIO["memories"]] + [
    each["question"] for each in _SCENARIO["questions"]
]
_WORDS = sorted(
    {word for text in _TEXTS for word in text.split()} | set("\"'(),:;-?!.=&") | {"'s", "...", "31"}
)

_pieces = st.builds(
    lambda text, start, length: " ".join(text.split()[start : start + length]),
    st.sampled_from(_TEXTS),
    st.integers(0, 4),
    st.integers(1, 12),
)
_noise = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=5)
mangled = (
    st.lists(_pieces | st.sampled_from(_WORDS) | _noise, min_size=1, max_size=6)
    .map(" ".join)
    .filter(str.strip)
)


@pytest.fixture(scope="module")
def shared_memory():
    with hitherto.Memory(":memory:") as memory:
        yield memory


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(text=mangled, opening=st.sampled_from(["", "Who ", "Does ", "How many ", "Which "]))
def test_mangled_text_is_kept_and_can_be_asked(shared_memory, text, opening):
    assert shared_memory.remember(text).stored_raw

    recalled = shared_memory.recall(f"{opening}{text}?", method="graph")

    assert bool(recalled.answers) == bool(recalled.path)
