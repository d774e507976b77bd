import pytest

from hitherto import Memory

SEARCHES = ("keyword", "vector", "hybrid", "auto")
NOTES = (
    "The boiler is serviced every autumn.",
    "My sister plays the cello in an orchestra.",
    "The spare key is under the blue flowerpot.",
    "Invoices go out on the first of the month.",
)


def texts(recalled):
    return [each.text for each in recalled.memories]


@pytest.fixture
def notes(tell):
    return [tell(text).id for text in NOTES]


@pytest.mark.parametrize("method", SEARCHES)
def test_each_method_finds_a_memory_under_the_id_that_remember_gave(memory, notes, method):
    recalled = memory.recall("spare key", method=method)

    assert recalled.memories[0].id == notes[2]
    assert recalled.method == ("hybrid" if method == "auto" else method)
    assert recalled.answers == []


def test_meaning_finds_what_shares_no_word(memory, notes):
    assert texts(memory.recall("Which musical instrument does my sibling know?"))[0] == NOTES[1]


@pytest.mark.parametrize("method", [*SEARCHES, "graph"])
@pytest.mark.parametrize("query", ["What is the capital of Mongolia?", "quantum chromodynamics", "?!"])
def test_unrelated_memories_are_not_passed_off_as_relevant(memory, notes, query, method):
    recalled = memory.recall(query, method=method)

    assert (recalled.method, recalled.memories, recalled.answer) == ("none", [], None)


@pytest.mark.parametrize("method", [*SEARCHES, "graph"])
def test_an_empty_memory_finds_nothing(memory, method):
    assert memory.recall("anything", method=method).method == "none"


@pytest.mark.parametrize("method", ["keyword", "auto"])
@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Don't reboot rack-9 on Fridays.", "rack-9 \"don't"),
        ("我住在杭州西湖边", "杭州"),
        ("来週東京タワーに行きます", "タワー"),
        ("The depot is in Łódź.", "lodz"),
        ("We repainted the shutters.", "repainting shutter"),
        ("The Who", "the who"),
        ("The parser is in C++.", "c++ AND (NOT *"),
    ],
)
def test_keywords_match_however_they_are_written(memory, notes, tell, text, query, method):
    tell(text)

    assert texts(memory.recall(query, method=method))[0] == text


class Wordless:
    name, dimensions = "wordless", 2

    def embed(self, texts):
        return [[0, 0] for _ in texts]


def test_the_last_line_of_a_huge_message_is_found_and_the_reply_stays_short(db):
    filler = "Nothing much happened on the quay that morning.\n" * 22_000
    with Memory(db, embedder=Wordless()) as memory:
        told = memory.remember(f"{filler}The vault code is kestrel.", learn=False)

        [found] = memory.recall("vault code", method="hybrid").memories
        assert found.id == told.id
        assert found.text.endswith("The vault code is kestrel.")
        assert len(found.text) < 1500
        assert len(memory.context("vault code")) < 4000


def test_a_long_text_is_one_row_and_leaves_room_for_others(memory, tell):
    long = tell("The quay floods. " * 3000)
    short = tell("A heron stood in the shallows beside the old quay all day long.")

    assert [each.id for each in memory.recall("quay", method="keyword", k=2).memories] == [long.id, short.id]


def test_a_short_text_comes_back_exactly_as_given(memory, tell):
    tell("  Heron.\n\nOn the quay.\n")

    assert texts(memory.recall("heron")) == ["  Heron.\n\nOn the quay.\n"]


def test_a_reply_is_found_by_the_question_that_it_answers(memory, notes, tell):
    tell("Which breed is your dog?", session="walk", speaker="Ana")
    tell("A kelpie.", session="walk", speaker="Bo")

    assert "A kelpie." in texts(memory.recall("What breed is Bo's dog?", method="hybrid", k=2))


def test_keyword_search_returns_only_what_holds_a_word(memory, tell):
    tell("What is the door code?", session="call")
    tell("It is 4417.", session="call")

    assert texts(memory.recall("door code", method="keyword")) == ["What is the door code?"]


def test_the_speaker_whom_the_query_names_comes_first(memory, notes, tell):
    for speaker in ("Ana Ruiz", "Bo", "Will"):
        tell("I adore pistachio ice cream.", speaker=speaker)

    assert memory.recall("Which ice cream will ana want?", method="hybrid").memories[0].speaker == "Ana Ruiz"


def test_a_date_in_the_query_favours_what_was_said_then(memory, tell):
    for month in ("02", "05", "09"):
        tell("We went hiking.", at=f"2025-{month}-10")

    assert memory.recall("Where did we hike in May 2025?", method="hybrid").memories[0].at.month == 5


def test_a_name_leads_on_to_a_memory_that_shares_nothing_with_the_query(memory, notes, tell):
    tell("Saltmarsh is a film directed by Ines Varga.")
    tell("Ines Varga grew up in Pécs.")

    assert texts(memory.recall("Saltmarsh", method="hybrid"))[1] == "Ines Varga grew up in Pécs."


def test_filters_narrow_the_memories(memory, tell):
    first = tell("Orla saw a heron.", at="2026-01-10", session="a").id
    second = tell("Finn saw a heron.", at="2026-02-10", session="b").id

    def found(**filters):
        return [each.id for each in memory.recall("heron", **filters).memories]

    assert found(session="a") == found(until="2026-01-10") == found(as_of="2026-02-01") == [first]
    assert found(about="finn") == found(since="2026-02-10") == [second]
    assert found(session="c") == found(about="Nobody") == found(known_at="2020-01-01") == []


def test_about_follows_an_entity_that_the_text_does_not_name(memory, tell):
    told = tell("She saw a heron.", ("Orla", "saw", "heron"))
    tell("A heron flew past.")

    assert [each.id for each in memory.recall("heron", about="Orla").memories] == [told.id]


def test_another_user_changes_neither_results_nor_scores(db, memory, notes):
    before = memory.recall("spare key").memories
    with Memory(db, user="other") as other:
        other.remember("The spare key is lost.", learn=False)

    assert memory.recall("spare key").memories == before


def test_a_turn_that_tells_comes_before_one_that_asks(memory):
    # After the first, neither of the other two brings news.
    for text in ("The kiln is fixed, and the glaze has come.", "The kiln is fixed.", "The kiln is fixed?"):
        memory.remember(text, learn=False)

    texts = [each.text for each in memory.recall("kiln", method="keyword").memories]

    assert texts.index("The kiln is fixed.") < texts.index("The kiln is fixed?")


def test_the_turn_that_brought_the_news_comes_before_its_echo(memory):
    told, _echo = (memory.remember("The kiln cracked.", learn=False).id for _ in range(2))

    assert memory.recall("kiln", method="keyword").memories[0].id == told
