import pytest

import hitherto

STORY = """
I work at Fenn Robotics. My manager is Dana Park.
Dana reports to Evan. Tom is managed by Dana.
Evan lives in Bergen. Bergen is in Norway.
The Search team owns Atlas and Compass. Priya leads the Search team.
Atlas uses Redis. The checkout service does not use Redis.
Fenn Robotics is based in Leeds.
My sister Maya is married to Rohan. Rohan is a pharmacist.
Biscuit, our beagle, is allergic to chicken. We have a cat called Pierogi.
Leon Marsh installed the boiler.
Catering is by Swad Sagar.
We buy our flour from Shipton Mill.
Priya works on Lantern.
"""


@pytest.fixture(scope="module")
def story():
    with hitherto.Memory(":memory:") as memory:
        for day, line in enumerate(STORY.strip().splitlines(), 1):
            memory.remember(line, at=f"2026-01-{day:02}")
        yield memory


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("Who does Dana report to?", ["Evan"]),
        ("Who reports to Evan?", ["Dana Park"]),
        ("who's tom's boss", ["Dana Park"]),
        ("Where does my manager's manager live?", ["Bergen"]),
        ("Which country does Evan live in?", ["Norway"]),
        ("Who leads the team that owns Atlas?", ["Priya"]),
        ("In which city is my employer?", ["Leeds"]),
        ("What does my sister's husband do for a living?", ["pharmacist"]),
        ("What does the Search team own?", ["Atlas", "Compass"]),
        ("Which services use Redis?", ["Atlas"]),
        ("How many pets do we have?", ["2"]),
        ("Which project does Priya work on?", ["Lantern"]),
        ("Does Tom report to Dana?", ["yes"]),
        ("Does Tom report to Evan?", ["no"]),
        ("Does the checkout service use Redis?", ["no"]),
        ("Who fitted the boiler?", ["Leon Marsh"]),
        ("Who is our caterer?", ["Swad Sagar"]),
        ("Who supplies our flour?", ["Shipton Mill"]),
    ],
)
def test_a_question_is_answered_from_the_graph(story, question, answers):
    recalled = story.recall(question)

    assert (sorted(recalled.answers), recalled.method) == (answers, "graph")


@pytest.mark.parametrize(
    "question",
    [
        "Who does Evan report to?",
        "Who reports to Tom?",
        "Where does Dana live?",
        "Who does Atlas own?",
        "Does Compass use Redis?",
        "Who is my dentist?",
        "Who does Shipton Mill buy from?",
        "Who sold us the boiler?",
        "Where does Zebedee work?",
        "How many children does Maya have?",
        "What is the capital of Peru?",
    ],
)
def test_what_cannot_be_proved_is_unknown(story, question):
    recalled = story.recall(question)

    assert (recalled.answers, recalled.answer, recalled.path) == ([], None, [])


def test_direction_is_followed(story):
    assert sorted(story.recall("Who reports to Dana?").answers) == ["Tom", "user"]


def test_a_chain_comes_with_its_path_and_sentences(story):
    recalled = story.recall("Who leads the team that owns Atlas?")

    assert recalled.path == ["Search team --OWNS--> Atlas", "Priya --LEADS--> Search team"]
    assert recalled.support == ["The Search team owns Atlas and Compass.", "Priya leads the Search team."]


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("What do you know about me?", "user works at Fenn Robotics"),
        ("Who is Rohan?", "Rohan works as pharmacist"),
    ],
)
def test_a_profile_lists_what_holds_of_someone(story, question, line):
    assert line in story.recall(question).answers


def test_news_that_was_not_understood_withholds_the_old_path(memory):
    memory.remember("Our accountant is Priya Nair.", at="2026-01-05")
    later = memory.remember(
        "Accountant situation changed, it is someone at the new place now.", at="2026-03-05"
    )

    assert memory.recall("Who is our accountant?", method="graph").answers == []
    assert later.id in [each.id for each in memory.recall("Who is our accountant?").memories]
    assert memory.recall("Who is our accountant?", as_of="2026-02-01").answers == ["Priya Nair"]


@pytest.mark.parametrize(
    "question", ["?", "who", "Who who who?", "Is?", "of which", "how many", "what's 's", "Who " * 200]
)
def test_a_broken_question_is_unknown(story, question):
    assert story.recall(question).answers == []


def test_what_was_picked_out_of_chat_answers_only_if_it_has_every_word(memory):
    memory.remember("Wow, thanks! I played a board game called Catan last week! So much fun.", speaker="Nate")
    memory.remember("Haha, yeah! I played Valorant yesterday! You should try it.", speaker="Nate")

    assert memory.recall("Which board game did Nate play last week?").answers == ["Catan"]
    assert memory.recall("Which instrument did Nate play?", method="graph").answers == []
    assert memory.recall("How many games did Nate play?", method="graph").answers == []
    assert memory.recall("Why did Nate play Valorant?").answers == []
