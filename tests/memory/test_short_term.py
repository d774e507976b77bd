import pytest

from hitherto import InputError, NotFoundError


@pytest.fixture
def episodes(memory):
    memory.remember(facts=[("Devon Park", "job title", "CFO")], at="2026-01-01")
    for name, day, *turns in [
        ("okrs", "2026-04-08", "Help me draft the quarterly objectives.", "Start with on-time delivery."),
        ("invoices", "2026-04-15", "Write a script that reads freight invoices.", "Devon Park needs it."),
        (
            "review",
            "2026-04-22",
            "Devon Park has joined the call.",
            "The quarterly objectives need more margin.",
        ),
        ("bug", "2026-04-29", "The invoice script garbles accents.", "It reads them in the wrong encoding."),
        ("slides", "2026-05-04", "Turn the objectives into slides.", "Here are five."),
    ]:
        for role, turn in zip(("user", "assistant"), turns, strict=True):
            memory.short_term.add_message(name, role, turn, at=day)
    return memory


def contents(conversation):
    return [message.content for message in conversation.messages]


def test_messages_come_back_as_given_and_in_order(memory):
    said = [("user", "Hi"), ("assistant", ""), ("user", "Hi"), ("document", "Dana lives in Graz.")]
    for role, content in said:
        memory.short_term.add_message("s", role, content, metadata={"n": [1]})

    messages = memory.short_term.get_conversation("s").messages
    assert [(each.role, each.content) for each in messages] == said
    assert messages[0].metadata == {"n": [1]}
    assert memory.stats().facts == 0
    assert memory.short_term.get_conversation("unknown").messages == []


def test_a_message_says_what_it_taught_and_is_not_added_twice_under_one_key(memory):
    first = memory.short_term.add_message("s", "user", "I live in Porto.", key="k")
    again = memory.short_term.add_message("s", "user", "I live in Porto.", key="k")

    assert [fact.dst for fact in first.remembered.learned] == ["Porto"]
    assert again.id == first.id
    assert memory.short_term.get_session("s").message_count == 1


def test_a_conversation_pages_back_through_messages_of_one_moment(memory):
    for number in range(5):
        memory.short_term.add_message("s", "tool", str(number), at="2026-01-01")

    last = memory.short_term.get_conversation("s", limit=3)
    before = memory.short_term.get_conversation("s", limit=3, before=last.messages[0].id)

    assert (contents(last), last.has_earlier) == (["2", "3", "4"], True)
    assert (contents(before), before.has_earlier) == (["0", "1"], False)
    with pytest.raises(NotFoundError):
        memory.short_term.get_conversation("other", before=last.messages[0].id)


def test_a_session_is_an_episode_with_a_summary_entities_and_a_successor(episodes):
    review = episodes.short_term.get_session("review")

    assert (review.summary, review.mentions) == ("Devon Park has joined the call.", ["Devon Park"])
    assert (review.followed_by, review.message_count) == ("bug", 2)
    assert episodes.short_term.get_session("slides").followed_by is None


def test_sessions_are_listed_by_page_period_and_metadata(episodes):
    def names(**filters):
        return [each.session_id for each in episodes.short_term.list_sessions(**filters)]

    episodes.short_term.update_session("bug", metadata={"project": "ingest"})
    episodes.short_term.update_session("bug", metadata={"branch": "main"})

    assert names(limit=2, offset=1) == ["bug", "review"]
    assert names(since="2026-04-10", until="2026-04-25") == ["review", "invoices"]
    assert names(metadata={"project": "ingest"}) == ["bug"]


def test_an_archived_session_leaves_the_list_and_the_recent_turns_but_is_still_found(episodes):
    episodes.short_term.update_session("slides", archived=True)

    assert [each.session_id for each in episodes.short_term.list_sessions(archived=True)] == ["slides"]
    assert len(episodes.short_term.list_sessions()) == 4
    assert "slides" not in episodes.context()
    assert episodes.short_term.search_messages("slides")[0].session_id == "slides"


def test_one_recall_finds_like_sessions_that_involve_the_holder_of_a_post(episodes):
    found = episodes.recall("finish the quarterly objectives", kind="session", about="the CFO").memories

    assert (found[0].session, found[0].kind) == ("review", "session")
    assert {each.session for each in found} <= {"review", "invoices"}


@pytest.mark.parametrize(
    ("when", "sessions"),
    [("late April", {"review", "bug"}), ("mid-April 2026", {"invoices"}), ("early May", {"slides"})],
)
def test_one_recall_finds_the_sessions_of_part_of_a_month(episodes, when, sessions):
    found = episodes.recall(f"What did we work on in {when}?", kind="session", as_of="2026-06-01").memories

    assert {each.session for each in found} == sessions


def test_a_given_summary_is_searched_and_a_later_one_takes_its_place(memory):
    memory.short_term.update_session("s", summary="Orla works at Fenn.", learn=True)
    assert memory.recall("Where does Orla work?").support == ["Orla works at Fenn."]

    session = memory.short_term.update_session("s", summary="Planned the herb garden.", title="Herbs")

    assert (session.summary, session.title, session.mentions) == ("Planned the herb garden.", "Herbs", [])
    assert [each.kind for each in memory.recall("herb garden").memories] == ["session"]
    assert memory.short_term.search_messages("herb garden") == []
    assert (
        memory.recall("Where does Orla work?").answers,
        memory.recall("Where does Orla work?").support,
    ) == (["Fenn"], [])


def test_forgetting_someone_reaches_both_kinds_of_summary_and_keeps_the_sessions(episodes, on_disk):
    episodes.short_term.update_session(
        "okrs", summary="Drafted objectives for Devon Park.", title="For Devon Park"
    )

    episodes.forget("Devon Park")

    sessions = episodes.short_term.list_sessions()
    assert len(sessions) == 5
    assert "Devon" not in repr(sessions)
    assert not on_disk("Devon")


def test_deleting_a_message_or_a_session_takes_what_only_it_taught(memory):
    home = memory.short_term.add_message("a", "user", "I live in Porto.")
    memory.short_term.add_message("b", "user", "I work at Fenn.")
    trace = memory.reasoning.record_trace("b", "Book a desk")

    assert [memory.short_term.delete_message(id) for id in (home.id, home.id, trace.id)] == [
        True,
        False,
        False,
    ]
    memory.short_term.clear_session("b")

    assert memory.stats().facts == 0
    assert memory.reasoning.list_traces() == []
    assert memory.short_term.get_session("b") is None


def test_an_update_that_names_an_unknown_entity_changes_nothing(memory):
    with pytest.raises(NotFoundError, match="Nobody"):
        memory.short_term.update_session("s", summary="A call.", mentions="Nobody")
    with pytest.raises(InputError, match="offset"):
        memory.short_term.list_sessions(offset=-1)

    assert memory.short_term.list_sessions() == []
