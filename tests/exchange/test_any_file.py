"""However a file is mangled, an import takes it or refuses it by name, and leaves the store whole."""

import io
import json
import os
import random
import zipfile

import pytest

from hitherto import InputError, Memory
from hitherto.learn.maintenance.repair import flaws
from launchers.victim import Flat

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "25"))
SAID, AT = "I live in Porto.", "2024-03-01T12:00:00Z"
_TURN = {"author": {"role": "user"}, "create_time": 1.7e9, "content": {"parts": [SAID]}}
_BLOCKS = {"role": "user", "content": [{"type": "text", "text": SAID}]}
_ENDS = {"source_label": "Boat", "source_name": "Heron", "target_label": "Boat", "target_name": "Heron"}
RECORDS = {
    "chatgpt": [{"id": "c", "title": "T", "current_node": "a", "mapping": {"a": {"message": _TURN}}}],
    "claude": [
        {"uuid": "c", "name": "T", "chat_messages": [{"sender": "human", "text": SAID, "created_at": AT}]},
        {"conversations_memory": SAID, "project_memories": {"p": "Boats."}},
    ],
    "claude-code": [{"type": "user", "uuid": "1", "sessionId": "c", "timestamp": AT, "message": _BLOCKS}],
    "codex": [
        {"type": "session_meta", "payload": {"id": "c", "timestamp": AT}},
        {"type": "response_item", "timestamp": AT, "payload": {"type": "message", **_BLOCKS}},
    ],
    "mcp-memory": [
        {"type": "entity", "name": "Orla", "entityType": "person", "observations": ["Likes tea"]},
        {"type": "relation", "from": "Orla", "to": "Orla", "relationType": "knows"},
    ],
    "context-graph": [
        {
            "entities": {"Boat": [{"name": "Heron", "crew": 6}]},
            "relationships": [{"type": "TOWS", **_ENDS}],
            "documents": [{"title": "Log", "content": SAID}],
            "traces": [{"task": "Moor", "steps": [{"thought": "Tide"}], "outcome": "North"}],
        }
    ],
}
TEXTS = {
    "facts.csv": 'src,rel,dst,since,confidence,properties\nIda,age,4,2024-03-01,9%,"{""a"": 1}"\n',
    "notes.md": f"---\ndate: 2024-03-01\n---\n# 2 March 2024\n\n- {SAID}\n\n```\ncode\n```\n",
    "graph.ttl": '@prefix : <urn:x:> .\n:a a :Boat ; :name "Heron"@en ; :crew 6 ; :tows [ :at (1 2.5) ] .\n',
}
EXPORTS = ["export.jsonl", "export.trig", "export.jsonld", "export.csv"]
ODD_VALUES = [None, True, 0, -1, 2**70, 1e308, float("nan"), "", " ", "\0", "\ud800", "x" * 2000]
ODD_VALUES += ["9999-12-31T23:59:59-12:00", "0001-01-01", "@same_as", [], {}, [[]], [None], {"": {}}]
ODD_BYTES = [b"", b"\0", b"\xff", b"\n", b"\r", b'"', b"\\", b",", b"[", b"{", b"<", b"-", b"9" * 30, b"e999"]


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def with_an_odd_value(content, chance):
    records = [json.loads(line) for line in content.splitlines()]
    places = list(slots(records))
    holder, key = chance.choice(places)
    other, other_key = chance.choice(places)
    holder[key] = json.loads(json.dumps(chance.choice([*ODD_VALUES, *[other[other_key]] * 8])))
    if chance.random() < 0.15:
        del holder[key]
    return "\n".join(map(json.dumps, records)).encode()


def with_odd_bytes(content, chance):
    for _ in range(chance.randint(1, 2)):
        start = chance.randrange(len(content) + 1)
        end = start + chance.choice([0, 1, 1, 1, 5, len(content)])
        content = content[:start] + chance.choice([*ODD_BYTES, chance.randbytes(1)]) + content[end:]
    return content


def sound(name, folder) -> bytes:
    if name in EXPORTS:
        with Memory(":memory:", embedder=Flat()) as memory:
            for year, town in ((2020, "Porto"), (2024, "Graz")):
                memory.remember(facts=[("Ida", "lives_in", town)], at=f"{year}-01-01", session="s", key=town)
            memory.export(folder / name)
        return (folder / name).read_bytes()
    if name == "notes.zip":
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.writestr(zipfile.ZipInfo("notes.md"), TEXTS["notes.md"], zipfile.ZIP_DEFLATED)
        return packed.getvalue()
    return (TEXTS.get(name) or "\n".join(map(json.dumps, RECORDS[name.removesuffix(".jsonl")]))).encode()


@pytest.mark.parametrize("name", [*(f"{each}.jsonl" for each in RECORDS), *TEXTS, "notes.zip", *EXPORTS])
def test_a_mangled_file_is_taken_or_refused_and_the_memory_still_works(name, tmp_path):
    original, chance, path = sound(name, tmp_path), random.Random(name), tmp_path / name
    path.write_bytes(original)
    with Memory(":memory:", embedder=Flat()) as memory:
        assert all(each.routine for each in memory.import_(path).skipped)

    for turn in range(ROUNDS):
        mangle = with_an_odd_value if name.endswith(".jsonl") and turn % 4 else with_odd_bytes
        path.write_bytes(mangle(original, chance))
        with Memory(":memory:", embedder=Flat()) as memory:
            try:
                memory.import_(path)
            except InputError as error:
                assert name in str(error)
            memory.history(), memory.context("Porto"), memory.export(tmp_path / "again.jsonl")
            with memory._store.read(memory.user) as graph:
                assert graph.consistency.loose_facts() == flaws(graph).strays == 0
