"""Neo4j Community, from Maven Central, with only its Bolt connector."""

import os
import secrets
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import neo4j
import pytest
from neo4j.exceptions import DriverError, Neo4jError

from launchers import INSTALLED, LOOPBACK, free_port, run, wait_until

VERSION = "5.26.30"

_POM = f"""<project><modelVersion>4.0.0</modelVersion>
<groupId>hitherto</groupId><artifactId>test-server</artifactId><version>1</version>
<dependencies><dependency>
<groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{VERSION}</version>
</dependency></dependencies></project>"""

_SETTINGS = """
server.bolt.enabled=true
server.bolt.listen_address={address}
server.bolt.advertised_address={address}
server.bolt.telemetry.enabled=false
server.http.enabled=false
server.https.enabled=false
server.memory.pagecache.size=256m
dbms.security.auth_enabled=true
dbms.security.auth_max_failed_attempts=0
dbms.usage_report.enabled=false
db.tx_log.preallocate=false
"""


def _libraries() -> Path:
    """The folder of Neo4j's jars. They are fetched the first time."""
    folder = INSTALLED / f"neo4j-{VERSION}"
    if not (folder / "complete").exists():
        if not shutil.which("mvn"):
            pytest.fail("These tests fetch Neo4j with Maven (mvn), which is not on PATH.", pytrace=False)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "pom.xml").write_text(_POM)
        run("mvn", "--batch-mode", "dependency:copy-dependencies", "-DoutputDirectory=lib", cwd=folder)
        (folder / "complete").touch()
    return folder / "lib"


class Neo4j:
    def __init__(self, folder: Path, java_options: tuple[str, ...]) -> None:
        self.address, self.password = f"{LOOPBACK}:{free_port()}", secrets.token_hex(12)
        self._folder, self._java_options = folder, java_options
        (folder / "neo4j.conf").write_text(_SETTINGS.format(address=self.address))
        self.driver = neo4j.GraphDatabase.driver(
            f"bolt://{self.address}",
            auth=("neo4j", "neo4j"),
            telemetry_disabled=True,
            notifications_min_severity="OFF",
        )
        self._fresh = True

    def start(self) -> None:
        command = [
            *("java", *self._java_options, "-cp", f"{_libraries()}{os.sep}*"),
            "org.neo4j.server.CommunityEntryPoint",
            *(f"--home-dir={self._folder}", f"--config-dir={self._folder}"),
        ]
        log = self._folder / "output"
        with log.open("ab") as output:
            self._server = subprocess.Popen(command, stdout=output, stderr=output, cwd=self._folder)
        wait_until(self._ready, self._server, log, seconds=300)

    def stop(self) -> None:
        self._server.kill()
        self._server.wait()

    def url(self, scheme: str = "bolt") -> str:
        return f"{scheme}://neo4j:{self.password}@{self.address}"

    def session(self) -> neo4j.Session:
        return self.driver.session(database="neo4j", auth=("neo4j", self.password))

    def run(self, query: str, **parameters: object) -> list[list]:
        with self.session() as session:
            return session.run(query, parameters).values()

    def clear(self) -> None:
        self.run("MATCH (n) DETACH DELETE n")
        for (name,) in self.run("SHOW CONSTRAINTS YIELD name"):
            self.run(f"DROP CONSTRAINT `{name}`")
        for (name,) in self.run("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' RETURN name"):
            self.run(f"DROP INDEX `{name}`")

    def _ready(self) -> bool:
        try:
            if self._fresh:
                with self.driver.session(database="system") as session:
                    session.run(
                        "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $p", p=self.password
                    ).consume()
                self._fresh = False
            return self.run("RETURN 1") == [[1]]
        except (DriverError, Neo4jError):
            return False


@contextmanager
def running(*java_options: str) -> Iterator[Neo4j]:
    with TemporaryDirectory(prefix="hitherto-neo4j-") as folder:
        server = Neo4j(Path(folder), java_options)
        with server.driver:
            try:
                server.start()
                yield server
            finally:
                if hasattr(server, "_server"):
                    server.stop()


@pytest.fixture(scope="session")
def neo4j_server() -> Iterator[Neo4j]:
    # Tests are too short for the optimising compiler to pay its way.
    with running("-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC") as server:
        yield server


@pytest.fixture
def empty_neo4j(neo4j_server) -> Neo4j:
    neo4j_server.clear()
    return neo4j_server
