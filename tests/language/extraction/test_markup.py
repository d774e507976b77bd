import pytest


def learned(memory, text):
    return [str(fact) for fact in memory.remember(text).learned]


@pytest.mark.parametrize("space", ["\u00a0", "\u202f"])
def test_no_break_spaces_are_read_as_spaces(memory, space):
    rule = "From now on, always answer in French.".replace(" ", space)
    memory.remember(rule)

    assert learned(memory, "Dana works at Acme Labs.".replace(" ", space)) == ["Dana --WORKS_AT--> Acme Labs"]
    assert [each.text for each in memory.long_term.list_rules()] == [rule]


@pytest.mark.parametrize(
    "text",
    [
        "- [ ] Dana moves to Graz",
        "Plans:\n  1. [ ] Dana moves to Graz. Tom joins Fenn.",
        "~~Tom lives in Oslo~~",
        "- ~~Tom lives in Oslo.~~",
        "- Run the fast tests: `pytest tests/ -k quick`",
    ],
)
def test_what_is_still_to_do_struck_out_or_a_command_states_nothing(memory, text):
    assert learned(memory, text) == []
    assert memory.entities().entities == []


@pytest.mark.parametrize("text", ["- [x] Dana moved to Graz", "Dana lives in ~~Oslo~~ Graz."])
def test_what_is_done_or_left_standing_is_read(memory, text):
    assert learned(memory, text) == ["Dana --LIVES_IN--> Graz"]


def test_no_entity_is_left_without_a_name(memory):
    memory.remember("Atlas uses `Redis`. Atlas now uses `Valkey` instead.")

    assert all(each.name for each in memory.entities().entities)
