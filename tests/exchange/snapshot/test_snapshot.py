import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from hitherto import InputError, Memory

GRAPH = {"domain": "d", "entities": {"Boat": [{"name": "Heron", "crew": 6}]}, "relationships": []}
TABLE = "subject,relation,object\nIda,works_at,Quarry\n"


def said(memory, text, *facts, **arguments):
    return memory.remember(text, facts=facts, learn=False, **arguments)


@pytest.fixture
def life(tmp_path, saved):
    """A memory in SQLite with something of every kind in it."""
    with Memory(tmp_path / "life.db", user="alex", ontology={"types": ["Boat"]}) as memory:
        said(memory, "I live in Porto.", ("I", "lives_in", "Porto"), at="2024-01-01", session="s", key="k")
        moved = said(memory, "I moved to Graz.\u2028Łódź next?", ("I", "lives_in", "Graz"), at="2025-01-01")
        said(memory, "Orla works at Fenn.", ("Orla", "works_at", "Fenn"), metadata={"a": [1.5, None]})
        said(memory, "Fenn Labs uses Zig.", ("Fenn Labs", "uses", "Zig"), speaker="Finn")
        memory.merge("Fenn Labs", "Fenn")
        memory.remember("From now on, always answer in French.")
        memory.feedback(moved.id, 0.75)
        memory.long_term.add_preference("food", "No olives")
        trace = memory.reasoning.start_trace("s", "Find a flat")
        step = memory.reasoning.add_step(trace.id, thought="Look in Graz", facts=[moved.learned[0].id])
        memory.reasoning.record_tool_call(step.id, "search", {"city": "Graz"}, result=[1])
        memory.reasoning.complete_trace(trace.id, outcome="Found one", success=True)
        memory.import_(saved("graph.json", GRAPH))
        memory.forget(id=said(memory, "The code is 4711.", key="code").id)
        yield memory


@pytest.fixture
def exported(tmp_path):
    def exported(memory, name="memory"):
        memory.export(path := tmp_path / f"{name}.jsonl")
        return path

    return exported


def everything(memory):
    traces = [memory.reasoning.get_trace_with_steps(each.id) for each in memory.reasoning.list_traces()]
    recalled = [memory.recall(query) for query in ("Where do I live?", "What does Fenn use?", "flat")]
    return memory.history(), memory.entities(), memory.stats(), memory.context("home"), traces, recalled


def test_a_memory_moves_whole_and_back(life, memory, exported):
    first = exported(life, "first")

    result = memory.import_(first)

    assert (result.memories, result.traces, result.skipped) == (5, 1, [])
    assert everything(memory) == everything(life)
    assert exported(memory, "second").read_bytes() == first.read_bytes()
    with Memory(":memory:") as third:
        third.import_(exported(memory))
        assert everything(third) == everything(life)


@pytest.mark.sqlite_only
def test_every_row_of_every_table_arrives(life, memory, db, tmp_path, exported):
    def tables(path):
        with closing(sqlite3.connect(path)) as connection:
            names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            found = {name: connection.execute(f"SELECT * FROM {name}") for (name,) in names}
            return {
                name: sorted(
                    repr(
                        [
                            v
                            for v, c in zip(row, rows.description, strict=True)
                            if c[0] not in ("user_id", "seq")
                        ]
                    )
                    for row in rows
                )
                for name, rows in found.items()
                if name not in ("users", "revisions")
            }

    memory.import_(exported(life))

    assert tables(db) == tables(tmp_path / "life.db")


def test_a_moved_memory_knows_what_it_believed_when_and_goes_on(life, memory, exported):
    before = datetime.now(UTC)
    said(life, "I moved to Oslo.", ("I", "lives_in", "Oslo"))
    memory.import_(exported(life))

    said(memory, "I moved to Cork.", ("I", "lives_in", "Cork"))
    memory.unmerge("Fenn Labs")

    assert memory.recall("Where do I live?", known_at=before).answers == ["Graz"]
    assert memory.recall("Where do I live?").answers == ["Cork"]
    assert memory.recall("What does Fenn use?").answers == []
    assert not said(memory, "The code is 4711.", key="code").stored_raw


def test_a_memory_of_many_pages_loses_no_row_between_them(life, memory, exported, monkeypatch):
    memory.import_(path := exported(life))
    monkeypatch.setattr("hitherto.store.tables.snapshot._PAGE", 2)

    assert exported(memory, "paged").read_bytes() == path.read_bytes()


