"""Two servers on one PostgreSQL under load, while one of them is killed and the database crashes."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count

import httpx2
import pytest

from hitherto.memory.components import store_location
from hitherto.server.http import tokens
from hitherto.store import open_store
from launchers import free_port
from launchers.http import PATIENCE, Client, Process

pytestmark = pytest.mark.servers

CLIENTS, USERS = 32, 100
STAGE = 100
"""Acknowledged writes between one mishap and the next."""


class Load:
    """Clients that write and read for each user in turn, and try the other server when one fails them."""

    def __init__(self, urls: list[str], secret: str) -> None:
        self.urls, self.secret = urls, secret
        self.acknowledged: list[tuple[str, str, str]] = []
        """The user, the memory's id, and the server that answered."""
        self.retries = 0
        self.over = threading.Event()
        self._numbers = count()

    def client(self, first: int) -> None:
        with (
            Client(self.urls[first % 2], self.secret) as one,
            Client(self.urls[~first % 2], self.secret) as other,
        ):
            while not self.over.is_set():
                number = next(self._numbers)
                user = f"owner{number % USERS}"
                said = {"text": f"Parcel {number} is for {user}.", "key": str(number), "learn": False}
                said["facts"] = [[f"Parcel {number}", "is for", user]]
                stored = self._send([one, other], user, "remember", said)
                self.acknowledged.append((user, stored.json()["id"], f"http://{stored.url.netloc.decode()}"))
                # From the other server, which must already know of it.
                found = self._send([other, one], user, "recall", {"query": f"parcel {number}", "k": 50})
                assert stored.json()["id"] in found.text
                assert set(re.findall(r"owner\d+", stored.text + found.text)) == {user}

    def _send(self, clients: list[Client], user: str, call: str, arguments: dict) -> httpx2.Response:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            for client in clients:
                try:
                    reply = client.post(f"/v1/{call}", json=arguments, headers={"Hitherto-User": user})
                    if reply.status_code != 503:
                        assert reply.status_code == 200, reply.text
                        return reply
                except httpx2.TransportError:
                    pass
                self.retries += 1
            time.sleep(0.2)
        raise AssertionError("Neither server came back.")

    def run_a_stage(self, clients: list) -> set[str]:
        """Returns the servers that answered in it."""
        start = len(self.acknowledged)
        while len(self.acknowledged) < start + STAGE:
            for client in clients:
                if client.done():
                    client.result()
            time.sleep(0.02)
        return {url for _, _, url in self.acknowledged[start:]}


def test_no_acknowledged_write_is_lost_nothing_crosses_users_and_both_servers_recover(
    postgres, postgres_url, tmp_path
):
    with closing(open_store(store_location(postgres_url))) as store:
        secret, _ = tokens.create(store, None)
    port = free_port()
    with ExitStack() as stack:
        doomed = stack.enter_context(Process(postgres_url, tmp_path / "doomed", port))
        spared = stack.enter_context(Process(postgres_url, tmp_path / "spared"))
        load = Load([doomed.url, spared.url], secret)
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(load.client, number) for number in range(CLIENTS)]
            try:
                load.run_a_stage(clients)
                doomed.process.kill()
                revived = stack.enter_context(Process(postgres_url, tmp_path / "revived", port))
                load.run_a_stage(clients)
                postgres.stop()
                try:
                    down = [Client(spared.url).get(path).status_code for path in ("/health", "/health/ready")]
                finally:
                    postgres.start()
                load.run_a_stage(clients)
                serving = load.run_a_stage(clients)
            finally:
                load.over.set()
        for client in clients:
            client.result()

        assert (down, serving, load.retries > 0) == ([200, 503], {revived.url, spared.url}, True)
        for number in range(USERS):
            user = f"owner{number}"
            ids = sorted(id for owner, id, _ in load.acknowledged if owner == user)
            with Client(load.urls[number % 2], secret, Hitherto_User=user) as client:
                kept, stats = (
                    client.call("recall", query="parcel", method="keyword", k=1000),
                    client.call("stats"),
                )
            assert ids and sorted(memory["id"] for memory in kept["memories"]) == ids
            assert (stats["memories"], stats["facts"], stats["pending"]) == (len(ids), len(ids), 0)
    print(f"{len(load.acknowledged)} writes were acknowledged, and {load.retries} requests sent again.")
