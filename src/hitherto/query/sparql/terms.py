"""The memory's values as RDF terms, and back.

Terms that leave the memory are N-Triples text, which the engine loads several times faster than objects.
All that goes into such text is escaped or validated here, so a stored value can't add a triple of its own.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import pyoxigraph as ox

from hitherto.model.graph import Literal
from hitherto.model.literals import value_of
from hitherto.model.time import iso
from hitherto.query.sparql.vocabulary import HI, XSD

Term = ox.NamedNode | ox.BlankNode | ox.Literal | ox.Triple

BLANK = "_:"
TERM = f"{HI}term"
"""The datatype of a value that holds an object which is neither a node nor a literal: a triple term."""
_LIST = f"{HI}list"


class Line(NamedTuple):
    """One quad as text. The default graph is the empty string."""

    subject: str
    predicate: str
    object: str
    graph: str = ""


def n_quads(lines: Iterable[Line]) -> str:
    return "".join(f"{' '.join(line)} .\n" for line in lines)


def line_of(quad: ox.Quad) -> Line:
    graph = "" if isinstance(quad.graph_name, ox.DefaultGraph) else str(quad.graph_name)
    return Line(str(quad.subject), str(quad.predicate), text_of(quad.object), graph)


def parsed(text: str | bytes) -> Iterable[ox.Quad]:
    """Blank nodes keep their labels and literals their form, which they would lose in `Store.load`."""
    return ox.parse(text, ox.RdfFormat.N_QUADS, lenient=True)


@lru_cache(4096)
def resource(name: str) -> str | None:
    """An IRI or a blank node's label as a term, or None if it is neither."""
    try:
        return str(ox.BlankNode(name[2:]) if name.startswith(BLANK) else ox.NamedNode(name))
    except ValueError:
        return None


def iri(name: object) -> str | None:
    return resource(name) if isinstance(name, str) and not name.startswith(BLANK) else None


def name_of(term: ox.NamedNode | ox.BlankNode) -> str:
    """What `resource` takes."""
    return BLANK + term.value if isinstance(term, ox.BlankNode) else term.value


def subject_of(quad: ox.Quad) -> str:
    assert not isinstance(quad.subject, ox.Triple)  # RDF 1.2 allows one only as an object.
    return name_of(quad.subject)


def moment(at: datetime) -> str:
    return f'"{iso(at)}"^^<{XSD}dateTime>'


def string(text: str) -> str:
    return str(ox.Literal(text))


def value(literal: Literal) -> str:
    with suppress(ValueError, SyntaxError):
        if literal.language:
            language, _, direction = literal.language.partition("--")
            way = ox.BaseDirection(direction) if direction else None
            return str(ox.Literal(literal.text, language=language, direction=way))
        if literal.datatype == TERM:
            (quad,) = ox.parse(f"<{HI}> <{HI}> {literal.text} .", ox.RdfFormat.N_TRIPLES)
            return text_of(quad.object)
        if literal.datatype != "string":
            return str(ox.Literal(literal.text, datatype=ox.NamedNode(_datatype_iri(literal.datatype))))
    return string(literal.text)


def text_of(term: Term) -> str:
    return f"<<( {term} )>>" if isinstance(term, ox.Triple) else str(term)


def literal_of(term: Term) -> Literal:
    if not isinstance(term, ox.Literal):
        return Literal(text_of(term), TERM)
    if term.language:
        return Literal(term.value, language=term.language + (f"--{term.direction}" if term.direction else ""))
    datatype = term.datatype.value
    short = "list" if datatype == _LIST else datatype.removeprefix(XSD)
    if datatype == TERM:  # or it would come back as the term that its text spells
        return Literal(str(term), TERM)
    return Literal(term.value, short if short and _datatype_iri(short) == datatype else datatype)


def relabelled(term: Any, label: Callable[[ox.BlankNode], ox.BlankNode | ox.NamedNode]) -> Any:
    """A term or a quad, with each of its blank nodes replaced."""
    if isinstance(term, ox.Quad | ox.Triple):
        return type(term)(*(relabelled(part, label) for part in term))
    return label(term) if isinstance(term, ox.BlankNode) else term


def plain(term: Term | None) -> Any:
    """A term as a result's cell: an IRI is a string, and a literal is the Python value of its type."""
    match term:
        case ox.Literal():
            return value_of(literal_of(term))
        case ox.Triple():
            return dict(zip(("subject", "predicate", "object"), map(plain, term), strict=True))
    return term and name_of(term)


def _datatype_iri(datatype: str) -> str:
    return _LIST if datatype == "list" else datatype if ":" in datatype else XSD + datatype
