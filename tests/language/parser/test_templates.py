import pytest

from hitherto import Memory


def learned(text: str) -> list[str]:
    with Memory(":memory:") as memory:
        return [str(fact) for fact in memory.remember(text).learned]


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("Ada Okafor was born in the city of Los Alamos.", "Ada Okafor --BORN_IN--> Los Alamos"),
        ("I was born in the town of Ludlow.", "user --BORN_IN--> Ludlow"),
        ("Kuba Nowak plays the position of left back.", "Kuba Nowak --PLAYS--> left back"),
        (
            "The headquarters of Bank of Fenn is located in the city of Graz.",
            "Bank of Fenn --LOCATED_IN--> Graz",
        ),
        ("The kind of music that Ada Okafor plays is free jazz.", "Ada Okafor --PLAYS--> free jazz"),
        (
            "The school where Ada Okafor was educated is College of Fenn.",
            "Ada Okafor --STUDIED_AT--> College of Fenn",
        ),
        (
            "The editor of The Call of the Marsh is Ida K. de Wit.",
            "Call of the Marsh --HAS_EDITOR--> Ida K. de Wit",
        ),
        ("Salt on the Wind was recorded by Ada Okafor.", "Ada Okafor --RECORDED--> Salt on the Wind"),
        ("Ada Okafor is a citizen of Republic of Fenn.", "Ada Okafor --CITIZEN_OF--> Republic of Fenn"),
    ],
)
def test_a_sentence_of_record_keeps_its_names_whole(text, fact):
    assert learned(text) == [fact]


def test_a_place_after_the_last_name_is_not_part_of_it():
    assert "Dana --WORKS_AT--> Acme" in learned("Dana is employed by Acme in Berlin.")
