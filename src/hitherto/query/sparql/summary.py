"""What a dataset holds, put so that a model can write a right query at its first try."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import pyoxigraph as ox

from hitherto.model.queries import Rows
from hitherto.query.sparql.vocabulary import PREFIXES

_MOST = 60
_COUNTED = {
    "class": "SELECT ?term (COUNT(*) AS ?n) (SAMPLE(?s) AS ?example) { ?s a ?term } GROUP BY ?term",
    "predicate": "SELECT ?term (COUNT(*) AS ?n) (SAMPLE(?o) AS ?example) { ?s ?term ?o } GROUP BY ?term",
    "graph": "SELECT ?term (COUNT(*) AS ?n) { GRAPH ?term { ?s ?p ?o } } GROUP BY ?term",
}
_GUIDE = (
    f"These prefixes need no declaring: {', '.join(PREFIXES)}. hi:me is the user. Find a thing by its "
    'name: ?x schema:name "Dana". The default graph holds what is true now, and no named graph is part of '
    "it. session:NAME holds what was learned in that session. A fact's annotations, current or past: "
    "<< ?s ?p ?o >> hi:confidence ?c ; hi:validFrom ?from ; prov:wasDerivedFrom/schema:text ?said. "
    "A past one also has hi:validUntil. "
    'Search: FILTER(hi:matches(?x, "words")), ORDER BY DESC(hi:similarity(?x, "meaning")).'
)


def summary(store: ox.Store) -> Rows:
    rows: list[list[Any]] = []
    cut = []
    for kind, query in _COUNTED.items():
        found = list(islice(_counted(store, query), _MOST + 1))
        rows += [[kind, *row] for row in found[:_MOST]]
        cut += [f" Only the {_MOST} commonest of kind {kind} are listed."] if len(found) > _MOST else []
    return Rows(["kind", "term", "count", "example"], rows, _GUIDE + "".join(cut))


def _counted(store: ox.Store, query: str) -> Iterator[list[Any]]:
    solutions = store.query(f"{query} ORDER BY DESC(?n) ?term", use_default_graph_as_union=True)
    assert isinstance(solutions, ox.QuerySolutions)
    for each in solutions:
        yield [_short(each["term"]), int(each["n"].value), _short(each["example"])]


def _short(term: object) -> str | None:
    """As it would be typed in a query."""
    match term:
        case ox.NamedNode(iri):
            for prefix, namespace in PREFIXES.items():
                local = iri.removeprefix(namespace)
                if local != iri and local.replace("_", "").replace("-", "").replace("%", "").isalnum():
                    return f"{prefix}:{local}"
        case ox.Literal():
            text = str(ox.Literal(term.value[:40] + "…" * (len(term.value) > 40)))
            if term.language:
                return f"{text}@{term.language}"
            datatype = _short(term.datatype)
            return text if datatype == "xsd:string" else f"{text}^^{datatype}"
        case ox.Triple():
            return "<<( ?s ?p ?o )>>"
    return None if term is None else str(term)
