"""Speak the SPARQL 1.1 Protocol to one endpoint."""

import os
from typing import Any

import httpx2

from hitherto.exchange.sync.target import SyncError, UnreachableError
from hitherto.model.errors import InputError

_SECONDS = 300
_BUSY = (408, 429, 502, 503, 504)
_DEADLOCK = "Virtuoso 40001"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class RejectedError(SyncError):
    """The server has let us in, but won't take this request."""


class SparqlClient:
    def __init__(self, url: str) -> None:
        try:
            given = httpx2.URL(url)
        except httpx2.InvalidURL:
            given = httpx2.URL()
        if not given.host:
            raise InputError("The endpoint's URL can't be read. Percent-encode any @, / or # in its login.")
        self._url = given.copy_with(username="", password="")
        self._login = (given.username, given.password or os.environ.get("HITHERTO_SYNC_PASSWORD", ""))
        self._http = httpx2.Client(
            timeout=httpx2.Timeout(_SECONDS, connect=10), trust_env=given.host not in _LOOPBACK
        )
        # Without its query string, which may hold a key.
        self.name = str(self._url.copy_with(query=None))

    def select(self, query: str) -> list[dict[str, str]]:
        reply = self._post({"query": query})
        try:
            rows: list[dict[str, Any]] = reply.json()["results"]["bindings"]
            return [{name: term["value"] for name, term in row.items()} for row in rows]
        except (ValueError, LookupError, TypeError):
            raise SyncError(
                f"{self.name} is no SPARQL endpoint: it answers a query with something else."
            ) from None

    def update(self, update: str) -> None:
        self._post({"update": update})

    def close(self) -> None:
        self._http.close()

    def _post(self, form: dict[str, str]) -> httpx2.Response:
        reply = self._send(form)
        if reply.status_code == 401 and any(self._login):
            # Only now is it known how to log in, and Basic must not be tried on a server that offers Digest.
            digest = "digest" in reply.headers.get("www-authenticate", "").lower()
            self._http.auth = (httpx2.DigestAuth if digest else httpx2.BasicAuth)(*self._login)
            reply = self._send(form)
        if not reply.is_success:
            raise self._failure(reply)
        return reply

    def _send(self, form: dict[str, str]) -> httpx2.Response:
        try:
            return self._http.post(
                self._url, data=form, headers={"Accept": "application/sparql-results+json"}
            )
        except httpx2.HTTPError as error:
            raise UnreachableError(
                f"{self.name} can't be reached: {error or type(error).__name__}."
            ) from None

    def _failure(self, reply: httpx2.Response) -> SyncError:
        status = reply.status_code
        # Only the first line: Virtuoso goes on to quote the whole request.
        said = reply.text.strip().partition("\n")[0][:200].rstrip(".")
        if status in _BUSY or said.startswith(_DEADLOCK):
            return UnreachableError(f"{self.name} is busy or down (HTTP {status}).")
        if status in (401, 403):
            return SyncError(f"{self.name} refuses the login. Give it as http://USER:PASSWORD@host/….")
        if "SECURITY" in said:
            return SyncError(f"{self.name} allows no updates. On Virtuoso, use /sparql-auth with a login.")
        if status in (400, 422, 500):
            return RejectedError(f"{self.name} rejects a request (HTTP {status}): {said}.")
        return SyncError(f"{self.name} answers with HTTP {status}. Is that the SPARQL endpoint's URL?")