def test_a_repeat_changes_nothing(life, memory, exported):
    memory.import_(path := exported(life))

    result = memory.import_(path)

    assert (result.memories, result.entities, result.facts, result.skipped) == (0, 0, 0, [])
    assert exported(memory, "again").read_bytes() == path.read_bytes()


@pytest.mark.parametrize("forgetting", [{"subject": "Orla"}, {"everything": True}])
def test_an_older_export_brings_back_nothing_that_was_forgotten_even_after_a_move(
    life, memory, exported, on_disk, forgetting
):
    older = exported(life, "older")
    life.forget(**forgetting)
    memory.import_(exported(life))
    before = memory.stats()

    assert memory.import_(older).forgotten > 0
    assert memory.stats() == before
    assert not on_disk("Orla")


def test_a_later_export_brings_a_copy_up_to_date_and_an_earlier_one_does_not_undo_it(life, memory, exported):
    memory.import_(older := exported(life, "older"))
    said(life, "I moved to Oslo.", ("I", "lives_in", "Oslo"), session="s")
    life.remember("My name is Alex.")
    life.unmerge("Fenn Labs")

    assert memory.import_(exported(life)).memories == 2
    memory.import_(older)

    assert everything(memory) == everything(life)


def test_two_memories_join_with_one_user_one_session_and_one_timeline(life, memory, exported):
    said(memory, "I moved to Cork.", ("I", "lives_in", "Cork"), at="2024-06-01", session="s")
    memory.remember("My name is Alex.")

    memory.import_(exported(life))

    homes = [
        memory.recall("Where do I live?", as_of=day).answers for day in ("2024-02-01", "2024-07-01", None)
    ]
    assert homes == [["Porto"], ["Cork"], ["Graz"]]
    assert (memory.stats().sessions, memory.neighbors("me").entity) == (1, "Alex")


def test_another_memory_comes_in_whole_after_everything_was_forgotten(life, memory, exported):
    said(memory, "I live in Cork.", ("I", "lives_in", "Cork"))
    memory.forget(everything=True)

    memory.import_(exported(life))

    assert everything(memory) == everything(life)


@pytest.mark.parametrize("forgotten", [False, True])
def test_a_file_that_both_memories_imported_is_there_once_or_stays_forgotten(
    life, memory, exported, saved, forgotten
):
    for each in (life, memory):
        each.import_(saved("facts.csv", TABLE))
        each.import_(saved("graph.json", GRAPH))
    if forgotten:
        memory.forget("Ida")
        memory.forget("Heron")

    memory.import_(exported(life))

    assert [memory.entities(name).count for name in ("Ida", "Heron")] == [1 - forgotten] * 2
    assert len(memory.neighbors("Heron").outgoing) == 1 - forgotten
    assert len(memory.recall("Quarry", method="keyword").memories) == 1 - forgotten


def test_vectors_of_another_embedder_are_made_again(life, db, exported):
    class Tiny:
        name, dimensions = "tiny", 2

        def embed(self, texts):
            return [[1.0, 9.0 * ("Porto" in text)] for text in texts]

    with Memory(db, embedder=Tiny()) as memory:
        said(memory, "Hello.")
        memory.import_(exported(life))

        found = memory.recall("Porto", method="vector", k=2).memories
        assert "I live in Porto." in [each.text for each in found]


def changed(kind, /, **fields):
    def change(lines):
        place = next(place for place, line in enumerate(lines) if line["type"] == kind)
        return [*lines[:place], lines[place] | fields, *lines[place + 1 :]]

    return change


def with_a_circle(lines):
    merge = next(line for line in lines if line.get("triple", {}).get("relation") == "@same_as")
    merge["triple"]["object"] = merge["triple"]["subject"]
    return lines


def test_a_fact_that_leads_to_no_node_is_skipped_by_name(life, memory, exported, saved):
    lines = [json.loads(line) for line in exported(life).read_bytes().splitlines()]
    next(line for line in lines if line.get("triple", {}).get("relation") == "USES")["triple"]["object"] = "x"

    [skipped] = memory.import_(saved("loose.jsonl", lines)).skipped

    assert "neither in the file nor in this memory" in skipped.why
    assert memory.stats().edges == life.stats().edges - 1


