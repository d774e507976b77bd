"""Notes told in one set of words, and asked about in another."""

import pytest


@pytest.fixture
def asked(memory):
    def asked(notes, question):
        for day, note in enumerate(notes.split(" | "), 1):
            memory.remember(note, at=f"2026-01-{day:02}")
        return sorted(memory.recall(question).answers)

    return asked


@pytest.mark.parametrize(
    ("notes", "question", "answers"),
    [
        ("Ida is married to Per Holm.", "Is Ida married to Per Holm?", ["yes"]),
        ("Renata is fluent in Polish.", "What languages is Renata fluent in?", ["Polish"]),
        ("Jasper is scared of thunder.", "What's Jasper scared of?", ["thunder"]),
        ("Night Ferry is an oatmeal stout.", "What style of beer is Night Ferry?", ["oatmeal stout"]),
        ("The Old Tannery seats 420.", "How many seats does the Old Tannery have?", ["420"]),
        ("Suki is a staff nurse.", "Is Suki a nurse?", ["yes"]),
        ("Our robot is nicknamed Mabel.", "What do we call the robot?", ["Mabel"]),
        ("Alan Birtley does my gas safety checks.", "Who does my gas safety checks?", ["Alan Birtley"]),
        ("I'm reading Saltwater, a novel by Ada Lind.", "Who wrote Saltwater?", ["Ada Lind"]),
        ("Fenn Freight has its yard in Halifax.", "Where is Fenn Freight's yard?", ["Halifax"]),
        ("Cormac resigned to join Halcyon Labs.", "Where does Cormac work?", ["Halcyon Labs"]),
        ("Anselm doesn't drive, so Pilar took the van.", "Does Anselm drive?", ["no"]),
        (
            "The Orrin Trust, whose director is Ada Mbeki, wants a report.",
            "Who directs the Orrin Trust?",
            ["Ada Mbeki"],
        ),
        (
            "Hops come from Vireo Farm. | Vireo Farm is in Yakima.",
            "Where is the farm that supplies our hops?",
            ["Yakima"],
        ),
        (
            "My assistant is Bex Tolliver. | My assistant is now Suki Rahardjo.",
            "Who was my assistant before Suki took over?",
            ["Bex Tolliver"],
        ),
        (
            "Li Wen owns Sieve. | Li Wen passed ownership of Sieve to Mateus Figueira.",
            "Who owns Sieve?",
            ["Mateus Figueira"],
        ),
    ],
)
def test_a_question_in_other_words_is_answered(asked, notes, question, answers):
    assert asked(notes, question) == answers


@pytest.mark.parametrize("question", ["Who tutors Agatha?", "Who is Agatha's tutor?", "Who is Ida's coach?"])
def test_a_verb_that_looks_like_a_plural_role_keeps_its_direction(asked, question):
    assert asked("Agatha tutors Rowan. Ida coaches Per.", question) == []


def test_a_correction_in_other_words_retracts_the_fact_that_it_means(memory):
    memory.remember("Morwenna specialises in oncology.")
    memory.remember("I got Morwenna's specialty wrong. It's cardiology, not oncology.")

    assert [each.dst for each in memory.neighbors("Morwenna").outgoing if not each.negated] == ["cardiology"]


def test_a_denial_leaves_other_ties_between_the_same_two(memory):
    memory.remember("Dana is married to Tom.")
    memory.remember("Actually Dana reports to Evan, not Tom.")

    assert [each.dst for each in memory.neighbors("Dana").outgoing if "MANAGED" not in each.rel] == ["Tom"]


def test_a_name_that_ends_in_s_is_not_taken_for_anothers_possessive(asked):
    notes = "Jonas Ekberg lives in Lund. | Jona Ekberg lives in Graz. | Jonas moved to Oslo."

    assert asked(notes, "Where does Jona Ekberg live?") == ["Graz"]


def test_stepping_down_ends_that_post_alone(asked, memory):
    notes = "Jonas Ekberg moderates the forum. | Jonas works at Fenn. | Jonas stepped down as moderator."

    assert asked(notes, "Who moderates the forum?") == []
    assert memory.recall("Where does Jonas work?").answers == ["Fenn"]


def test_news_of_something_else_gives_nobody_another_father(asked):
    notes = "My dad is Winston. | Dad lives in Whitstable, in the bungalow he bought when he retired."

    assert asked(notes, "Who is my father?") == ["Winston"]


def test_one_named_event_does_not_answer_for_another(asked):
    notes = "The Castellanos wedding will be held at Wexcombe Hall."

    assert asked(notes, "Which venue is the Lindgren wedding at?") == []
