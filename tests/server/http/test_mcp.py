from contextlib import asynccontextmanager

import anyio
import httpx2
import pytest
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from launchers.http import PATIENCE

pytestmark = pytest.mark.anyio


@pytest.fixture
def connect(server):
    @asynccontextmanager
    async def connect(user: str, mode: str = "auto", **rights):
        headers = {"Authorization": f"Bearer {server.client(user, **rights).secret}"}
        async with (
            httpx2.AsyncClient(headers=headers, timeout=PATIENCE, trust_env=False) as http,
            Client(streamable_http_client(f"{server.url}/mcp", http_client=http), mode=mode) as agent,
        ):
            yield agent

    return connect


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_users_whose_calls_interleave_each_reach_their_own_memory(connect, user, mode):
    found = {}

    async def converse(town: str) -> None:
        async with connect(f"{user} {town}", mode) as agent:
            await agent.call_tool("remember", {"text": f"I live in {town}."})
            recalled = (await agent.call_tool("recall", {"query": "Where do I live?"})).structured_content
            found[town] = (recalled["answers"], len(recalled["memories"]))

    async with anyio.create_task_group() as group:
        for town in ("Porto", "Graz", "Delhi"):
            group.start_soon(converse, town)

    assert found == {town: ([town], 1) for town in ("Porto", "Graz", "Delhi")}


async def test_a_read_only_token_can_use_only_the_tools_that_read(connect, user):
    async with connect(user, read_only=True) as agent:
        refused = await agent.call_tool("remember", {"text": "Hello."})
        stats = await agent.call_tool("stats", {})

    assert refused.is_error and "read-only" in refused.content[0].text
    assert stats.structured_content["memories"] == 0


async def test_a_teammates_token_fixes_the_speaker(connect, client, user):
    async with connect(user, speaker="Dana") as agent:
        await agent.call_tool("remember", {"text": "I live in Porto."})

    assert client.call("recall", query="Where does Dana live?")["answers"] == ["Porto"]


async def test_no_client_can_hold_a_stream_open_and_so_use_up_its_users_turns(connect, user):
    async with connect(user) as agent:
        assert not agent.server_capabilities.tools.list_changed
        for _ in range(9):
            with pytest.raises(MCPError, match="not found"):
                async with agent.listen(tools_list_changed=True):
                    pass

        assert not (await agent.call_tool("stats", {})).is_error
