"""Install hitherto as a stranger would, into a clean environment outside the checkout, and use it.

    python tests/installed.py [git+file://localhost/path/to/checkout]

Without an argument it builds the wheel. It needs only the standard library.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import urllib.request
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 900
"""Seconds after which a process counts as hung."""
HEAVY = {"torch", "spacy", "tensorflow", "transformers"}


class Environment:
    def __init__(self, folder: Path) -> None:
        venv.create(folder / "venv", with_pip=True, symlinks=os.name != "nt")
        self._programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name == "HITHERTO_MODELS" or not name.startswith(("PYTHON", "HITHERTO_"))
        }
        self._how = {
            "cwd": folder,
            "env": inherited | {"HITHERTO_DB": str(folder / "memory.db")},
            "encoding": "utf-8",
        }

    def run(self, program: str, *arguments: object, status: int = 0) -> str:
        """What it prints, or its complaint if it is meant to fail."""
        command = [self._programs / program, *map(str, arguments)]
        ran = subprocess.run(command, capture_output=True, timeout=PATIENCE, **self._how)
        assert ran.returncode == status, f"{command} exited with {ran.returncode}:\n{ran.stdout}{ran.stderr}"
        return ran.stderr if status else ran.stdout

    def pip(self, *arguments: object) -> str:
        return self.run("python", "-m", "pip", *arguments)

    @contextmanager
    def running(self, *arguments: str) -> Iterator[subprocess.Popen]:
        command = [self._programs / "hitherto", *arguments]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **self._how) as process:
            watchdog = threading.Timer(PATIENCE, process.kill)
            watchdog.start()
            try:
                yield process
            finally:
                watchdog.cancel()
                process.kill()


def the_base_install_is_light(clean: Environment) -> None:
    installed = {each["name"].lower() for each in json.loads(clean.pip("list", "--format=json"))}
    assert "hitherto" in installed
    assert not installed & HEAVY, installed & HEAVY


def the_demo_runs(clean: Environment) -> None:
    results = [step["result"] for step in json.loads(clean.run("hitherto", "demo", "--json"))]
    assert any(result.get("answers") for result in results), results


def an_agent_can_remember_and_recall_over_mcp(clean: Environment) -> None:
    with clean.running("serve") as server:

        def send(method: str, **fields: object) -> None:
            print(json.dumps({"jsonrpc": "2.0", "method": method, **fields}), file=server.stdin, flush=True)

        def ask(id: int, method: str, **params: object) -> dict:
            send(method, id=id, params=params)
            return json.loads(server.stdout.readline())["result"]

        client = {"name": "check", "version": "1"}
        ask(1, "initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        send("notifications/initialized")
        ask(2, "tools/call", name="remember", arguments={"text": "I live in Graz."})
        recalled = ask(3, "tools/call", name="recall", arguments={"query": "Where do I live?"})
    assert recalled["structuredContent"]["answers"] == ["Graz"], recalled


def both_query_engines_run(clean: Environment) -> None:
    assert "Graz" in clean.run("hitherto", "cypher", "MATCH (n:Entity) RETURN n.name")
    assert "Graz" in clean.run("hitherto", "sparql", "SELECT ?o { ?s ?p ?o }")


def a_missing_extra_is_named(clean: Environment) -> None:
    needs = [
        ("server", "hitherto", "ui", "--no-browser"),
        ("server", "hitherto", "serve", "--http", "--port", "0"),
        ("postgres", "hitherto", "stats", "--db", "postgresql://127.0.0.1:0/none"),
        ("neo4j", "hitherto", "sync", "bolt://127.0.0.1:0"),
        ("langchain", "python", "-c", "from hitherto.agents import MemoryMiddleware"),
        ("openai-agents", "python", "-c", "from hitherto.agents import MemoryHooks"),
        ("pydantic-ai", "python", "-c", "from hitherto.agents import MemoryCapability"),
    ]
    for extra, *command in needs:
        assert f'pip install ".[{extra}]"' in (complaint := clean.run(*command, status=1)), complaint


def the_explorer_serves_its_page_and_the_memory(clean: Environment) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def fetch(url: str, body: bytes | None = None, **headers: str) -> str:
        with direct.open(urllib.request.Request(url, body, headers), timeout=PATIENCE) as response:
            return response.read().decode()

    with clean.running("ui", "--no-browser") as server:
        page, _, token = server.stdout.readline().strip().partition("#token=")
        parts = re.findall(r'(?:src|href)="(?!data:|#|https?:)([^"]+)"', fetch(page))
        assert any(part.endswith(".js") for part in parts), parts
        assert all(fetch(urljoin(page, part)) for part in parts)
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        recalled = fetch(urljoin(page, "/v1/recall"), b'{"query": "Where do I live?"}', **headers)
    assert json.loads(recalled)["answers"] == ["Graz"], recalled


def main(source: str | None = None) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        clean = Environment(Path(folder))
        if source is None:
            clean.pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
            source = next(Path(folder).glob("*.whl")).as_uri()
        base = (
            the_base_install_is_light,
            the_demo_runs,
            an_agent_can_remember_and_recall_over_mcp,
            both_query_engines_run,
            a_missing_extra_is_named,
        )
        for extras, checks in (("", base), ("[server]", [the_explorer_serves_its_page_and_the_memory])):
            clean.pip("install", "--no-compile", f"hitherto{extras} @ {source}")
            for check in checks:
                check(clean)
                print("ok:", check.__name__.replace("_", " "), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