def test_a_damaged_export_is_refused_whole(life, memory, exported, saved):
    text = exported(life).read_text(encoding="utf-8")
    damage = {
        "cut short": lambda lines: lines[:-1],
        "was written with": lambda lines: lines[:8] + lines[9:],
        "out of order": lambda lines: [lines[0], *lines[-2:0:-1], lines[-1]],
        "goes on after": lambda lines: lines * 2,
        "Upgrade hitherto": changed("hitherto", version=3),
        r"Line \d+: `kind`": changed("node", kind="ghost"),
        "NUL": changed("node", metadata={"a": "\0"}),
        "no zone": changed("fact", recorded_at="2024-01-01T00:00:00"),
        "'colour' is unknown": changed("source", colour="red"),
        "not base64": changed("passage", vector="?"),
        "in a circle": with_a_circle,
    }
    empty = memory.stats()

    for cause, harm in damage.items():
        with pytest.raises(InputError, match=cause):
            memory.import_(saved("damaged.jsonl", harm(list(map(json.loads, text.splitlines())))))
        assert memory.stats() == empty


def test_version_1_of_the_format_is_read(memory, saved):
    at = {"recorded_at": "2024-01-01T00:00:00Z"}
    name = {"subject": "e", "relation": "name", "object": {"text": "Orla", "datatype": "string"}}
    age = {"subject": "e", "relation": "AGE", "object": {"text": "41", "datatype": "integer"}}
    said_at = "2023-05-06T00:00:00Z"
    lines = [
        {"type": "key", "digest": "0" * 64, "id": "m"},
        {"type": "node", "id": "e", "kind": "entity", "at": said_at, "seq": 1, **at},
        {"type": "node", "id": "m", "kind": "message", "at": said_at, "text": "Orla is 41.", "seq": 2, **at},
        {"type": "fact", "id": "f", "triple": name, "origin": "given", "seq": 3, **at},
        {"type": "fact", "id": "g", "triple": age, "origin": "given", "valid_from": said_at, "seq": 4, **at},
        {"type": "source", "triple": age, "stance": "holds", "said_at": said_at, "origin": "given", "seq": 5}
        | {"message": "m", "span": [0, 11], "fact": "g", **at},
        {"type": "mention", "node": "m", "entity": "e", "place": 0},
        {"type": "passage", "node": "m", "span": [0, 11]},
        {"type": "erased", "table": "nodes", "id": "x"},
    ]
    header, end = {"type": "hitherto", "version": 1, "last_seq": 5}, {"type": "end", "records": len(lines)}

    memory.import_(saved("old.jsonl", [header, *lines, end]))

    assert [(str(each.fact), each.support) for each in memory.history("Orla").events] == [
        ("Orla --AGE--> 41", "Orla is 41.")
    ]
    assert memory.recall("How old is Orla?", method="vector").memories[0].id == "m"


def test_an_export_holds_one_users_memory_only(life, tmp_path, exported):
    with Memory(tmp_path / "life.db", user="other") as other:
        assert other.export(tmp_path / "other.jsonl").records == 0


@pytest.mark.parametrize(("name", "cause"), [("a.db", r"\.jsonl, "), ("no/a.csv", "can't be written")])
def test_a_path_that_can_not_take_an_export_is_refused(memory, tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        memory.export(tmp_path / name)


@pytest.mark.parametrize("blank", ["", " "])
def test_a_stored_fact_with_a_blank_relation_breaks_nothing_and_answers_nothing(memory, tmp_path, blank):
    with Memory(":memory:") as older:
        older.remember("I @ Berlin.", facts=[("I", "zz", "Berlin")], learn=False)
        older.export(path := tmp_path / "older.jsonl")
    path.write_text(path.read_text(encoding="utf-8").replace('"ZZ"', f'"{blank}"'), encoding="utf-8")
    memory.import_(path)
    memory.remember("Anna lives in Berlin.")

    assert "Anna" in memory.recall("Who lives in Berlin?").answers
    assert "user" not in memory.recall("Who lives in Berlin?", method="graph").answers
    for question in ("Where do I live?", "Which city is my employer in?", "Who is the CEO of my company?"):
        assert memory.recall(question, method="graph").answers == []
    assert "Berlin" in memory.context("Berlin")
    assert [""] not in memory.cypher("MATCH ()-[r]->() RETURN type(r)").rows
    for text in (
        "Paris has replaced Berlin.",
        "Rome has been added too.",
        "It is now Oslo instead of Berlin.",
    ):
        assert all(fact.rel.strip() for fact in memory.remember(text).learned)
