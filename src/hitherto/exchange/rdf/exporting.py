"""Export the present as RDF, with its history. A record is all that one graph says of one subject."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

import pyoxigraph as ox

from hitherto.model.errors import InputError
from hitherto.query.sparql import terms
from hitherto.query.sparql.describing import TYPE, Describer
from hitherto.query.sparql.terms import Line
from hitherto.query.sparql.vocabulary import PREFIXES, SESSION
from hitherto.store.unit_of_work import Tables

_PLACE = attrgetter("graph", "subject")


def document(graph: Tables, media_type: str) -> Iterator[str]:
    """A head, the records and a tail."""
    format = ox.RdfFormat.from_media_type(media_type)
    assert format
    # Reified, since most tools don't read RDF 1.2 yet, and JSON-LD has no syntax for it.
    described = Describer(graph, reify=True).everything()
    lines: Iterable[Line] = (line for each in described for line in (*each.stated, *each.record))
    if not format.supports_datasets:
        lines = _in_one_graph(lines)
    ordered = sorted(set(lines), key=lambda line: (*_PLACE(line), line.predicate != TYPE, line))
    records = (list(terms.parsed(terms.n_quads(each))) for _, each in groupby(ordered, _PLACE))
    return _json_ld(records) if format == ox.RdfFormat.JSON_LD else _text(records, format)


def _in_one_graph(lines: Iterable[Line]) -> Iterator[Line]:
    """Sessions' graphs are left out: they hold what was said, and not all of that is still true."""
    for line in lines:
        if not line.graph.startswith(f"<{SESSION}"):
            yield line._replace(graph="")


def _text(records: Iterable[list[ox.Quad]], format: ox.RdfFormat) -> Iterator[str]:
    prefixes = PREFIXES if format in (ox.RdfFormat.TURTLE, ox.RdfFormat.TRIG) else {}
    yield "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in prefixes.items())
    for quads in records:
        text = (ox.serialize(quads, format=format, prefixes=prefixes) or b"").decode()
        yield "\n" * bool(prefixes) + text.split("\n", len(prefixes))[-1]  # less its own head
    yield ""


def _json_ld(records: Iterable[list[ox.Quad]]) -> Iterator[str]:
    yield "["
    for number, quads in enumerate(records):
        if any(isinstance(quad.object, ox.Triple) for quad in quads):
            raise InputError(
                "This memory holds triple terms, which JSON-LD can't. Export it as .trig or .nq."
            )
        array = ox.serialize(quads, format=ox.RdfFormat.JSON_LD) or b""
        yield "," * bool(number) + "\n" + array.decode()[1:-1]
    yield "\n]\n"
