import pytest

from hitherto import Memory

BOOKS = [
    ("Salt Marsh", "written_by", "Ada Okafor"),
    ("Salt Marsh", "illustrated_by", "Tom Reyes"),
    ("Salt Marsh", "has_genre", "Mystery"),
    ("Salt Marsh", "release_year", "1998"),
    ("Low Tide", "written_by", "Ada Okafor"),
    ("Low Tide", "written_by", "Ida Lund"),
    ("Low Tide", "illustrated_by", "Pia Berg"),
    ("Low Tide", "has_genre", "Romance"),
    ("Low Tide", "release_year", "2004"),
    ("Far Shore", "illustrated_by", "Tom Reyes"),
    ("Far Shore", "has_genre", "Satire"),
]
OFFICE = [
    ("Dana", "reports_to", "Evan"),
    ("Evan", "reports_to", "Farah"),
    ("Dana", "mentors", "Gil"),
    ("Gil", "reports_to", "Hana"),
]


def answers(facts, question: str) -> list[str]:
    with Memory(":memory:") as memory:
        memory.remember(facts=facts)
        return sorted(memory.recall(question, method="graph").answers)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("which books have the same illustrator as Salt Marsh", ["Far Shore"]),
        ("who co-wrote books with Ada Okafor", ["Ida Lund"]),
        ("the books written by Ida Lund were illustrated by who", ["Pia Berg"]),
        ("what genres are the books that share writers with Salt Marsh in", ["Romance"]),
        ("when were the books whose writers also wrote Salt Marsh released", ["2004"]),
        ("who illustrated books for the writer of Salt Marsh", ["Pia Berg"]),
    ],
)
def test_given_facts_answer_questions_of_several_steps_with_no_ontology(question, expected):
    assert answers(BOOKS, question) == expected


@pytest.mark.parametrize(
    "question",
    [
        "which books have the same publisher as Salt Marsh",
        "which books do not have the same illustrator as Salt Marsh",
        "which banned books have the same illustrator as Salt Marsh",
        "who translated the books that share writers with Salt Marsh",
        "which books were written by Salt Marsh",
    ],
)
def test_a_word_that_no_fact_accounts_for_leaves_the_answer_unknown(question):
    assert answers(BOOKS, question) == []


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("can you name the manager of the manager of Dana", ["Farah"]),
        ("can you name the manager of the manager of Evan", []),
        ("the manager of Dana mentors who", []),
        ("the people mentored by Dana report to who", ["Hana"]),
    ],
)
def test_steps_are_taken_in_the_order_and_direction_that_the_words_give(question, expected):
    assert answers(OFFICE, question) == expected


@pytest.fixture
def latest_wins(db):
    with Memory(db, ontology={"latest_wins": True}) as memory:
        yield memory


def test_a_walk_keeps_to_the_facts_of_its_time_and_shows_them(latest_wins):
    memory = latest_wins
    memory.remember("Kuba Nowak is associated with the sport of sepak takraw.", at="2020-01-01")
    memory.remember("sepak takraw was created in the country of Malaysia.", at="2020-01-01")
    memory.remember("The capital of Malaysia is Kuala Lumpur.", at="2020-01-01")
    memory.remember("The capital of Malaysia is Putrajaya.", at="2024-01-01")
    question = "What is the capital city of the country where the sport of Kuba Nowak originated?"

    assert memory.recall(question, as_of="2022-01-01").answers == ["Kuala Lumpur"]
    assert memory.recall(question).path == [
        "Kuba Nowak --ASSOCIATED_WITH--> sepak takraw",
        "sepak takraw --CREATED_IN--> Malaysia",
        "Malaysia --HAS_CAPITAL--> Putrajaya",
    ]
