import subprocess
import sys
from pathlib import Path

import pytest

import hitherto

pytest_plugins = ["launchers.postgres"]


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path_factory, monkeypatch) -> Path:
    """Keep every test, and every process that it starts, away from the real store."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    # Not every platform reads XDG_DATA_HOME.
    monkeypatch.setenv("HITHERTO_DB", str(folder / "memory.db"))
    monkeypatch.delenv("HITHERTO_USER", raising=False)
    return folder


@pytest.fixture
def db(tmp_path) -> Path:
    return tmp_path / "store" / "memory.db"


@pytest.fixture
def memory(db):
    with hitherto.Memory(db) as opened:
        yield opened


@pytest.fixture
def tell(memory):
    """Remember a text with exactly the given facts, so that a test doesn't hang on what is extracted."""

    def tell(text, *facts, **arguments):
        return memory.remember(text, facts=facts, learn=False, **arguments)

    return tell


@pytest.fixture
def on_disk(db):
    """Whether a word is anywhere in the bytes of the store's folder, in any ASCII case."""

    def on_disk(word: str) -> bool:
        # In another process, since closing the file in this one would drop SQLite's locks on it.
        script = (
            "import pathlib, sys; word = bytes.fromhex(sys.argv[2]).lower();"
            "print(any(word in file.read_bytes().lower() for file in pathlib.Path(sys.argv[1]).iterdir()))"
        )
        command = [sys.executable, "-S", "-c", script, str(db.parent), word.encode().hex()]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip() == "True"

    return on_disk
