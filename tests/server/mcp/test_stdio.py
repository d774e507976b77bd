import asyncio
import json
import os
import sqlite3
import subprocess
from contextlib import closing

import pytest

from hitherto import Memory

pytestmark = pytest.mark.anyio

BANNER = """
    import atexit, os
    print("A banner, buffered")
    print("A banner, flushed", flush=True)
    os.write(1, b"A banner from C\\n")
    atexit.register(print, "A parting banner")
"""
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}


def permit(number: int) -> dict:
    return {"facts": [["Harbour Office", "owns", f"Permit {number}"]]}


async def test_two_servers_on_one_file_lose_no_write(connect, db):
    async def write(numbers: range) -> None:
        async with connect() as agent:
            await both_up.wait()
            for number in numbers:
                await agent.call("remember", **permit(number))

    both_up = asyncio.Barrier(2)
    await asyncio.gather(write(range(50)), write(range(50, 100)))

    with Memory(db) as memory:
        assert (memory.stats().memories, memory.stats().pending) == (100, 0)
        assert len(memory.neighbors("Harbour Office").outgoing) == 100


async def test_thirty_mixed_calls_at_once_are_all_applied(connect, db):
    with Memory(db) as memory:
        old = [memory.remember(f"Old note {number}.", learn=False).id for number in range(5)]

    async with connect() as agent:
        await asyncio.gather(
            *(agent.call("remember", **permit(number)) for number in range(13)),
            *(agent.call("forget", id=id) for id in old),
            *(agent.call(tool, query="permit") for tool in ("recall", "context", "compare") * 2),
            *(agent.call(tool) for tool in ("stats", "entities", "history") * 2),
        )

    with Memory(db) as memory:
        assert (memory.stats().memories, memory.stats().edges) == (13, 13)
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_a_server_sees_only_its_own_user(connect, memory):
    memory.remember(**permit(1))

    async with connect("--user", "ben") as agent:
        assert (await agent.call("recall", query="permit"))["memories"] == []
        await agent.call("remember", **permit(2))

    assert memory.stats().memories == 1


async def test_text_comes_back_unchanged_under_cp1252(connect):
    legacy = {"PYTHONIOENCODING": "cp1252", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    async with connect(env=legacy) as agent:
        await agent.call("remember", text="Orla lives in Łódź.")
        found = await agent.call("recall", query="Łódź")

    assert found["memories"][0]["text"] == "Orla lives in Łódź."


async def test_a_slow_model_holds_up_neither_the_handshake_nor_other_calls(connect, on_import, tmp_path):
    loading, loaded = tmp_path / "loading", tmp_path / "loaded"
    stall = f"""
        import os, time
        open({str(loading)!r}, "w").close()
        while not os.path.exists({str(loaded)!r}):
            time.sleep(0.02)
    """

    async with connect(env=on_import(("onnxruntime",), stall)) as agent:
        await agent.client.list_tools()
        assert not loading.exists()

        writing = asyncio.create_task(agent.call("remember", **permit(1)))
        while not (loading.exists() or writing.done()):
            await asyncio.sleep(0.02)
        assert (await agent.call("stats"))["pending"] == 1

        loaded.touch()
        assert (await writing)["relations_added"] == 1
        assert (await agent.call("stats"))["pending"] == 0


def test_stdout_holds_only_protocol_whenever_a_dependency_prints(command, on_import):
    """Read by hand, as the official client would pass over a stray line."""
    messages = [
        {"id": 1, "method": "initialize", "params": HELLO},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "remember", "arguments": {"text": "Hello."}}},
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env = os.environ | on_import(("mcp", "onnxruntime"), BANNER)
    replies = []

    with subprocess.Popen(command, env=env, bufsize=0, **pipes) as server:
        for message in messages:
            server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            if "id" in message:
                replies.append(json.loads(server.stdout.readline()))
        rest, errors = server.communicate()

    assert [reply["id"] for reply in replies if "result" in reply] == [1, 2]
    assert (rest, server.returncode) == (b"", 0)
    assert errors.count(b"banner") == 8


def test_a_file_that_is_no_store_stops_the_server_with_one_line(command, db):
    db.parent.mkdir()
    db.write_text("Not a database.\n" * 100)

    stopped = subprocess.run(command, input="", capture_output=True, text=True)

    assert (stopped.returncode, stopped.stdout, len(stopped.stderr.splitlines())) == (1, "", 1)


async def test_days_are_those_of_the_machine(far_from_utc, connect):
    async with connect() as agent:
        told = await agent.call("remember", text="I adopted Biscuit yesterday.")

    assert told["learned"][0]["properties"] == {"when": far_from_utc.yesterday}
