"""A SPARQL endpoint, such as Virtuoso, as the target of `sync`.

All that one memory writes is in graphs whose names start with that memory's own IRI. One of them is a ledger
with a digest for each subject, by which a full round sends only what differs and picks up where it stopped.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from hitherto.exchange.sync.sparql_client import RejectedError, SparqlClient
from hitherto.exchange.sync.sparql_copy import Copy, copy_of, digest, graph_in
from hitherto.query.following import Changed, Position
from hitherto.query.sparql import terms
from hitherto.query.sparql.terms import Line
from hitherto.query.sparql.vocabulary import HI
from hitherto.store.unit_of_work import Tables

# Virtuoso's parser gives up at about 5,000 triples, and it takes no request of more than 10 MB.
_MOST_TRIPLES = 1000
_MOST_CHARACTERS = 500_000
_MOST_SUBJECTS = 200
_PAGE = 10_000
_DIGEST, _POSITION, _USER = (f"<{HI}{name}>" for name in ("digest", "position", "user"))


class Endpoint:
    def __init__(self, url: str) -> None:
        self._client = SparqlClient(url)
        self._rdf_12: bool | None = None
        self._user = ""

    @property
    def name(self) -> str:
        return self._client.name

    def position(self, owner: str) -> Position | None:
        rows = self._client.select(
            f"SELECT ?at {{ GRAPH {_ledger(owner)} {{ <{_home(owner)}> {_POSITION} ?at }} }}"
        )
        if self._rdf_12 is None:
            self._rdf_12 = self._has_triple_terms()
        with suppress(ValueError):  # There is none, or someone has meddled with it.
            (row,) = rows
            revision, revised_at, moment = row["at"].split()
            return Position(int(revision), int(revised_at), datetime.fromisoformat(moment))
        return None

    def read(self, graph: Tables, changed: Changed | None) -> Copy:
        self._user = graph.transaction.user
        return copy_of(graph, changed, rdf_12=bool(self._rdf_12))

    def write(self, owner: str, update: Copy) -> Iterator[int]:
        subjects = update.subjects
        if update.whole:
            there = self._digests(owner)
            differing = {name: lines for name, lines in subjects.items() if there.get(name) != digest(lines)}
            subjects = {name: [] for name in there.keys() - subjects.keys()} | differing
        for batch in _batches(subjects):
            self._replace(owner, batch)
            yield len(batch)

    def mark(self, owner: str, position: Position) -> None:
        home, ledger = f"<{_home(owner)}>", _ledger(owner)
        at = f"{position.revision} {position.revised_at} {position.moment.isoformat()}"
        lines = [
            Line(home, _POSITION, terms.string(at), ledger),
            Line(home, _USER, terms.string(self._user), ledger),
        ]
        self._client.update(f"DELETE WHERE {{ GRAPH {ledger} {{ {home} ?p ?o }} }} ;\n{_insertion(lines)}")

    def close(self) -> None:
        self._client.close()

    def _has_triple_terms(self) -> bool:
        try:
            self._client.select(f"SELECT ?s {{ ?s <{HI}> <<( <{HI}> <{HI}> <{HI}> )>> }} LIMIT 1")
        except RejectedError:
            return False
        return True

    def _digests(self, owner: str) -> dict[str, str]:
        """A server may cut any page short, so only an empty one is the last."""
        # Sorted in a subquery, since Virtuoso won't sort past its 10,000th row together with an OFFSET.
        entries = f"SELECT ?s ?d {{ GRAPH {_ledger(owner)} {{ ?s {_DIGEST} ?d }} }} ORDER BY ?s ?d"
        rows: list[dict[str, str]] = []
        while page := self._client.select(
            f"SELECT ?s ?d {{ {{ {entries} }} }} OFFSET {len(rows)} LIMIT {_PAGE}"
        ):
            rows += page
        found: dict[str, str] = {}
        for row in rows:
            if subject := terms.iri(row["s"]):
                found[subject] = found.get(subject) or row["d"]
        return found

    def _replace(self, owner: str, subjects: Mapping[str, Sequence[Line]]) -> None:
        """A subject is entered in the ledger before its first triple, and gets its digest after its last."""
        home, ledger = _home(owner), _ledger(owner)
        deletion = (
            f"DELETE {{ GRAPH ?g {{ ?s ?p ?o }} }} WHERE {{ VALUES ?s {{ {' '.join(subjects)} }} "
            f'GRAPH ?g {{ ?s ?p ?o }} FILTER(STRSTARTS(STR(?g), "{home}")) }}'
        )
        kept = {subject: lines for subject, lines in subjects.items() if lines}
        first, *rest = _chunks(
            [
                *(Line(subject, _DIGEST, '""', ledger) for subject in kept),
                *(
                    line._replace(graph=graph_in(home, line.graph))
                    for lines in kept.values()
                    for line in lines
                ),
                *(Line(subject, _DIGEST, f'"{digest(lines)}"', ledger) for subject, lines in kept.items()),
            ]
        )
        try:
            # In one request, so that as a rule no reader finds a subject gone.
            self._client.update(f"{deletion} ;\n{_insertion(first)}" if first else deletion)
        except RejectedError:
            self._client.update(deletion)
            rest.insert(0, first)
        for chunk in rest:
            self._insert(chunk)

    def _insert(self, lines: Sequence[Line]) -> None:
        """A typed value that the server won't take, as Virtuoso won't a duration, goes as a string."""
        try:
            self._client.update(_insertion(lines))
        except RejectedError:
            if (half := len(lines) // 2) > 0:
                self._insert(lines[:half])
                self._insert(lines[half:])
            elif (target := lines[0].object).startswith('"') and not target.endswith('"'):
                self._insert([lines[0]._replace(object=target[: target.rindex('"') + 1])])
            else:
                raise


def _home(owner: str) -> str:
    return f"{HI}memory:{owner}"


def _ledger(owner: str) -> str:
    return f"<{_home(owner)}:sync>"


def _insertion(lines: Iterable[Line]) -> str:
    blocks = (
        f"GRAPH {graph} {{\n{terms.n_quads(line._replace(graph='') for line in block)}}}"
        for graph, block in groupby(sorted(lines, key=attrgetter("graph")), attrgetter("graph"))
    )
    return f"INSERT DATA {{ {' '.join(blocks)} }}"


def _batches(subjects: Mapping[str, list[Line]]) -> Iterator[dict[str, list[Line]]]:
    batch: dict[str, list[Line]] = {}
    triples = 0
    for subject, lines in subjects.items():
        size = len(lines) + 2  # with those of the ledger
        if batch and (triples + size > _MOST_TRIPLES or len(batch) == _MOST_SUBJECTS):
            yield batch
            batch, triples = {}, 0
        batch[subject] = lines
        triples += size
    if batch:
        yield batch


def _chunks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """At least one, though it be empty."""
    chunk: list[Line] = []
    characters = 0
    for line in lines:
        if len(chunk) == _MOST_TRIPLES or characters > _MOST_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
        chunk.append(line)
        characters += len(line.object)
    yield chunk
