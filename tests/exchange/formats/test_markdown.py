import pytest
from markdown_it import MarkdownIt

from hitherto import InputError

MARKUP = [
    "<script>alert(1)</script> &amp; ![a](b.png) [c](d) `e` *f* _g_ ~~h~~ \\",
    "# Heading",
    "===",
    "1. One",
    "- Two",
    "    Indented <b>",
    "```",
    "| a | b |",
    "[ref]: target",
]


def page(memory, tmp_path):
    memory.export(path := tmp_path / "memory.md")
    return path.read_text(encoding="utf-8")


def test_the_page_shows_what_holds_what_held_and_what_was_said_and_done(memory, tell, tmp_path):
    tell("Orla lives in Cork.", ("Orla", "lives_in", "Cork"), at="2024-01-01", session="intro")
    tell("Orla moved to Graz.", ("Orla", "lives_in", "Graz"), at="2025-01-01", speaker="Finn")
    memory.long_term.add_preference("food", "No olives")
    trace = memory.reasoning.start_trace("intro", "Find a flat")
    memory.reasoning.add_step(trace.id, thought="Look in Graz")

    text = page(memory, tmp_path)

    assert (
        "### Orla\n\n- LIVES_IN Graz (from 2025-01-01)\n  > Orla moved to Graz.\n"
        "- *No longer:* LIVES_IN Cork (from 2024-01-01, until 2025-01-01)\n  > Orla lives in Cork.\n"
    ) in text
    assert "### intro\n\n**user** 2024-01-01 00:00 UTC\n\n> Orla lives in Cork." in text
    assert "**Finn** 2025-01-01 00:00 UTC\n\n> Orla moved to Graz." in text
    assert "- food: No olives" in text
    assert "### Find a flat" in text
    assert "1. Thought: Look in Graz" in text


def test_what_was_said_renders_as_text_and_never_as_markup(memory, tell, tmp_path):
    def rendered(memory):
        tokens = MarkdownIt("js-default", {"html": True}).parse(page(memory, tmp_path))
        return [each for token in tokens for each in (token, *(token.children or ()))]

    tell("Plain.\nWords.", ("A", "likes", "B"), speaker="C", session="D")
    ours = {each.type for each in rendered(memory)}
    for text in MARKUP:
        tell(f"Plain.\n{text}", (text, "likes", f"{text} too"), speaker=text, session=text)

    tokens = rendered(memory)

    assert {each.type for each in tokens} == ours
    assert [each.type for each in tokens].count("html_block") == 1
    assert {text.strip() for text in MARKUP} <= {
        each.content.strip() for each in tokens if each.type == "text"
    }


def test_the_page_is_not_taken_back_as_notes(memory, tell, tmp_path):
    tell("Orla lives in Cork.")
    page(memory, tmp_path)

    with pytest.raises(InputError, match=r"Import a \.jsonl export"):
        memory.import_(tmp_path / "memory.md")
