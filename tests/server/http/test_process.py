"""The real command: its log, and how it stops."""

import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from hitherto.cli import main
from hitherto.server.http import tokens
from hitherto.store import open_store
from launchers import LOOPBACK, wait_until
from launchers.http import Client, Process


@pytest.fixture
def secret(db) -> str:
    with closing(open_store(db)) as store:
        return tokens.create(store, "default")[0]


def test_the_log_holds_no_text_and_no_token_even_when_a_call_crashes(db, secret, tmp_path, on_import):
    crashing = on_import(("hitherto.recall.search.pipeline",), "raise RuntimeError('Zanz' + 'ibar')")
    crashing["PYTHONPATH"] += os.pathsep + os.environ.get("PYTHONPATH", "")
    with Process(db, tmp_path / "log", env=os.environ | crashing) as server:
        client = Client(server.url, secret, Accept="application/json, text/event-stream")
        client.call("remember", text="I live in Zanzibar.", session="Zanzibar")
        client.post("/v1/remember?Zanzibar", json={"Zanzibar": 1})
        client.get("/Zanzibar")
        crashed = client.post("/v1/recall", json={"query": "Zanzibar"})
        for tool, arguments in (("recall", {"query": "Zanzibar"}), ("Zanzibar", {})):
            call = {"method": "tools/call", "params": {"name": tool, "arguments": arguments}}
            assert client.post("/mcp", json={"jsonrpc": "2.0", "id": 1, **call}).status_code == 200
        client.get("/health")
        wait_until(lambda: "/health" in server.log.read_text(), server.process, server.log)

    assert (crashed.status_code, "Zanzibar" in crashed.text) == (500, False)
    log, requests = server.log.read_text(), {line.get("route"): line for line in server.lines()}
    assert "zanzibar" not in log.lower() and secret[-20:] not in log
    assert (requests["/v1/recall"]["error"], requests["/v1/recall"]["user"]) == ("RuntimeError", "default")
    assert server.url.startswith(f"http://{LOOPBACK}:")


@pytest.mark.skipif(sys.platform == "win32", reason="There, one process can't send another SIGTERM.")
def test_a_server_that_is_told_to_stop_finishes_its_write_and_answers(db, secret, tmp_path, memory):
    items = [{"text": f"Ticket {number} is about the boiler."} for number in range(60)]
    with Process(db, tmp_path / "log") as server, ThreadPoolExecutor() as pool:
        writing = pool.submit(Client(server.url, secret).call, "remember_many", items=items)
        wait_until(lambda: memory.stats().memories > 0, server.process, server.log)
        server.process.send_signal(signal.SIGTERM)

        assert len(writing.result()["result"]) == 60
        assert server.process.wait() == 0
    assert (memory.stats().memories, memory.stats().pending) == (60, 0)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        (["ui", "--no-browser"], "--port"),
        (["serve", "--http"], "--port"),
        (["serve", "--http", "--host", "localhost"], "--host or --port"),
    ],
)
def test_a_port_that_is_taken_is_named_with_the_options_that_could_help(capsys, command, options):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        assert main([*command, "--port", str(port)]) == 1

    told = capsys.readouterr().err
    assert f"port {port}: " in told and told.endswith(f"Give another {options}.\n")
