"""hitherto's own HTTP server on loopback: on a thread of this process, or as the real command."""

import json
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import httpx2

from hitherto.memory.components import store_location
from hitherto.server.http import serving, tokens
from hitherto.server.http.app import create_app
from hitherto.server.http.settings import Settings
from hitherto.store import open_store
from launchers import wait_until

# Not a measure of speed: it only turns a hang into a failure.
PATIENCE = 300


class Client(httpx2.Client):
    def __init__(self, url: str, secret: str | None = None, **headers: str) -> None:
        bearer = {"Authorization": f"Bearer {secret}"} if secret else {}
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        super().__init__(
            base_url=url, headers=bearer | named, timeout=PATIENCE, trust_env=False, verify=False
        )
        self.secret = secret

    def call(self, name: str, /, **arguments):
        reply = self.post(f"/v1/{name}", json=arguments)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def failure(self, name: str, /, **arguments) -> tuple[int, str]:
        reply = self.post(f"/v1/{name}", json=arguments)
        return reply.status_code, reply.json()["detail"]


class Served:
    def __init__(self, store, app, url: str) -> None:
        self.store, self.app, self.url = store, app, url

    def client(self, user: str | None = "default", **rights) -> Client:
        """One with a new token."""
        return Client(self.url, tokens.create(self.store, user, **rights)[0])


@contextmanager
def served(db, **settings) -> Iterator[Served]:
    chosen = Settings(port=0, **settings)
    with closing(open_store(store_location(db))) as store, serving.listen(chosen) as listener:
        app = create_app(store, chosen)
        server = serving.web_server(app)
        url = serving.url(listener)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            Client(url).get("/health")
            yield Served(store, app, url)
        finally:
            server.should_exit = True
            thread.join()


class Process:
    """`hitherto serve --http`, with its log in a file."""

    def __init__(self, db, log: Path, port: int = 0, env: dict[str, str] | None = None) -> None:
        self.log = log
        command = [sys.executable, "-m", "hitherto", "serve", "--http", "--port", str(port), "--db", str(db)]
        with log.open("wb") as stream:
            self.process = subprocess.Popen(command, stdout=stream, stderr=stream, env=env)

    def __enter__(self):
        try:
            wait_until(lambda: "listening" in self.log.read_text(), self.process, self.log)
        except BaseException:
            self.__exit__()
            raise
        self.url = next(line["listening"] for line in self.lines() if "listening" in line)
        return self

    def __exit__(self, *exception) -> None:
        self.process.kill()
        self.process.wait()

    def lines(self) -> list[dict]:
        return [json.loads(line) for line in self.log.read_text().splitlines()]
