"""Put the tools on an MCP server: their hints and schemas, and how results and failures reach the model."""

import importlib.metadata
import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, TextContent, Tool, ToolAnnotations
from pydantic import ValidationError

from hitherto.memory import Memory
from hitherto.model.errors import HithertoError
from hitherto.model.results.core import Result
from hitherto.server.mcp.replies import as_text, bounded
from hitherto.server.mcp.schemas import input_schema, output_schema
from hitherto.server.mcp.tools import INSTRUCTIONS, Tools

_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
_ERASES = ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=False)
_HINTS = {
    "remember": _ADDS,
    "record_trace": _ADDS,
    "recall": _READS,
    "context": _READS,
    "compare": _READS,
    "neighbors": _READS,
    "entities": _READS,
    "history": _READS,
    "forget": _ERASES,
    "stats": _READS,
    "cypher": _READS,
    "sparql": _READS,
}
_QUERIES = ("cypher", "sparql")
"""They only read, unless the server was told to let them write."""


class Server(MCPServer[Any]):
    """The SDK runs each call on a worker thread, so one that waits for a model holds up no other."""

    def __init__(self, memory: Memory, *, write: bool = False, **settings: Any) -> None:
        version = importlib.metadata.version("hitherto")
        super().__init__(
            "hitherto",
            instructions=INSTRUCTIONS,
            version=version,
            log_level=None,
            # The tools never change. An open stream would only hold one of its user's turns, and a shutdown.
            subscriptions=False,
            **settings,
        )
        tools = Tools(memory, write=write)
        self._signatures: dict[str, inspect.Signature] = {}
        for name, hints in (_HINTS | dict.fromkeys(_QUERIES if write else (), _ERASES)).items():
            tool = getattr(tools, name)
            self._signatures[name] = inspect.signature(tool)
            description = " ".join(tool.__doc__.split())
            self.add_tool(
                _replying(tool), description=description, annotations=hints, structured_output=False
            )

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema = input_schema(tool.input_schema)
            tool.output_schema = output_schema(self._signatures[tool.name].return_annotation)
        return tools

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        # Some models send every argument, with null for those that they mean to leave out.
        given = {key: value for key, value in arguments.items() if value is not None}
        if signature := self._signatures.get(name):
            _refuse_unknown(given, signature)
        try:
            return await super().call_tool(name, given, context)
        except ToolError as error:
            if not isinstance(error.__cause__, ValidationError):
                raise
            first = error.__cause__.errors()[0]
            raise ToolError(f"`{first['loc'][0]}`: {first['msg']}.") from None


def _refuse_unknown(arguments: dict[str, Any], signature: inspect.Signature) -> None:
    """The SDK drops them in silence, and `forget` with a misspelt `dry_run` would then erase."""
    if unknown := [name for name in arguments if name not in signature.parameters]:
        known = ", ".join(signature.parameters) or "none"
        raise ToolError(f"The argument {unknown[0]!r:.60} is unknown. This tool takes {known}.")


def _replying(tool: Callable[..., Result]) -> Callable[..., CallToolResult]:
    @wraps(tool)
    def call(**arguments: Any) -> CallToolResult:
        try:
            reply = bounded(tool(**arguments).to_dict())
        except HithertoError as error:
            # The SDK hides the text of any other exception from the model.
            raise ToolError(str(error)) from error
        return CallToolResult(content=[TextContent(text=as_text(reply))], structured_content=reply)

    return call
