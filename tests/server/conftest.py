import json
import os
import sys
from contextlib import asynccontextmanager
from textwrap import dedent

import pytest
from mcp import Client, StdioServerParameters

# Not a measure of speed: it only turns a hang into a failure.
PATIENCE = 300


class Agent:
    """The official client, talking to a real `hitherto serve`."""

    def __init__(self, client: Client) -> None:
        self.client = client

    async def call(self, tool: str, /, **arguments) -> dict:
        """The client checks each reply against the tool's output schema."""
        result = await self.client.call_tool(tool, arguments)
        [block] = result.content
        assert not result.is_error, block.text
        assert json.loads(block.text) == result.structured_content
        return result.structured_content

    async def failure(self, tool: str, /, **arguments) -> str:
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error
        [line] = result.content[0].text.splitlines()
        return line


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def command(db) -> list[str]:
    return [sys.executable, "-m", "hitherto", "serve", "--db", str(db)]


@pytest.fixture
def connect(command):
    @asynccontextmanager
    async def connect(*flags: str, env: dict[str, str] | None = None, mode: str = "auto"):
        server = StdioServerParameters(
            command=command[0], args=[*command[1:], *flags], env=os.environ | (env or {})
        )
        async with Client(server, mode=mode, read_timeout_seconds=PATIENCE) as client:
            yield Agent(client)

    return connect


@pytest.fixture
async def agent(connect):
    async with connect() as connected:
        yield connected


@pytest.fixture
def on_import(tmp_path):
    """The environment for a process that runs `code` just before it imports any of `modules`."""

    def on_import(modules: tuple[str, ...], code: str) -> dict[str, str]:
        hook = f"""
            import sys

            class Hook:
                def find_spec(self, name, path=None, target=None):
                    if name in {modules!r}:
                        exec({dedent(code)!r})

            sys.meta_path.insert(0, Hook())
        """
        (tmp_path / "sitecustomize.py").write_text(dedent(hook), encoding="utf-8")
        return {"PYTHONPATH": str(tmp_path)}

    return on_import
