import io
import json
import logging
import sys
from pathlib import Path

import pytest

from hitherto.agents import AgentMemory
from hitherto.cli import main
from hitherto.language.models.download import models_folder
from hitherto.language.reader.network import Network
from launchers.model import scripted_model

# Not a measure of speed: it keeps a busy machine from passing for a slow memory.
PATIENCE = 300


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch) -> Path:
    """A home folder of the test's own, and no variable that leads to real settings, keys or services."""
    monkeypatch.setenv("HITHERTO_MODELS", str(models_folder()))
    (folder := tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    for name in ("APPDATA", "LOCALAPPDATA"):
        monkeypatch.setenv(f"WIN_PD_OVERRIDE_{name.replace('LOCAL', 'LOCAL_')}", str(folder / name))
    for name in (
        "XDG_CONFIG_HOME",
        "CLAUDE_CONFIG_DIR",
        "CLAUDE_PROJECT_DIR",
        "CODEX_HOME",
        "HITHERTO_TOKEN",
    ):
        monkeypatch.delenv(name, raising=False)
    quiet = {"OPENAI_AGENTS_DISABLE_TRACING": "1", "LANGSMITH_TRACING": "false", "NO_PROXY": "127.0.0.1"}
    for name, value in quiet.items():
        monkeypatch.setenv(name, value)
    return folder


@pytest.fixture
def model(monkeypatch):
    """The scripted model, which every client of either maker then finds by itself."""
    with scripted_model() as scripted:
        for maker, url in (("OPENAI", f"{scripted.url}/v1"), ("ANTHROPIC", scripted.url)):
            monkeypatch.setenv(f"{maker}_BASE_URL", url)
            monkeypatch.setenv(f"{maker}_API_KEY", "none")
        yield scripted


@pytest.fixture
def session(db):
    """Open an `AgentMemory`, by default on the store of the `memory` fixture."""
    opened = []

    def session(name: str | None = "one", store=db, **options) -> AgentMemory:
        opened.append(AgentMemory(store, session=name, **{"timeout": PATIENCE} | options))
        return opened[-1]

    yield session
    for each in opened:
        each.close()


@pytest.fixture
def readings(monkeypatch) -> list:
    """Grows each time that the reader is put to work."""
    made, skim = [], Network.skim
    monkeypatch.setattr(Network, "skim", lambda *given: made.append(given) or skim(*given))
    return made


@pytest.fixture
def said(memory):
    def said(session: str = "one", within=memory) -> list[tuple[str, str]]:
        return [(each.role, each.content) for each in within.short_term.get_conversation(session).messages]

    return said


@pytest.fixture
def broken(tmp_path) -> Path:
    (path := tmp_path / "broken.db").write_bytes(b"This is no database." * 100)
    return path


@pytest.fixture
def warnings(caplog):
    return lambda: [each.getMessage() for each in caplog.records if each.levelno >= logging.WARNING]


@pytest.fixture
def run(db, capsys, monkeypatch):
    """Run a command in this process, and give its status, output and errors."""
    monkeypatch.setenv("HITHERTO_DB", str(db))

    def run(*arguments: object, stdin: bytes = b"") -> tuple[int, str, str]:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        capsys.readouterr()
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run


class Editor:
    """Sends hooks the events of one session."""

    def __init__(self, run, session: str, folder: Path, options: tuple) -> None:
        self._run, self._options, self.errors, self.turn = run, options, [], 0
        self._fields = {"session_id": session, "cwd": str(folder), "transcript_path": None}

    def send(self, name: str, **fields) -> str:
        event = {**self._fields, "hook_event_name": name, "prompt_id": f"turn-{self.turn}", **fields}
        status, out, err = self._run(
            "hook", "--timeout", PATIENCE, *self._options, stdin=json.dumps(event).encode()
        )
        assert status == 0
        self.errors += err.splitlines()
        added = json.loads(out)["hookSpecificOutput"] if out else {"hookEventName": name}
        assert added["hookEventName"] == name
        return added.get("additionalContext", "")

    def start(self) -> str:
        return self.send("SessionStart", source="startup")

    def prompt(self, text: str, **fields) -> str:
        self.turn += 1
        return self.send("UserPromptSubmit", prompt=text, **fields)

    def stop(self, reply: str | None) -> str:
        return self.send("Stop", last_assistant_message=reply, stop_hook_active=False)


@pytest.fixture
def editor(run, tmp_path):
    return lambda session="one", project="shop", *options: Editor(run, session, tmp_path / project, options)
