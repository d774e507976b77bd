"""Each query in corpus/ gives what a real Neo4j gives, and each write leaves the same graph."""

from datetime import date
from pathlib import Path

import pytest
from neo4j.exceptions import ClientError

from cypher_generator import random_read
from cypher_oracle import EVERYTHING, REFUSED, ours, theirs
from hitherto import Memory

pytestmark = pytest.mark.servers

CORPUS = Path(__file__).with_name("corpus")
GRAPH = (CORPUS / "graph.cypher").read_text(encoding="utf-8")
PARAMETERS = {
    "name": "Ana",
    "key": "name",
    "label": "City",
    "two": 2,
    "day": date(2026, 3, 9),
    "map": {"title": "T", "id": 3},
    "rows": [{"name": "Ana", "id": 1, "type": "a"}, {"name": "Ben", "id": 2}],
    "hostile": "' }) DETACH DELETE (n) //",
}


def queries(name):
    """Each query, and whether it is among those that must be refused."""
    parts = (CORPUS / name).read_text(encoding="utf-8").split("// Neo4j refuses these too.\n")
    return [
        pytest.param(line, refused, id=line[:70])
        for part, refused in zip(parts, (False, True), strict=True)
        for line in part.splitlines()
        if not line.startswith("//")
    ]


@pytest.fixture(scope="module")
def session(neo4j_server):
    neo4j_server.clear()
    with neo4j_server.session() as session:
        for statement in GRAPH.split(";"):
            session.run(statement).consume()
        yield session


@pytest.fixture(scope="module")
def read_memory():
    with Memory(":memory:") as memory:
        memory.cypher(GRAPH, write=True)
        yield memory


@pytest.fixture(scope="module")
def written_memory():
    with Memory(":memory:") as memory:
        yield memory


@pytest.mark.parametrize(("query", "refused"), queries("reads.cypher"))
def test_a_read_gives_the_same_rows(read_memory, session, query, refused):
    expected = theirs(session, query, PARAMETERS)

    assert (expected == REFUSED) == refused
    assert ours(read_memory, query, PARAMETERS) == expected


@pytest.mark.parametrize("seed", range(150))
def test_a_random_read_gives_the_same_rows(read_memory, session, seed):
    query = random_read(seed)

    assert ours(read_memory, query) == theirs(session, query) != REFUSED, query


@pytest.mark.parametrize(("query", "refused"), queries("writes.cypher"))
def test_a_write_gives_the_same_rows_and_leaves_the_same_graph(written_memory, session, query, refused):
    written_memory.forget(everything=True)
    written_memory.cypher(GRAPH, write=True)
    graph = theirs(session, EVERYTHING)
    transaction = session.begin_transaction()
    expected = theirs(transaction, query, PARAMETERS)
    if refused and expected != REFUSED:
        with pytest.raises(ClientError):
            transaction.commit()  # Only then does it see that a deleted node still has edges.
        expected = REFUSED
    elif not refused:
        graph = theirs(transaction, EVERYTHING)
    transaction.close()

    assert ours(written_memory, query, PARAMETERS, write=True) == expected
    assert (expected == REFUSED) == refused
    assert ours(written_memory, EVERYTHING) == graph
