"""A two-hop query on 100,000 facts: hitherto in this process, beside Neo4j over Bolt on loopback.

    PYTHONPATH=tests python benchmarks/cypher.py

Neo4j is started as the tests start it, but with its optimising compiler. It gets the same graph, an index on
the name, a session that stays open, and a warm-up. The two take turns, query by query.
"""

import argparse
import random
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from hitherto import Memory
from launchers.neo4j import running

Run = Callable[[str, dict[str, Any]], list[list[Any]]]

TWO_HOPS = (
    "MATCH (p:Entity {name: $name})-[:WORKS_AT]->(firm)-[:LOCATED_IN]->(city) RETURN firm.name, city.name"
)
MOVE = """MATCH (p:Entity {name: $name})-[old:WORKS_AT]->(), (firm:Entity {name: $firm})
DELETE old CREATE (p)-[:WORKS_AT]->(firm)"""
INDEX = "CREATE INDEX FOR (e:Entity) ON (e.name)"
NODES = "UNWIND $rows AS name CREATE (:Entity {name: name})"
EDGES = "UNWIND $rows AS row MATCH (a:Entity {name: row[0]}), (b:Entity {name: row[1]}) CREATE (a)-[:%s]->(b)"
BATCH = 10_000


class Graph:
    """Each person has an employer and four acquaintances, and each firm a city. Every edge is one fact."""

    def __init__(self, facts: int) -> None:
        self.pick = random.Random(0).choice
        self.people, self.firms, cities = (
            [f"{kind} {number}" for number in range(facts // share)]
            for kind, share in (("Person", 5), ("Firm", 50), ("City", 500))
        )
        self.names = self.people + self.firms + cities
        self.edges = {
            "WORKS_AT": [[person, self.pick(self.firms)] for person in self.people],
            "LOCATED_IN": [[firm, self.pick(cities)] for firm in self.firms],
        }
        left = facts - len(self.people) - len(self.firms)
        self.edges["KNOWS"] = [[self.pick(self.people), self.pick(self.people)] for _ in range(left)]

    def load(self, run: Run) -> None:
        run(INDEX, {})
        for query, rows in (
            (NODES, self.names),
            *((EDGES % type, rows) for type, rows in self.edges.items()),
        ):
            for start in range(0, len(rows), BATCH):
                run(query, {"rows": rows[start : start + BATCH]})


def timed(run: Run, query: str, parameters: dict[str, Any]) -> tuple[float, list[list[Any]]]:
    start = time.perf_counter()
    rows = run(query, parameters)
    return (time.perf_counter() - start) * 1000, rows


def race(graph: Graph, systems: dict[str, Run], rounds: int, *, writing: bool) -> dict[str, list[float]]:
    """Milliseconds for each query. With `writing`, each follows a write that changes its answer."""
    times: dict[str, list[float]] = {name: [] for name in systems}
    for _ in range(rounds):
        parameters, answers = {"name": graph.pick(graph.people), "firm": graph.pick(graph.firms)}, []
        for name, run in systems.items():
            if writing:
                run(MOVE, parameters)
            took, rows = timed(run, TWO_HOPS, parameters)
            times[name].append(took)
            answers.append(rows)
        assert answers[0] == answers[1] != [], answers
    return times


def report(title: str, times: dict[str, list[float]]) -> None:
    figures = (
        f"{name} {median(each):.2f} ms (p90 {quantiles(each, n=10)[-1]:.2f})" for name, each in times.items()
    )
    print(
        f"{title}: {', '.join(figures)}; ratio {median(times['hitherto']) / median(times['Neo4j']):.2f}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--facts", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--warm-up", type=int, default=10_000)
    options = parser.parse_args()
    graph = Graph(options.facts)

    with TemporaryDirectory() as folder, running("-Xmx2g") as server, server.session() as session:
        with Memory(Path(folder, "memory.db")) as memory:
            graph.load(lambda query, values: memory.cypher(query, values, write=True, timeout=600).rows)
        with Memory(Path(folder, "memory.db")) as memory:
            systems: dict[str, Run] = {
                "hitherto": lambda query, values: memory.cypher(query, values, write=True).rows,
                "Neo4j": lambda query, values: session.run(query, values).values(),
            }
            graph.load(systems["Neo4j"])
            cold, _ = timed(systems["hitherto"], TWO_HOPS, {"name": graph.people[0]})
            print(
                f"{memory.stats().edges:,} facts. hitherto's first query loads them: {cold / 1000:.1f} s",
                flush=True,
            )
            race(graph, systems, options.warm_up, writing=False)
            report("Warm", race(graph, systems, options.rounds, writing=False))
            report("After a write", race(graph, systems, options.rounds, writing=True))


if __name__ == "__main__":
    main()
