"""`AgentMemory`: the store, user and session that each of the three modes is given."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Sequence
from typing import Self

from hitherto.agents.background import Errands
from hitherto.agents.transcript import Message, current_turn
from hitherto.agents.transport import Local, Server
from hitherto.agents.turn import Turn
from hitherto.memory import Memory
from hitherto.memory.arguments import checks
from hitherto.model.errors import InputError
from hitherto.store.outbox import Outbox

_REMEMBERED_TURNS = 64


class AgentMemory:
    """One user's memory in one session, for an agent. Its failures are logged and never raised.

    `db` is what `Memory` takes, or an open `Memory`, or a team server's URL with a `token`. The agent waits
    at most `timeout` seconds for a read, and as long for a write, which then goes on behind it.
    """

    def __init__(
        self,
        db: str | os.PathLike[str] | Memory | None = None,
        *,
        user: str | None = None,
        session: str | None = None,
        token: str | None = None,
        budget: int = 1500,
        timeout: float = 5,
    ) -> None:
        _check(db, checks.optional_name(user, "user"), timeout)
        server = Server.at(db, token, user, timeout)
        if token and not server:
            raise InputError("`token` is for a server, but `db` is no http:// or https:// address.")
        self._errands = Errands(
            server or Local(db, user),
            Outbox.to(server.url, server.token, user) if server else None,
            checks.optional_name(session, "session"),
            checks.positive(budget, "budget"),
            timeout,
        )
        self._turns: deque[Turn] = deque(maxlen=_REMEMBERED_TURNS)

    def close(self) -> None:
        """Wait for the writes in progress, and let go of the store. A program that ends does so too."""
        self._errands.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _turn(self, read_messages: Callable[[], Sequence[Message]]) -> Turn:
        """The turn that a request to the model begins, or carries on."""
        try:
            prompt, since = current_turn(read_messages())
        except Exception as error:  # A shape that we don't know may still be one that the provider takes.
            (blind := Turn(self._errands, "")).warn(error)
            return blind
        going_on = (turn for turn in reversed(self._turns.copy()) if turn.goes_on_with(prompt, since))
        if not (turn := next(going_on, None)):
            # If the model has spoken since the prompt, whoever made that request has kept the prompt.
            self._turns.append(turn := Turn(self._errands, prompt, kept=bool(since)))
        turn.note(since)
        return turn


def _check(db: object, user: str | None, timeout: object) -> None:
    if not isinstance(db, str | os.PathLike | Memory | None):
        raise checks.wrong_type(db, "db", "a path, a URL or a Memory")
    if isinstance(db, Memory) and user not in (None, db.user):
        raise InputError(f"`user` is {user!r:.60}, but that Memory is bound to {db.user!r:.60}.")
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not 0 < timeout <= 3600:
        raise InputError(
            f"`timeout` must be a number of seconds, above 0 and up to 3600, not {timeout!r:.60}."
        )
