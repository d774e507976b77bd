"""PostgreSQL beside SQLite on LoCoMo, and one user alone beside the same user in a crowd.

    python benchmarks/postgres.py locomo10.json postgresql://postgres:password@localhost/postgres

The role must be able to create databases. They are dropped at the end.
"""

import argparse
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psycopg

from hitherto import Memory
from hitherto.bench import grading
from hitherto.bench.formats import read
from hitherto.bench.suite import World

_ROUNDS = 20
"""The crowd arrives in this many parts, between the user's own writes, so that their rows lie among its."""


@contextmanager
def database(server: str) -> Iterator[str]:
    name = f"hitherto_benchmark_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def recall_at_10(db: str | Path, worlds: Sequence[World]) -> float:
    scores = []
    for world in worlds:
        with Memory(db, user=world.name) as memory:
            ids = [each.id for each in memory.remember_many(world.memories or ())]
            for question in world.questions:
                found = grading.retrieval(question, memory.recall(question.text, k=10).memories, ids)
                scores += [found["recall"]] if "recall" in found else []
    return 100 * mean(scores)


def compare_back_ends(server: str, worlds: Sequence[World]) -> None:
    with database(server) as url, TemporaryDirectory() as folder:
        sqlite, postgres = recall_at_10(Path(folder, "memory.db"), worlds), recall_at_10(url, worlds)
    questions = sum(len(world.questions) for world in worlds)
    print(f"recall@10 on {questions:,} questions: SQLite {sqlite:.2f}, PostgreSQL {postgres:.2f}")


def add_copies(url: str, user: str, numbers: range) -> None:
    """Copies share all their names and ids with the original, which is the worst case for an index."""
    tables = (
        "SELECT table_name, string_agg(quote_ident(column_name), ', ' ORDER BY ordinal_position)"
        " FROM information_schema.columns WHERE table_schema = 'hitherto' AND table_name <> 'format'"
        " AND column_name <> 'user_id' GROUP BY table_name"
    )
    with psycopg.connect(url, autocommit=True) as connection:
        for table, columns in connection.execute(tables).fetchall():
            connection.execute(
                f"INSERT INTO hitherto.{table} (user_id, {columns}) SELECT md5(copy::text), {columns}"
                f" FROM hitherto.{table}, unnest(%s) copy WHERE user_id = %s",
                [list(numbers), user],
            )


def fill(alone: str, crowded: str, world: World, others: int, size: int) -> None:
    memories = list(world.memories or ())
    with Memory(crowded, user="original") as original:
        original.remember_many(memories[:size])
    with Memory(alone) as first, Memory(crowded) as second:
        for part in range(_ROUNDS):
            start, end = (len(memories) * each // _ROUNDS for each in (part, part + 1))
            first.remember_many(memories[start:end])
            second.remember_many(memories[start:end])
            add_copies(crowded, "original", range(1, others)[part::_ROUNDS])
    for url in (alone, crowded):
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("VACUUM ANALYZE")


def interleaved(asks: Sequence[Callable[[str], object]], questions: Sequence[str]) -> list[float]:
    """The median of each, in milliseconds. A question is first asked off the clock.

    That leaves the encoder's time out, and with it what would hide a slow database.
    """
    times: list[list[float]] = [[] for _ in asks]
    for number, question in enumerate(questions):
        asks[0](question)
        for place in sorted(range(len(asks)), reverse=number % 2 == 1):
            started = time.perf_counter()
            asks[place](question)
            times[place].append(time.perf_counter() - started)
    return [1000 * median(each) for each in times]


def afresh(url: str) -> Callable[[str], object]:
    def ask(question: str) -> object:
        with Memory(url) as memory:
            return memory.recall(question)

    return ask


def compare_crowds(server: str, world: World, others: int, size: int) -> None:
    questions = [question.text for question in world.questions]
    with database(server) as alone, database(server) as crowded:
        fill(alone, crowded, world, others, size)
        print(f"One user of {len(world.memories or ()):,} memories, and {others:,} others of {size:,} each:")
        with Memory(alone) as first, Memory(crowded) as second:
            for name, asks in (
                ("recall", [first.recall, second.recall]),
                ("recall that loads the user's index", [afresh(alone), afresh(crowded)]),
            ):
                quiet, busy = interleaved(asks, questions)
                print(f"  {name}: {busy:.1f} ms in the crowd / {quiet:.1f} ms alone = {busy / quiet:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("locomo", type=Path)
    parser.add_argument("server", help="a postgresql:// URL")
    parser.add_argument("--others", type=int, default=1000, help="how many other users there are")
    parser.add_argument("--size", type=int, default=100, help="how many memories each of them has")
    options = parser.parse_args()

    worlds = read(options.locomo).worlds
    compare_crowds(options.server, worlds[0], options.others, options.size)
    compare_back_ends(options.server, worlds)


if __name__ == "__main__":
    main()
