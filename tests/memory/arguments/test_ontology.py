import json
import re
from pathlib import Path

import pytest

from hitherto import InputError, Memory
from hitherto.cli.app import main

PAGE = (Path(__file__).parents[3] / "docs" / "ontologies.md").read_text(encoding="utf-8")
CLINIC = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[0]
DOMAIN = """
inherits: _base
domain: {id: harbour, name: Harbour}
entity_types:
  - label: Vessel
    pole_type: OBJECT
    color: "#06b6d4"
    properties:
      - {name: hull, type: string, enum: [steel, glass_fibre]}
  - {label: Berth, pole_type: LOCATION}
relationships:
  - {type: MOORED_AT, source: Vessel, target: Berth}
  - {type: INSPECTED, source: Person, target: Vessel}
  - {type: INSPECTED, source: Person, target: Berth}
  - {type: WORKS_FOR, source: Person, target: Organization}
"""


@pytest.fixture
def saved(tmp_path):
    def saved(text: str, name: str = "ontology.yaml", encoding: str = "utf-8") -> Path:
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return saved


@pytest.fixture
def clinic(db, saved):
    with Memory(db, ontology=saved(CLINIC)) as memory:
        yield memory


def learned(result) -> list[str]:
    return [str(fact) for fact in result.learned]


def test_the_example_in_the_manual_runs(saved, monkeypatch):
    monkeypatch.chdir(saved(CLINIC, "clinic.yaml").parent)

    exec(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[0], {})


@pytest.mark.parametrize(
    "said",
    [
        {"text": "Omar Haddad is treated by Lena Voss."},
        {"text": "Lena Voss treats Omar Haddad."},
        {"text": "Omar Haddad's doctor is Lena Voss."},
        {"facts": [("Omar Haddad", "is under the care of", "Lena Voss")]},
        {"facts": [("Lena Voss", "looks_after", "Omar Haddad")]},
    ],
)
def test_every_phrasing_makes_the_same_fact(clinic, said):
    assert learned(clinic.remember(**said)) == ["Omar Haddad --TREATED_BY--> Lena Voss"]


def test_a_one_valued_relation_replaces_and_another_adds(clinic):
    clinic.remember(facts=[("Omar", "treated_by", "Ines"), ("Omar", "takes", "Metformin")], at="2026-01-05")
    clinic.remember(facts=[("Omar", "treated_by", "Lena"), ("Omar", "takes", "Ramipril")], at="2026-03-01")

    assert clinic.recall("Who treats Omar?").answers == ["Lena"]
    assert clinic.recall("Who treats Omar?", as_of="2026-02-01").answers == ["Ines"]
    assert clinic.recall("What does Omar take?").answers == ["Metformin", "Ramipril"]


def test_the_store_remembers_the_ontology_for_its_user_alone(clinic, db):
    fact = [("Lena", "looks after", "Omar")]
    with Memory(db) as again, Memory(db, user="other") as other:
        assert learned(again.remember(facts=fact)) == ["Omar --TREATED_BY--> Lena"]
        assert learned(other.remember(facts=fact)) == ["Lena --LOOKS_AFTER--> Omar"]


def test_an_open_memory_follows_when_the_ontology_is_removed(clinic, db):
    Memory(db, ontology={}).close()

    assert learned(clinic.remember(facts=[("Lena", "looks after", "Omar")])) == ["Lena --LOOKS_AFTER--> Omar"]


def test_a_memory_that_was_given_an_ontology_keeps_it_after_forgetting_everything(clinic):
    clinic.forget(everything=True)

    assert learned(clinic.remember(facts=[("Lena", "looks after", "Omar")])) == ["Omar --TREATED_BY--> Lena"]


def test_a_violation_is_learned_with_a_warning(clinic):
    assert clinic.remember(facts=[("Omar", "treated_by", "Lena"), ("Omar", "lives_in", "Graz")]).note == ""

    result = clinic.remember(facts=[("Lena", "takes", "Metformin"), ("Omar", "juggles", "Clubs")])

    assert len(result.learned) == 2
    assert "Lena is of type Doctor, not Patient" in result.note
    assert "Omar --JUGGLES--> Clubs, as there is no such relation" in result.note


