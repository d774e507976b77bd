"""The token that `hitherto ui` hands the browser. It is never stored, so it ends with the process."""

import secrets

from hitherto.model.access import Token
from hitherto.model.time import now


class OwnToken:
    def __init__(self, user: str, *, read_only: bool = False) -> None:
        self._token = Token("ui", None, user, None, read_only, now(), None)
        self.secret = secrets.token_hex(24)
        self.ticket = secrets.token_hex(24)
        """Buys the secret once. A browser gets its URL on a command line, which other users can read."""
        self._spent = False

    def verify(self, secret: str) -> Token | None:
        return self._token if _same(secret, self.secret) else None

    def redeem(self, ticket: str) -> str | None:
        if self._spent or not _same(ticket, self.ticket):
            return None
        self._spent = True
        return self.secret


def _same(given: str, kept: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, kept)
