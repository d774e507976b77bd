"""What each construction asserts. A fact is written "subject RELATION object", with "not" for a denial."""

import pytest

import hitherto


@pytest.fixture
def learned():
    def learned(text, **arguments):
        with hitherto.Memory(":memory:") as memory:
            facts = memory.remember(text, at="2026-06-15", **arguments).learned
        return {f"{each.src} {'not ' if each.negated else ''}{each.rel} {each.dst}" for each in facts}

    return learned


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("I live in Porto and work at Fenn.", {"user LIVES_IN Porto", "user WORKS_AT Fenn"}),
        ("The user prefers tabs.", {"user PREFERS tabs"}),
        ("Dana reports to Evan.", {"Dana MANAGED_BY Evan"}),
        ("Evan manages Dana.", {"Dana MANAGED_BY Evan"}),
        ("Dana is managed by Evan.", {"Dana MANAGED_BY Evan"}),
        ("Evan is Dana's boss.", {"Dana MANAGED_BY Evan"}),
        ("Globex was acquired by Initech.", {"Initech ACQUIRED Globex"}),
        ("The rota is looked after by Miriam.", {"Miriam LOOKS_AFTER rota"}),
        ("My sister Maya lives in Leeds.", {"user HAS_SISTER Maya", "Maya LIVES_IN Leeds"}),
        ("I have a dog named Biscuit.", {"user HAS_DOG Biscuit"}),
        ("Omar, who leads the Search team, lives in Cork.", {"Omar LEADS Search team", "Omar LIVES_IN Cork"}),
        ("Esme, who doesn't eat pork, works at Fenn.", {"Esme not EATS pork", "Esme WORKS_AT Fenn"}),
        (
            "Atlas uses Kafka, Redis and Postgres.",
            {f"Atlas USES {each}" for each in ("Kafka", "Redis", "Postgres")},
        ),
        (
            "Ida rows for Leander, and so does Pernille.",
            {"Ida ROWS_FOR Leander", "Pernille ROWS_FOR Leander"},
        ),
        ("Lena works at Siemens. She lives in Berlin.", {"Lena WORKS_AT Siemens", "Lena LIVES_IN Berlin"}),
        ("The checkout service does not use Redis.", {"checkout service not USES Redis"}),
        ("priya lives in lisbon", {"priya LIVES_IN lisbon"}),
        ("deploy.sh depends on config/prod.yaml.", {"deploy.sh DEPENDS_ON config/prod.yaml"}),
        ("Rohan is an optician.", {"Rohan WORKS_AS optician"}),
        ("I'm vegetarian.", {"user IS_A vegetarian"}),
        ("Dad doesn't drive.", {"Dad not DRIVES true"}),
        ("Suppliers: Tallgrass and Mikado.", {"user HAS_SUPPLIER Tallgrass", "user HAS_SUPPLIER Mikado"}),
        (
            "Our vet is Carys Pugh, she lives in Lampeter.",
            {"user HAS_VET Carys Pugh", "Carys Pugh LIVES_IN Lampeter"},
        ),
        ('I am reading "The Long Earth".', {"user READS The Long Earth"}),
        ("Keep in mind that Kuba is allergic to kiwi.", {"Kuba ALLERGIC_TO kiwi"}),
        ("I moved to Graz, where should I eat?", {"user LIVES_IN Graz"}),
    ],
)
def test_a_statement_gives_just_its_facts(learned, text, facts):
    assert learned(text) == facts


@pytest.mark.parametrize(
    "text",
    [
        "Does Dana report to Evan?",
        "who manages dana",
        "I wish I lived in Paris.",
        "I'd love to work at Fenn.",
        "If Dana moves to Oslo, she will join Statkraft.",
        "Suppose Tom works at Globex.",
        "Maybe Priya lives in Lisbon.",
        "I might buy a Volvo.",
        "I'll call Ida.",
        "Book a table at Dishoom.",
        "Write a limerick where Nigel marries a walrus.",
        "Thanks, that's a good idea!",
        "It makes a lot of sense.",
        "Ich wohne in Berlin und arbeite bei Siemens.",
        "```\nDana reports to Evan.\n```",
    ],
)
def test_questions_wishes_orders_and_chatter_assert_nothing(learned, text):
    assert learned(text) == set()


def test_i_is_the_speaker(learned):
    assert learned("I work at Fenn.", speaker="Orla") == {"Orla WORKS_AT Fenn"}


def test_chat_keeps_its_news_and_drops_its_feelings(learned):
    text = (
        "Wow, thanks! I really appreciate your kindness. I joined a rowing club last week! It gives me hope."
    )

    assert learned(text, speaker="Orla") == {"Orla MEMBER_OF rowing club"}


def test_an_assistant_teaches_nothing_unless_asked_to(learned):
    assert learned("Dana reports to Evan.", role="assistant") == set()
    assert learned("Dana reports to Evan.", role="assistant", learn=True) == {"Dana MANAGED_BY Evan"}


@pytest.mark.parametrize(
    "text",
    ["I @ Berlin.", "I * Berlin.", "We → the boiler yesterday.", "I + Anna in Berlin.", "I _ Berlin."],
)
def test_a_sign_is_no_verb(learned, text):
    assert learned(text) == set()