def test_strict_mode_refuses_the_fact_and_keeps_the_rest(db, saved):
    with Memory(db, ontology={"inherits": saved(CLINIC), "strict": True}) as memory:
        result = memory.remember("Lena Voss treats Omar Haddad. Lena Voss takes Metformin.")

        assert learned(result) == ["Omar Haddad --TREATED_BY--> Lena Voss"]
        assert result.note.startswith("Refused by the ontology: Lena Voss --TAKES--> Metformin")
        assert memory.entities("Metformin").count == 0
        assert memory.recall("Metformin", method="keyword").memories[0].id == result.id


def test_with_latest_wins_a_sentence_replaces_the_value_of_what_it_names_first(db):
    with Memory(db, ontology={"latest_wins": True, "relations": {"sells": {"one": "neither"}}}) as memory:
        memory.remember("Globex was founded by Ada Okafor.")
        memory.remember("Initech was founded by Ada Okafor.")
        retired = memory.remember("Globex was founded by Tom Reyes.").retired
        memory.remember(facts=[("Globex", "sells", "rope")])

        assert [str(fact) for fact in retired] == ["Ada Okafor --FOUNDED--> Globex"]
        assert not memory.remember(facts=[("Globex", "sells", "tar")]).retired


def test_a_domain_file_loads_as_it_is(db, saved):
    with Memory(db, ontology=saved(DOMAIN)) as memory:
        fitting = [
            ("Petrel", "moored at", "Pier 4"),
            ("Petrel", "hull", "glass fibre"),
            ("Ada", "inspected", "Pier 4"),
        ]

        assert memory.remember(facts=fitting).note == ""
        assert "not one of steel, glass_fibre" in memory.remember(facts=[("Petrel", "hull", "oak")]).note
        assert "of type Berth, not Vessel" in memory.remember(facts=[("Pier 4", "moored_at", "Pier 5")]).note


def test_a_built_in_relation_under_the_users_name_is_still_said_and_replaced_as_before(db, saved):
    with Memory(db, ontology=saved(DOMAIN)) as memory:
        memory.remember("Ada Okafor works for Globex.", at="2026-01-05")
        memory.remember("Ada Okafor works at Initech.", at="2026-03-01")

        assert memory.recall("Who employs Ada Okafor?").path == ["Ada Okafor --WORKS_FOR--> Initech"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(saved, encoding):
    with Memory(":memory:", ontology=saved(CLINIC.replace("\n", "\r\n"), encoding=encoding)) as memory:
        assert learned(memory.remember(facts=[("Lena", "looks after", "Omar")])) == [
            "Omar --TREATED_BY--> Lena"
        ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("just words", "must be a mapping"),
        ("relations:\n  A: {says: [x}", "not valid YAML at line 2"),
        ("relations:\n  A:\n  A:", "'A' is given twice"),
        ("relation: {}", "'relation' is not one of"),
        ("relations: {A: {sez: x}}", "In relations.A, 'sez'"),
        ("relations: {A: {one: true}}", "relations.A.one"),
        ("relations: {A: {says: [3]}}", "relations.A.says"),
        ("relations: {A: {object: Flim}}", "names the type Flim"),
        ("types: {A: {is: B}, B: {is: A}}", "a kind of itself"),
        ("inherits: ontology", "inherits from itself"),
        ("inherits: missing.yaml", "'missing.yaml' can't be read"),
        ("strict: !!python/object/apply:os.getcwd []", "not valid YAML"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_before_a_store_is_made(saved, tmp_path, text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        Memory(tmp_path / "new.db", ontology=saved(text))

    assert not (tmp_path / "new.db").exists()


def test_a_command_takes_the_ontology_and_the_next_needs_none(saved, capsys):
    main(["remember", "--facts", '[["Omar", "treated_by", "Lena"]]', "--ontology", str(saved(CLINIC))])
    capsys.readouterr()

    main(["recall", "Who treats Omar?", "--json"])

    assert json.loads(capsys.readouterr().out)["answers"] == ["Lena"]
