"""The two ways to reach a memory, in this process or on a team's server, behind one call."""

from __future__ import annotations

import json
import os
import re
import threading
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Protocol
from urllib.parse import quote, urlsplit

from hitherto.model.errors import InputError, StoreError
from hitherto.model.results.core import Result

if TYPE_CHECKING:
    from hitherto.memory import Memory

_WEB = re.compile(r"\s*https?://", re.IGNORECASE)


class ServerCrashError(StoreError):
    """The server is up, and failed on this very call."""


class Link(Protocol):
    def call(self, name: str, /, **arguments: Any) -> dict[str, Any]:
        """Make a library call with JSON values, and get what the HTTP API would reply.

        `InputError` means that these arguments will never do. After any other, the same call may yet succeed.
        """


class Local:
    """Opens its store at the first call, and tries again at the next if that fails."""

    def __init__(self, db: str | os.PathLike[str] | Memory | None, user: str | None) -> None:
        self._db, self._user = db, "default" if user is None else user
        self._opened: Memory | None = None
        self._opening = threading.Lock()

    def call(self, name: str, /, **arguments: Any) -> dict[str, Any]:
        result = attrgetter(name)(self._memory())(**arguments)
        if isinstance(result, list):
            return {"result": [each.to_dict() for each in result]}
        return result.to_dict() if isinstance(result, Result) else {name: result}

    def close(self) -> None:
        """A memory that was handed in is left to its owner."""
        if self._opened:
            self._opened.close()

    def _memory(self) -> Memory:
        from hitherto.memory import Memory

        if isinstance(self._db, Memory):
            return self._db
        with self._opening:
            self._opened = self._opened or Memory(self._db, user=self._user)
            return self._opened


@dataclass(frozen=True, slots=True)
class Server:
    url: str
    token: str = field(repr=False)
    user: str | None
    """Left out, the token decides."""
    timeout: float

    @classmethod
    def at(cls, db: object, token: str | None, user: str | None, timeout: float = 5) -> Server | None:
        """The server that `db` or else `HITHERTO_DB` names, or None if that is no web address."""
        url = os.environ.get("HITHERTO_DB") if db is None else db
        if not isinstance(url, str) or not is_web_address(url):
            return None
        if not _is_plain(url := url.strip().rstrip("/")):
            raise InputError("Give the server's address alone, such as https://memory.example.com.")
        if not (token := (token or os.environ.get("HITHERTO_TOKEN", "")).strip()):
            raise InputError(f"{url} needs a token. Set HITHERTO_TOKEN to one from `hitherto token create`.")
        if not re.fullmatch(r"[!-~]+", token):
            raise InputError("The token holds a space or a character that no token has. Copy it again.")
        return cls(url, token, user, timeout)

    @property
    def headers(self) -> dict[str, str]:
        named = {} if self.user is None else {"Hitherto-User": quote(self.user)}
        return {"Authorization": f"Bearer {self.token}", **named}

    def call(self, name: str, /, **arguments: Any) -> dict[str, Any]:
        # The standard library's client, since a hook pays for every import each time that it runs.
        import http.client
        import urllib.request

        request = urllib.request.Request(
            f"{self.url}/v1/{name.replace('.', '/')}",
            json.dumps(arguments).encode(),
            {**self.headers, "Content-Type": "application/json"},
        )
        # Without the usual handler of redirects, which would carry the token to wherever it was sent.
        opener = urllib.request.OpenerDirector()
        opener.add_handler(urllib.request.ProxyHandler())
        secure = request.type == "https"
        opener.add_handler(urllib.request.HTTPSHandler() if secure else urllib.request.HTTPHandler())
        try:
            with opener.open(request, timeout=self.timeout) as response:
                status, reply = response.status, _json_object(response.read())
        except (OSError, http.client.HTTPException) as error:
            raise StoreError(f"Can't reach {self.url}: {getattr(error, 'reason', error)}.") from None
        if status == 200 and reply is not None:
            return reply
        detail = (reply or {}).get("detail")
        # A proxy may answer 404 too, while the server behind it is down.
        refused = status == 413 or (detail and status in (404, 422))
        failure = InputError if refused else ServerCrashError if detail and status == 500 else StoreError
        raise failure(f"{self.url} answered {status}. {detail or 'That is no reply of hitherto.'!s:.300}")


def is_web_address(db: str) -> bool:
    return bool(_WEB.match(db))


def _is_plain(url: str) -> bool:
    try:
        parts = urlsplit(url)
        extras = "@" in parts.netloc or parts.query or parts.fragment or re.search(r"\s", url)
        return bool(parts.hostname) and parts.port != 0 and not extras
    except ValueError:
        return False


def _json_object(body: bytes) -> dict[str, Any] | None:
    try:
        reply = json.loads(body)
    except ValueError:
        return None
    return reply if isinstance(reply, dict) else None
