from hypothesis import given
from hypothesis import strategies as st

from hitherto.language.text.segments import sentences
from hitherto.learn.forget.redact import Redaction, without

SENTENCES = st.sampled_from(
    ["Orla left. ", "Is it far?\n\n", "  Łódź is big!  ", "我住在杭州。", "a list item\n"]
)


@given(st.lists(st.tuples(SENTENCES, st.booleans())))
def test_the_span_of_each_sentence_that_stays_still_finds_it(choices):
    text = "".join(sentence for sentence, _ in choices)
    spans = sentences(text)
    going = [span for span, (_, goes) in zip(spans, choices, strict=True) if goes]
    redaction = Redaction(text, going)

    assert redaction.removed == [text[slice(*span)] for span in going]
    for span in spans:
        moved = redaction.moved(span)
        assert moved is None if span in going else redaction.text[slice(*moved)] == text[slice(*span)]


def test_a_span_over_several_sentences_keeps_those_that_stay():
    redaction = Redaction("One here. Two here. Three here.", [(10, 13)])

    assert redaction.text == "One here. Three here."
    assert redaction.moved((0, 31)) == (0, 21)


def test_json_loses_secret_keys_and_values_at_any_depth():
    given = {"to": ["Orla", "Ben", {"cc": "Orla", "n": 1}], "Orla": {"a": 1}, "ok": None}

    assert without(given, lambda text: "Orla" in text) == {"to": ["Ben", {"n": 1}], "ok": None}
