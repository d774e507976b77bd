"""Who made a request, and the one way from a route or a tool to their memory."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from operator import attrgetter
from typing import Annotated, Any

from fastapi import Depends, Request

from hitherto.graph.entities import asked_by
from hitherto.learn import budget
from hitherto.model.access import Token
from hitherto.model.time import remote_caller
from hitherto.server.http import calls
from hitherto.server.http.failures import ForbiddenError
from hitherto.server.http.tenants import Tenants
from hitherto.store import deadline


@dataclass(frozen=True, slots=True)
class Caller:
    token: Token
    user: str | None
    """None if the token is an application's, and the request named nobody."""
    tenants: Tenants
    query_seconds: float

    def call(self, name: str, /, *positional: Any, **named: Any) -> Any:
        """Make a library call as far as the token allows. It blocks, so it belongs on a worker thread."""
        if self.user is None:
            raise ForbiddenError("This is an application's token. Name its user in a Hitherto-User header.")
        arguments = calls.signature(name).bind(*positional, **named).arguments
        writes = calls.writes(name, arguments)
        if writes and self.token.read_only:
            raise ForbiddenError("This token is read-only. Nothing was changed.")
        if writes and self.token.speaker:
            arguments = _spoken_by(self.token.speaker, name, arguments)
        if querying := "timeout" in calls.signature(name).parameters:
            arguments["timeout"] = min(arguments.get("timeout", self.query_seconds), self.query_seconds)
        # Part of a long write may have been committed, and an export can't ask for less.
        limit = nullcontext() if writes or name == "export" else _limited(self.query_seconds)
        with (
            self.tenants.memory(self.user, querying=querying) as memory,
            limit,
            asked_by(self.token.speaker),
            remote_caller(),
        ):
            return attrgetter(name)(memory)(**arguments)


@contextmanager
def _limited(seconds: float) -> Iterator[None]:
    """Catching up gets a part of the time, or a backlog would fail every read."""
    with deadline.within(seconds), budget.within(seconds / 3):
        yield


def _spoken_by(speaker: str, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    def signed(said: dict[str, Any]) -> dict[str, Any]:
        if said.get("speaker") not in (None, speaker):
            raise ForbiddenError(f"This token speaks only as {speaker}. Nothing was changed.")
        return said | {"speaker": speaker}

    if name == "remember_many":
        return {"items": [signed(item) for item in arguments["items"]]}
    return signed(arguments) if "speaker" in calls.signature(name).parameters else arguments


async def _admitted(request: Request) -> Caller:
    caller: Caller = request.state.caller
    return caller


Calling = Annotated[Caller, Depends(_admitted)]
"""A route's parameter of this type is the caller that the gate let in."""
