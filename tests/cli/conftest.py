import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass

import pytest

from hitherto.cli import main


@dataclass(frozen=True)
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def failure(self) -> str:
        """The one line that an expected failure prints."""
        assert self.status != 0
        assert self.out == ""
        [line] = self.err.splitlines()
        return line


@pytest.fixture
def run(db, capsys, monkeypatch):
    """Run a command in this process, on the store of the `memory` fixture, with no terminal."""
    monkeypatch.setenv("HITHERTO_DB", str(db))

    def run(*arguments: str, stdin: bytes = b"") -> Ran:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        capsys.readouterr()
        return Ran(main(arguments), *capsys.readouterr())

    return run


@pytest.fixture
def spawn(db):
    """Start a command in a process of its own, on the same store."""

    def spawn(*arguments: str | bytes, env: dict[str, str] | None = None, **streams) -> subprocess.Popen:
        return subprocess.Popen(
            [sys.executable, "-m", "hitherto", *arguments],
            env=os.environ | {"HITHERTO_DB": str(db)} | (env or {}),
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams,
        )

    return spawn


@pytest.fixture
def team(memory):
    memory.remember("Dana is managed by Evan.", facts=[("Dana", "managed_by", "Evan")], at="2026-01-05")
    memory.remember("Evan is managed by Farah.", facts=[("Evan", "managed_by", "Farah")], at="2026-01-06")
    memory.remember("Dana lives in Porto.", facts=[("Dana", "lives_in", "Porto")], at="2026-01-07")
    memory.remember("Dana moved to Graz.", facts=[("Dana", "lives_in", "Graz")], at="2026-03-01")
    return memory
