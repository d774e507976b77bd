"""MCP over streamable HTTP. It keeps no sessions, so any server can answer any request."""

from __future__ import annotations

from contextvars import ContextVar
from typing import Any, cast

from mcp.server.mcpserver import Context
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import CallToolResult, InputRequiredResult

from hitherto.memory import Memory
from hitherto.server.http.caller import Caller
from hitherto.server.mcp.protocol import Server

_caller: ContextVar[Caller] = ContextVar("caller")


class _CallersMemory:
    """Stands in for a `Memory`, or one of its parts, and hands each call to whoever made the request."""

    def __init__(self, *path: str) -> None:
        self._path = path

    def __getattr__(self, name: str) -> _CallersMemory:
        return _CallersMemory(*self._path, name)

    def __call__(self, *positional: Any, **named: Any) -> Any:
        return _caller.get().call(".".join(self._path), *positional, **named)


class _SharedServer(Server):
    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        request: Any = context and context.request_context.request
        before = _caller.set(request.state.caller)
        try:
            return await super().call_tool(name, arguments, context)
        finally:
            _caller.reset(before)


def transport(largest_body: int, *, write: bool = False) -> StreamableHTTPSessionManager:
    server = _SharedServer(cast(Memory, _CallersMemory()), write=write)
    server.streamable_http_app(
        stateless_http=True,
        json_response=True,
        max_request_body_size=largest_body,
        # The gate has checked Host and Origin, against the names that this server was given.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
    return server.session_manager
