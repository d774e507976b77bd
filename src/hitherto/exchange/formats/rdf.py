"""Turtle, TriG, N-Quads and JSON-LD: which files they are. The parser is loaded only for such a file."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from hitherto.exchange.files import File
from hitherto.exchange.format import Reader, Writer
from hitherto.exchange.records import Bulk, Records
from hitherto.store.unit_of_work import Tables

_START = r"(?:\s|#.*+)*+"
_NODE = r"(?:<\w++:[^<>\s]*+>|_:\S++)"
_DIRECTIVE = re.compile(rf"{_START}(?:@prefix\s|@base\s|(?i:PREFIX\s+[\w.-]*:|BASE)\s*<)")
_QUAD = re.compile(rf"{_START}{_NODE}\s*<\w++:[^<>\s]*+>\s*[<_\"].*\.\s*$", re.MULTILINE)


class _Syntax(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    media_type: str
    looks_like: Callable[[File], object]


def _is_json_ld(file: File) -> bool:
    return any(not {"@context", "@graph", "@id"}.isdisjoint(each) for each in file.sample)


_SYNTAXES = (
    _Syntax("turtle", (".ttl", ".turtle"), "text/turtle", lambda file: _DIRECTIVE.match(file.head)),
    _Syntax("trig", (".trig",), "application/trig", lambda file: False),
    _Syntax("n-quads", (".nq", ".nquads"), "application/n-quads", lambda file: _QUAD.match(file.head)),
    _Syntax("n-triples", (".nt",), "application/n-triples", lambda file: False),
    _Syntax("json-ld", (".jsonld",), "application/ld+json", _is_json_ld),
)


def _recognises(syntax: _Syntax, file: File) -> bool:
    named = any(file.suffix in each.suffixes for each in _SYNTAXES)
    return file.suffix in syntax.suffixes if named else bool(syntax.looks_like(file))


def _read(syntax: _Syntax, file: File) -> Records:
    from hitherto.exchange.rdf import importing

    yield Bulk(file.name, partial(importing.write, importing.quads(file, syntax.media_type)))


def _write(syntax: _Syntax, graph: Tables) -> Iterable[str]:
    from hitherto.exchange.rdf import exporting

    return exporting.document(graph, syntax.media_type)


READERS = tuple(Reader(each.name, partial(_recognises, each), partial(_read, each)) for each in _SYNTAXES)
WRITERS = tuple(Writer(each.name, each.suffixes, partial(_write, each), framing=2) for each in _SYNTAXES)
