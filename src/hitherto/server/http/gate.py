"""What a request must pass before any route sees it: Host, Origin, token, user, rate and size.

It wraps the whole application, so a new route is guarded without asking to be.
"""

import base64
import math
import re
import time
from urllib.parse import unquote_to_bytes
from weakref import WeakValueDictionary

import anyio
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hitherto.memory.arguments import checks
from hitherto.model.access import Token
from hitherto.model.errors import InputError, StoreError
from hitherto.server.explorer.files import files
from hitherto.server.http import tokens
from hitherto.server.http.caller import Caller
from hitherto.server.http.failures import failure
from hitherto.server.http.rates import Rates
from hitherto.server.http.settings import Settings
from hitherto.server.http.tenants import Tenants
from hitherto.store import Store

OPEN_PATHS = ("/health", "/health/ready")
USER_HEADER = "Hitherto-User"

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_AT_ONCE = 8
"""A user's further requests wait their turn here, or one busy user would hold every worker thread."""


class Gate:
    def __init__(self, app: ASGIApp, store: Store, tenants: Tenants, settings: Settings) -> None:
        self._app, self._store, self._tenants, self._settings = app, store, tenants, settings
        self._hosts = {*_LOOPBACK, settings.host.lower(), *map(_host_name, settings.allowed_hosts)}
        self._open = {*OPEN_PATHS, *files()}
        self._rates = Rates(settings.rate)
        self._turns: WeakValueDictionary[str | None, _Turns] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] in self._open:
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        try:
            self._check_site(headers)
            token = await self._token(headers)
            caller = Caller(token, _user(token, headers), self._tenants, self._settings.query_seconds)
            scope.setdefault("state", {})["caller"] = caller
            self._check_limits(caller, headers)
        except HTTPException as refusal:
            await failure(refusal.status_code, refusal.detail, refusal.headers)(scope, receive, send)
            return
        turns = self._turns.setdefault(caller.user, _Turns())
        async with turns.semaphore:
            await self._app(scope, self._counting(receive), send)

    def _check_site(self, headers: Headers) -> None:
        """Keep other sites' pages out, whether they call us by our name or point one of theirs at us."""
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if _host_name(host) not in self._hosts:
            raise HTTPException(403, "The server doesn't answer to this Host. See --allow-host.")
        if origin not in (None, f"http://{host}", f"https://{host}", *self._settings.allowed_origins):
            raise HTTPException(403, "Pages from this Origin may not call the server. See --allow-origin.")

    async def _token(self, headers: Headers) -> Token:
        secret = _secret(headers.get("authorization", ""))
        if (own := self._settings.own_token) and (token := own.verify(secret)):
            return token
        try:
            token = await anyio.to_thread.run_sync(tokens.verify, self._store, secret)
        except StoreError:  # The cause names the store, which a stranger need not know.
            raise HTTPException(503, "The store can't be reached. Try again.", {"Retry-After": "1"}) from None
        if token:
            return token
        # A browser can't be told to send a bearer token for a page, but it can ask for a password.
        scheme = "Basic" if "text/html" in headers.get("accept", "") else "Bearer"
        cause = "The token is unknown, expired or revoked" if secret else "There is no token"
        detail = f"{cause}. Send `Authorization: Bearer TOKEN`, with one from `hitherto token create`."
        raise HTTPException(401, detail, {"WWW-Authenticate": f'{scheme} realm="hitherto"'})

    def _check_limits(self, caller: Caller, headers: Headers) -> None:
        if wait := self._rates.wait((caller.token.id, caller.user), time.monotonic()):
            detail = f"The limit is {self._settings.rate:,} requests a minute."
            raise HTTPException(429, detail, {"Retry-After": str(math.ceil(wait))})
        self._check_size(int(headers.get("content-length", 0)))

    def _check_size(self, size: int) -> None:
        if size > self._settings.largest_body:
            raise HTTPException(413, f"The limit for a body is {self._settings.largest_body:,} bytes.")

    def _counting(self, receive: Receive) -> Receive:
        """For a body that doesn't state its length."""
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            self._check_size(size)
            return message

        return counted


class _Turns:
    """A semaphore that can be held weakly."""

    def __init__(self) -> None:
        self.semaphore = anyio.Semaphore(_AT_ONCE)


def _host_name(host: str) -> str:
    return re.sub(r":\d*\Z", "", host.lower()).strip("[]")


def _secret(authorization: str) -> str:
    """A bearer token, or Basic's password, which is all that browsers and some SPARQL clients can send."""
    scheme, _, credentials = authorization.partition(" ")
    if scheme.lower() == "basic":
        try:
            return base64.b64decode(credentials).decode().rpartition(":")[2]
        except ValueError:
            return ""
    return credentials.strip() if scheme.lower() == "bearer" else ""


def _user(token: Token, headers: Headers) -> str | None:
    named = headers.getlist(USER_HEADER)
    if not named:
        return token.user
    if len(named) > 1:
        raise HTTPException(400, f"Send one {USER_HEADER} header, not {len(named)}.")
    try:
        user = checks.name(unquote_to_bytes(named[0].encode("latin-1")).decode(), USER_HEADER)
    except UnicodeError:
        raise HTTPException(400, f"`{USER_HEADER}` must be UTF-8, and may be percent-encoded.") from None
    except InputError as error:
        raise HTTPException(400, str(error)) from None
    if token.user not in (None, user):
        raise HTTPException(403, "This token is for another user.")
    return user
