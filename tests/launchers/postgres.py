"""PostgreSQL with pgvector, from conda-forge."""

import secrets
import signal
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from hitherto import Memory
from launchers import AS_ROOT, LOOPBACK, free_port, from_conda_forge, run, wait_until

_NOBODY = 65534
# PostgreSQL refuses to run as root.
_ACCOUNT = {"user": _NOBODY, "group": _NOBODY, "extra_groups": []} if AS_ROOT else {}

_SHARD = Path(__file__).parents[2] / "deploy" / "shard.sql"
_SERVER = """
CREATE SERVER hitherto_{number} FOREIGN DATA WRAPPER postgres_fdw OPTIONS (
    host '{host}', port '{port}', dbname '{dbname}', connect_timeout '5', extensions 'vector',
    options '-c enable_seqscan=off -c enable_bitmapscan=off -c jit=off');
CREATE USER MAPPING FOR CURRENT_USER SERVER hitherto_{number} OPTIONS (user '{user}', password '{password}');
"""


class Postgres:
    def __init__(self, folder: Path) -> None:
        self.programs = from_conda_forge("postgres", "postgresql=18", "pgvector=0.8")
        self.port, self.password = free_port(), secrets.token_hex(12)
        self.data, self._log = folder / "data", folder / "log"
        self._process = {"cwd": folder, "env": {"LC_ALL": "C"}, **_ACCOUNT}
        (folder / "password").write_text(self.password)
        if AS_ROOT:
            run("chown", "-R", str(_NOBODY), folder)
        options = "--username=postgres --pwfile=password --auth=scram-sha-256 --encoding=UTF8 --no-sync"
        # Like most servers, and unlike SQLite, it sorts text as a dictionary does.
        sorting = "--locale-provider=icu --icu-locale=en"
        run(self.programs / "initdb", *options.split(), *sorting.split(), self.data, **self._process)

    def start(self) -> None:
        # No test cuts the power, and all else that is written survives without fsync (-F).
        command = [self.programs / "postgres", "-D", self.data, "-h", LOOPBACK, "-p", str(self.port), "-F"]
        with self._log.open("ab") as log:
            self._server = subprocess.Popen([*command, "-k", ""], stdout=log, stderr=log, **self._process)
        wait_until(lambda: psycopg.pq.PGconn.ping(self.url().encode()) == 0, self._server, self._log)

    def stop(self) -> None:
        """Without a checkpoint, so that the next start recovers as it would from a crash."""
        self._server.send_signal(signal.SIGQUIT)
        self._server.wait()

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://postgres:{self.password}@{LOOPBACK}:{self.port}/{database}"

    @contextmanager
    def database(self, options: str = "") -> Iterator[str]:
        """The URL of a new, empty database."""
        name = f"test_{secrets.token_hex(6)}"
        sql(self.url(), f"CREATE DATABASE {name} {options}")
        yield self.url(name)
        sql(self.url(), f"DROP DATABASE {name} WITH (FORCE)")


def sql(url: str, statement: str, *parameters: object) -> list[tuple]:
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else []


def all_rows(url: str) -> str:
    """The store's rows as text, with whatever ANALYZE copies from them."""
    tables = sql(url, "SELECT 'hitherto.' || tablename FROM pg_tables WHERE schemaname = 'hitherto'")
    sql(url, f"ANALYZE {', '.join(name for (name,) in tables)}")
    places = [*(name for (name,) in tables), "(SELECT * FROM pg_stats WHERE schemaname = 'hitherto')"]
    return str(sql(url, " UNION ALL ".join(f"SELECT found::text FROM {place} found" for place in places)))


@contextmanager
def running() -> Iterator[Postgres]:
    with TemporaryDirectory(prefix="hitherto-postgres-") as folder:
        server = Postgres(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()


@pytest.fixture(scope="session")
def postgres() -> Iterator[Postgres]:
    with running() as server:
        yield server


@pytest.fixture(scope="session")
def nodes() -> Iterator[tuple[Postgres, Postgres]]:
    with running() as first, running() as second:
        yield first, second


def shard(coordinator: str, node_urls: Sequence[str]) -> None:
    """By the steps of docs/postgresql.md."""
    for url in (coordinator, *node_urls):
        Memory(url).close()
    sql(coordinator, "CREATE EXTENSION IF NOT EXISTS postgres_fdw")
    for number, url in enumerate(node_urls):
        sql(coordinator, _SERVER.format(number=number, **conninfo_to_dict(url)))
    sql(coordinator, _SHARD.read_text(encoding="utf-8"))


def pytest_addoption(parser) -> None:
    parser.addoption("--sharded", action="store_true", help="Put each test's PostgreSQL store on two nodes.")


@pytest.fixture
def postgres_url(postgres, request) -> Iterator[str]:
    with ExitStack() as stack:
        url = stack.enter_context(postgres.database())
        if request.config.getoption("sharded"):
            shard(url, [stack.enter_context(node.database()) for node in request.getfixturevalue("nodes")])
        yield url
