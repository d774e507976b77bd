"""INSERT DATA and DELETE DATA spell out their quads. They hold no expression, so tokens read them rightly."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import pyoxigraph as ox

from hitherto.query.sparql import terms
from hitherto.query.sparql.dataset import normal_form
from hitherto.query.sparql.tokens import Token, tokens
from hitherto.query.sparql.vocabulary import PREFIXES

_DECLARATIONS = {"PREFIX": 2, "BASE": 1}


def within_reach(update: str) -> list[ox.Quad] | None:
    """All the quads that an update could add or remove, if it is made of data blocks alone."""
    deletes, depth, rest = [], 0, tokens(update)
    for token in rest:
        outside = depth == 0
        depth += {"{": 1, "}": -1}.get(token.text, 0)
        if outside and token.keyword in _DECLARATIONS:
            list(islice(rest, _DECLARATIONS[token.keyword]))
        elif outside and token.keyword == "DELETE":
            deletes.append(token.start)
        elif outside and token.keyword not in ("INSERT", "DATA") and token.text not in ("{", ";"):
            return None
    cuts = zip([0, *(start + len("DELETE") for start in deletes)], [*deletes, None], strict=True)
    store = ox.Store()
    store.update("INSERT".join(update[start:end] for start, end in cuts), prefixes=PREFIXES)
    return list(store)


def as_spelt(added: Sequence[ox.Quad], update: str) -> Iterator[ox.Quad]:
    """The added quads, each in every spelling that INSERT DATA gave it.

    The engine stores values, so it makes 0.9 of 0.90 and an xsd:integer of an xsd:int. A block of data is
    also TriG, or very nearly, and the TriG parser changes nothing.
    """
    spellings: defaultdict[object, dict[terms.Term, None]] = defaultdict(dict)
    with suppress(SyntaxError):  # The engine's spelling has the same value, so it will do.
        for quad in ox.parse("".join(_as_trig(update)), ox.RdfFormat.TRIG):
            if isinstance(quad.object, ox.Literal | ox.Triple):
                spellings[_place(quad, normal_form(terms.text_of(quad.object)))][quad.object] = None
    for quad in added:
        for each in spellings.get(_place(quad, terms.text_of(quad.object)), [quad.object]):
            yield ox.Quad(quad.subject, quad.predicate, each, quad.graph_name)


def _place(quad: ox.Quad, value: str) -> object:
    # The two parsers give one blank node different labels.
    subject = None if isinstance(quad.subject, ox.BlankNode) else quad.subject
    graph = quad.graph_name if isinstance(quad.graph_name, ox.NamedNode) else None
    return subject, quad.predicate, value, graph


def _as_trig(update: str) -> Iterator[str]:
    yield from (f"PREFIX {prefix}: <{iri}>\n" for prefix, iri in PREFIXES.items())
    rest, last = tokens(update), ""
    for token in rest:
        if token.keyword in _DECLARATIONS:
            yield " ".join(each.text for each in (token, *islice(rest, _DECLARATIONS[token.keyword]))) + "\n"
        elif (last, token.keyword) == ("INSERT", "DATA"):
            yield from _blocks(update, rest)
        last = token.keyword


def _blocks(update: str, rest: Iterator[Token]) -> Iterator[str]:
    """TriG wants the default graph's triples in braces of their own, and no full stop after a graph."""
    depth = start = 0
    for token in rest:
        depth += {"{": 1, "}": -1}.get(token.text, 0)
        if (token.text, depth) in (("{", 1), ("}", 1)):
            yield update[start : token.start + 1] if start else ""
            start = token.start + 1
        elif depth == 1 and token.text == "." and _is_blank(update[start : token.start]):
            start = token.start + 1
        elif depth == 0 or (depth == 1 and token.keyword == "GRAPH"):
            yield f"{{{update[start : token.start]}}}\n"
            start = token.start
        if depth == 0:
            return


def _is_blank(text: str) -> bool:
    return next(tokens(text), None) is None
