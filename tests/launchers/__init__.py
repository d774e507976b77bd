"""Real servers for the tests marked `servers`, which `make test-servers` runs.

Each server has one module here, whose fixtures install it, start it on loopback and stop it. The module is
listed under `pytest_plugins` in `tests/conftest.py`. A server that can't be had fails its tests.
"""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import pytest
from platformdirs import site_cache_path, user_cache_path

LOOPBACK = "127.0.0.1"
AS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0

# Root's servers run as another user, who can't see into root's home.
INSTALLED = (site_cache_path if AS_ROOT else user_cache_path)("hitherto-test-servers")


def from_conda_forge(name: str, *packages: str) -> Path:
    """The folder of the packages' programs. They are installed the first time."""
    prefix = INSTALLED / name
    receipt = prefix / "packages.txt"
    if not receipt.exists() or receipt.read_text().splitlines() != list(packages):
        if not shutil.which("micromamba"):
            pytest.fail(
                f"These tests install {name} with micromamba, which is not on PATH. "
                "Install micromamba, and run them again.",
                pytrace=False,
            )
        shutil.rmtree(prefix, ignore_errors=True)
        run("micromamba", "create", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge", *packages)
        receipt.write_text("\n".join(packages))
    return prefix / "bin"


def run(*command: str | Path, **options) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", umask=0o022, **options)
    if done.returncode:
        pytest.fail(f"{command[0]} failed:\n{done.stdout}{done.stderr}", pytrace=False)


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


def wait_until(ready: Callable[[], bool], server: subprocess.Popen, log: Path, seconds: float = 120) -> None:
    deadline = time.monotonic() + seconds
    while not ready():
        if server.poll() is not None or time.monotonic() > deadline:
            pytest.fail(f"{server.args[0]} did not start:\n{log.read_text(errors='replace')}", pytrace=False)
        time.sleep(0.05)
