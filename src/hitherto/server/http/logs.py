"""The server's log: a line of JSON for each request and each write, and never anyone's words."""

import json
import logging
import time
import traceback
from datetime import UTC, datetime
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hitherto.server.http.failures import failure

_LOG = logging.getLogger("hitherto.http")
_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"}


def log(level: int = logging.INFO, **line: object) -> None:
    _LOG.log(level, "%s", json.dumps(line), extra={"hitherto": line})


def to_standard_error(*, requests: bool = True) -> None:
    """Without `requests`, only what went wrong."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Wordless())
    logging.basicConfig(handlers=[handler], force=True)
    logging.getLogger("hitherto").setLevel(logging.INFO if requests else logging.WARNING)


class _Wordless(logging.Formatter):
    """Another library's message may quote a request, so only the place that it came from is kept."""

    def format(self, record: logging.LogRecord) -> str:
        line = getattr(record, "hitherto", {"source": f"{record.name}:{record.funcName}:{record.lineno}"})
        if record.exc_info and (error := record.exc_info[1]):
            line = line | _described(error)
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        return json.dumps({"at": at, "level": record.levelname.lower(), **line})


def _described(error: BaseException) -> dict[str, Any]:
    """Its type and where it was raised. Its message may hold whatever was being worked on."""
    while error.__cause__:
        error = error.__cause__
    frames = traceback.extract_tb(error.__traceback__)[-12:]
    return {"error": type(error).__name__, "frames": [f"{each.filename}:{each.lineno}" for each in frames]}


class Logged:
    """The outermost layer. It also keeps replies out of caches, and answers for a route that crashed."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        line: dict[str, Any] = {"status": None}
        state, started = scope.setdefault("state", {}), time.perf_counter()

        async def noting(message: Message) -> None:
            if message["type"] == "http.response.start":
                line["status"] = message["status"]
                headers = MutableHeaders(scope=message)
                for name, value in _PRIVATE.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            await self._app(scope, receive, noting)
        except Exception as error:
            line |= _described(error)
            if line["status"] is None:
                await failure(500, "The server failed. Its log says where.")(scope, receive, noting)
        # The route's own path, since the one that was asked for is the caller's text.
        line["route"] = getattr(scope.get("route"), "path", None)
        if caller := state.get("caller"):
            line |= {"token": caller.token.id, "user": caller.user}
        line["ms"] = round(1000 * (time.perf_counter() - started))
        log(logging.ERROR if "error" in line else logging.INFO, **line)
