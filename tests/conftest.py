from pathlib import Path

import pytest

import hitherto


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
