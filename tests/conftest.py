import os
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

import hitherto

pytest_plugins = ["launchers.chromium", "launchers.neo4j", "launchers.postgres", "launchers.virtuoso"]

# A busy machine, or a model that loads late, is no failure.
settings.register_profile("untimed", deadline=None)
settings.load_profile("untimed")

_OWN_MODELS = ("HITHERTO_LLM", "HITHERTO_EMBEDDER", "HITHERTO_EXTRACTOR", "HITHERTO_MIN_CONFIDENCE")
_ON_BOTH_BACK_ENDS = {"store", "graph", "learn", "recall", "memory", "query", "exchange"}


def pytest_generate_tests(metafunc):
    """Under those folders, a test that uses `db`, even through `memory`, runs once on each back end."""
    test = metafunc.definition
    layer = test.path.relative_to(Path(__file__).parent).parts[0]
    if (
        "db" in metafunc.fixturenames
        and (layer in _ON_BOTH_BACK_ENDS or test.get_closest_marker("both_back_ends"))
        and not test.get_closest_marker("sqlite_only")
    ):
        metafunc.parametrize("back_end", ["sqlite", pytest.param("postgres", marks=pytest.mark.servers)])


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path_factory, monkeypatch) -> Path:
    """Keep every test, and every process that it starts, away from the real store."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    # Not every platform reads XDG_DATA_HOME.
    monkeypatch.setenv("HITHERTO_DB", str(folder / "memory.db"))
    chosen = [name for name in os.environ if name.startswith(_OWN_MODELS)]
    for name in ("HITHERTO_USER", *chosen):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def far_from_utc():
    """Put this process and those that it starts in a zone whose date is not UTC's, for an hour at least."""
    if not hasattr(time, "tzset"):
        pytest.skip("Windows can't change a process's zone.")
    now = datetime.now(UTC)
    hours = 14 if now.hour >= 11 else -12
    offset = timedelta(hours=hours)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", f"FAR{-hours:+}")
        time.tzset()
        yield SimpleNamespace(offset=offset, yesterday=str((now + offset - timedelta(days=1)).date()))
    time.tzset()


@pytest.fixture
def back_end() -> str:
    return "sqlite"


@pytest.fixture
def db(back_end, tmp_path, request) -> Path | str:
    if back_end == "postgres":
        return request.getfixturevalue("postgres_url")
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
    """Whether a word is anywhere in the bytes of the store's folder, in any ASCII case.

    PostgreSQL promises less: there it is whether the word is in any row, or in the planner's samples.
    """

    def on_disk(word: str) -> bool:
        if isinstance(db, str):
            from launchers.postgres import all_rows  # not before pytest has loaded it as a plugin

            return word.lower() in all_rows(db).lower()
        # In another process, since closing the file in this one would drop SQLite's locks on it.
        script = (
            "import pathlib, sys; word = bytes.fromhex(sys.argv[2]).lower();"
            "print(any(word in file.read_bytes().lower() for file in pathlib.Path(sys.argv[1]).iterdir()))"
        )
        command = [sys.executable, "-S", "-c", script, str(db.parent), word.encode().hex()]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip() == "True"

    return on_disk
