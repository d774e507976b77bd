import asyncio
import inspect
import subprocess
import sys

import pytest

import hitherto
from hitherto import AsyncMemory, Memory, ModelError, StoreError


class Letters:
    name = "letters"
    dimensions = 26

    def embed(self, texts):
        return [[text.lower().count(chr(97 + place)) for place in range(26)] for text in texts]


class Shouts:
    name = "shouts"

    def extract(self, text, *, speaker, at):
        return [("I", "shouted", word.title()) for word in text.split() if word.isupper()]


def test_importing_loads_no_model_library():
    heavy = {"numpy", "onnxruntime", "tokenizers", "huggingface_hub", "lemminflect"}
    script = "import sys; from hitherto import Memory; Memory(':memory:').stats(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)

    assert heavy.isdisjoint(loaded.stdout.split())


def test_every_exported_name_exists():
    assert all(hasattr(hitherto, name) for name in hitherto.__all__)


@pytest.mark.sqlite_only
def test_with_no_path_the_environment_names_the_store(db, monkeypatch):
    monkeypatch.setenv("HITHERTO_DB", str(db))
    Memory().close()

    assert db.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a test move the data folder")
def test_with_no_path_at_all_the_store_is_in_the_data_folder(private_data_folder, monkeypatch):
    monkeypatch.delenv("HITHERTO_DB")
    Memory().close()

    assert (private_data_folder / "hitherto" / "memory.db").exists()


def test_a_relative_path_survives_a_change_of_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Memory("here.db") as memory:
        monkeypatch.chdir(tmp_path.parent)
        assert memory.stats().memories == 0


def test_a_closed_memory_says_so(memory):
    memory.close()
    with pytest.raises(StoreError, match="has been closed"):
        memory.remember("Too late.")


def test_users_never_cross(db):
    with Memory(db, user="ana") as ana, Memory(db, user="ben") as ben:
        secret = ana.remember(
            "Orla works at Fenn.", facts=[("Orla", "works at", "Fenn")], session="s", key="k"
        )
        ben.remember("Orla works at Brill.", facts=[("Orla", "works at", "Brill")], session="s", key="k")
        seen = (
            ben.recall("Fenn"),
            ben.context(session="s"),
            ben.entities(),
            ben.history(),
            ben.neighbors("Orla"),
        )
        assert "Fenn" not in repr(seen)
        assert "Brill" in repr(seen)

        before = ana.history(), ana.stats(), ana.entities()
        assert ben.forget(id=secret.id).memories_removed == 0
        assert ben.forget(id=secret.learned[0].id).facts_removed == 0
        ben.forget("Orla")
        ben.forget(session="s")
        ben.forget(everything=True)
        assert (ana.history(), ana.stats(), ana.entities()) == before
        assert [each.id for each in ana.recall("Fenn").memories] == [secret.id]


def test_an_embedder_of_another_size_is_refused_and_nothing_is_dropped(db):
    with Memory(db, embedder=Letters()) as memory:
        told = memory.remember("The zebra is in the yard.", learn=False)

    with Memory(db) as memory:
        with pytest.raises(ModelError, match="26-dimension vectors from letters"):
            memory.recall("zebra")
        assert [each.id for each in memory.recall("zebra", method="keyword").memories] == [told.id]

    with Memory(db, embedder=Letters()) as memory:
        assert memory.recall("The zebra is in the yard", method="vector").memories[0].id == told.id


@pytest.mark.parametrize(
    ("arguments", "learned"),
    [({}, 1), ({"learn": False}, 0), ({"role": "assistant"}, 0), ({"role": "tool", "learn": True}, 1)],
)
def test_an_own_extractor_reads_what_users_say_unless_told_otherwise(arguments, learned):
    with Memory(":memory:", embedder=Letters(), extractor=Shouts()) as memory:
        assert len(memory.remember("well HELLO there", **arguments).learned) == learned


def test_the_async_memory_has_every_call_with_the_same_signature():
    calls = [name for name, _ in inspect.getmembers(Memory, inspect.isfunction) if not name.startswith("_")]

    assert inspect.signature(AsyncMemory).parameters == inspect.signature(Memory).parameters
    for name in calls:
        assert inspect.iscoroutinefunction(getattr(AsyncMemory, name))
        assert inspect.signature(getattr(AsyncMemory, name)) == inspect.signature(getattr(Memory, name))


def test_async_calls_run_side_by_side():
    async def main():
        async with AsyncMemory(":memory:", user="ana", embedder=Letters()) as memory:
            await asyncio.gather(*(memory.remember(facts=[(f"Crate {n}", "weighs", n)]) for n in range(20)))
            return await memory.stats()

    assert asyncio.run(main()).facts == 20
