"""OpenLink Virtuoso, from Debian's package."""

import os
import secrets
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2
import pytest

from launchers import AS_ROOT, LOOPBACK, free_port, run, wait_until

_PACKAGE = "virtuoso-opensource-7-bin"
_SETTINGS = """
[Database]
DatabaseFile = virtuoso.db
ErrorLogFile = virtuoso.log
TransactionFile = virtuoso.trx
xa_persistent_file = virtuoso.pxa
TempStorage = TempDatabase

[TempDatabase]
DatabaseFile = temp.db
TransactionFile = temp.trx

[Parameters]
ServerPort = {sql}
DisableUnixSocket = 1
CaseMode = 2

[HTTPServer]
ServerPort = {http}
ServerRoot = .
MaxClientConnections = 10

[SPARQL]
ResultSetMaxRows = 10000
"""


def _install() -> None:
    if shutil.which("virtuoso-t"):
        return
    if not (AS_ROOT and shutil.which("apt-get")):
        pytest.fail(f"These tests need Virtuoso. Run: sudo apt-get install {_PACKAGE}", pytrace=False)
    quietly = {"env": os.environ | {"DEBIAN_FRONTEND": "noninteractive"}}
    run("apt-get", "update", **quietly)
    run("apt-get", "install", "--yes", "--no-install-recommends", _PACKAGE, **quietly)


class Virtuoso:
    def __init__(self, folder: Path) -> None:
        self._folder, self._sql = folder, f"{LOOPBACK}:{free_port()}"
        self.address, self.password = f"{LOOPBACK}:{free_port()}", f"p{secrets.token_hex(12)}"
        (folder / "virtuoso.ini").write_text(_SETTINGS.format(sql=self._sql, http=self.address))
        self._client = httpx2.Client(trust_env=False, timeout=300)

    @property
    def url(self) -> str:
        """The endpoint that takes updates, with a login."""
        return f"http://dba:{self.password}@{self.address}/sparql-auth"

    def start(self) -> None:
        log = self._folder / "log"
        with log.open("wb") as output:
            command = ["virtuoso-t", "+foreground", "+configfile", "virtuoso.ini"]
            self._server = subprocess.Popen(command, stdout=output, stderr=output, cwd=self._folder)
        wait_until(lambda: b"Server online at" in log.read_bytes(), self._server, log)
        run("isql-vt", self._sql, "dba", "dba", f"exec=set password dba {self.password};")

    def stop(self) -> None:
        self._client.close()
        self._server.kill()
        self._server.wait()

    def select(self, query: str) -> list[dict[str, dict[str, str]]]:
        accept = {"Accept": "application/sparql-results+json"}
        reply = self._client.post(f"http://{self.address}/sparql", data={"query": query}, headers=accept)
        assert reply.is_success, reply.text
        return reply.json()["results"]["bindings"]

    def update(self, update: str) -> None:
        login = httpx2.DigestAuth("dba", self.password)
        reply = self._client.post(f"http://{self.address}/sparql-auth", data={"update": update}, auth=login)
        assert reply.is_success, reply.text


@pytest.fixture(scope="session")
def virtuoso() -> Iterator[Virtuoso]:
    _install()
    with TemporaryDirectory(prefix="hitherto-virtuoso-") as folder:
        server = Virtuoso(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()
