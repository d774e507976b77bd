"""`POST /v1/capture`: keep a turn as the agent modes do, for clients that are not written in Python."""

from typing import Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from hitherto.agents import capture
from hitherto.agents.transcript import Call, Message
from hitherto.model.time import remote_caller
from hitherto.server.http.caller import Calling
from hitherto.server.http.shapes import Arguments


class CapturedStep(Arguments):
    tool_name: str
    arguments: Any = None
    result: str = ""
    failed: bool = False
    thought: str = ""


class CaptureRequest(Arguments):
    text: str
    role: Literal["user", "assistant"] = "user"
    session: str | None = None
    metadata: dict[str, Any] = Field(default_factory=dict)
    task: str = ""
    steps: list[CapturedStep] = Field(default_factory=list)
    success: bool = True


class CaptureReply(BaseModel):
    stored: bool


def add_routes(router: APIRouter) -> None:
    router.post("/v1/capture", operation_id="capture", summary="capture", tags=["memory"])(_capture)


def _capture(caller: Calling, body: CaptureRequest) -> CaptureReply:
    """Keep a message without its secrets and injected memories, and the tool calls behind it as a trace."""
    steps = [
        (
            each.thought,
            Call("", each.tool_name, each.arguments),
            Message("tool", each.result, failed=each.failed),
        )
        for each in body.steps
    ]
    with remote_caller():
        writes = capture.message(body.text, body.role, body.session, body.metadata)
        writes += capture.trace(body.task, steps, body.session, body.text, success=body.success)
    for write in writes:
        caller.call(write.call, **write.arguments)
    return CaptureReply(stored=bool(writes))
