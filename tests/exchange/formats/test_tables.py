import csv

import pytest

from hitherto import InputError, Memory

CLEAN = """subject,relation,object,valid_from,confidence,team
Zoë,lives_in,Graz,2024-03-02,0.9,blue
Zoë,lives_in,Malmö,2021-01-25,1,
"""


def learned(memory):
    facts = {each.fact.id: each.fact for each in memory.history().events}.values()
    return sorted(
        (str(each), str(each.valid_from.date()), each.confidence, each.properties) for each in facts
    )


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("0.9", "0,9"),
        "Where people live,,\n\n" + CLEAN.replace("\n", "\n,,,\n"),
        CLEAN.replace("subject,relation,object,valid_from", "Source, Predicate ,Target,Valid From"),
        CLEAN.replace("2024-03-02", "02/03/2024").replace("2021-01-25", "25/01/2021"),
        CLEAN.replace("2024-03-02", "3/2/24").replace("2021-01-25", "1/25/21").replace("0.9", "90%"),
        CLEAN.replace("2024-03-02", '"March 2, 2024"').replace("2021-01-25", "25-Jan-2021"),
    ],
    ids=["clean", "utf-16", "semicolons", "title", "headings", "day first", "month first", "words"],
)
def test_a_table_is_the_same_however_it_was_saved(memory, saved, content):
    result = memory.import_(saved("facts.csv", content))

    assert (result.entities, result.facts, result.skipped) == (3, 2, [])
    assert learned(memory) == [
        ("Zoë --LIVES_IN--> Graz", "2024-03-02", 0.9, {"team": "blue"}),
        ("Zoë --LIVES_IN--> Malmö", "2021-01-25", 1, {}),
    ]
    assert memory.import_(saved("clean.csv", CLEAN)).known == 2


def test_a_date_that_could_be_read_in_two_ways_is_not_guessed(memory, saved):
    path = saved("facts.csv", "subject,relation,object,since\nZoë,lives_in,Graz,02/03/2024")

    with pytest.raises(InputError, match=r"line 2.*'02/03/2024' may have the day or the month first"):
        memory.import_(path)
    memory.import_(path, dates="mdy")

    assert learned(memory)[0][1] == "2024-02-03"


def test_each_bad_row_is_named_and_the_rest_come_in(memory, saved):
    rows = [
        "A,likes,,,",
        "A,likes,B,soon,",
        "A,likes,B,,7",
        "A,likes,B,,,,more",
        "A,likes,C",
        'A,likes,"D',
        "A,b,c",
    ]
    path = saved("facts.csv", "\n".join(["subject,relation,object,at,confidence", *rows]))

    result = memory.import_(path)

    causes = {"2": "no object", "3": "'soon'", "4": "0 to 1", "5": "more cells", "7 to 8": "left open"}
    named = {each.where.split(" ", 2)[2]: each.why for each in result.skipped}
    assert named.keys() == causes.keys()
    assert all(causes[line] in why for line, why in named.items())
    assert result.facts == 1


def test_a_table_without_a_header_is_refused(memory, saved):
    with pytest.raises(InputError, match="subject, relation and object"):
        memory.import_(saved("facts.csv", "Zoë,lives_in,Graz"))


def test_of_undated_rows_the_last_holds(memory, saved):
    rows = "".join(f"Zoë,lives_in,{city}\n" for city in ("Porto", "Porto", "Graz", "Porto"))

    result = memory.import_(saved("facts.csv", f"subject,relation,object\n{rows}"))

    assert (result.memories, result.known) == (3, 1)
    assert memory.recall("Where does Zoë live?").answers == ["Porto"]


def test_no_exported_cell_is_a_formula_and_each_comes_back_as_it_was(memory, tell, tmp_path):
    names = ["=SUM(A1:A2)", "+cmd", "-a", "@home", "'=quoted", 'a;"b",c']
    tell("=1+1 is a sum.", *[("=Orla", "likes", name) for name in names], ("=Orla", "balance", -5))

    path = tmp_path / "facts.csv"

    assert memory.export(path).records == 7

    with path.open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == ["-5"]
    with Memory(":memory:") as other:
        assert other.import_(path).edges == 6
        assert learned(other) == learned(memory)


def test_a_memorys_own_table_adds_nothing_and_brings_nothing_back(memory, tell, tmp_path, on_disk):
    tell(
        "Orla lives in Cork. Finn lives in Graz.", ("Orla", "lives_in", "Cork"), ("Finn", "lives_in", "Graz")
    )
    memory.export(path := tmp_path / "facts.csv")
    memory.forget("Orla")

    result = memory.import_(path)

    assert (result.memories, result.known, result.forgotten) == (0, 1, 1)
    assert not on_disk("Orla")


@pytest.mark.parametrize("strict", [True, False])
def test_a_row_that_breaks_the_ontology_is_named(db, saved, strict):
    path = saved("facts.csv", "subject,relation,object\nOrla,pilots,Heron\nOrla,paints,Heron")

    with Memory(db, ontology={"relations": ["PILOTS"], "strict": strict}) as memory:
        result = memory.import_(path)

    [told] = [f"{each.where}: {each.why}" for each in result.skipped] or [result.note]
    assert "facts.csv, line 3" in told
    assert "Orla --PAINTS--> Heron" in told
    assert (result.facts, len(result.skipped)) == (2 - strict, strict)
