"""What an endpoint should hold, by subject.

A subject is the unit that is replaced there. Deleting by subject needs no memory of what was sent, so it
works for what has since been erased, and it never has to match a literal that the server may have respelt.
"""

import hashlib
import re
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import pyoxigraph as ox

from hitherto.graph.entities import EntityLookup
from hitherto.model.graph import BOOKKEEPING
from hitherto.query.following import Changed
from hitherto.query.sparql import terms
from hitherto.query.sparql.describing import Describer, Description
from hitherto.query.sparql.staleness import Stale, stale
from hitherto.query.sparql.terms import Line
from hitherto.query.sparql.vocabulary import FACT, HI, HISTORY, SESSION, XSD, minted
from hitherto.store.unit_of_work import Tables

# Virtuoso takes these in, but then no DELETE matches them.
_NOT_FINITE = re.compile(rf'("[+-]?(?:INF|Infinity|NaN)")\^\^<{XSD}(?:double|float)>', re.IGNORECASE)
_DIRECTION = re.compile(r"--(?:ltr|rtl)\Z")


class Copy(NamedTuple):
    subjects: dict[str, list[Line]]
    """One that has no lines is to be removed."""
    whole: bool


def copy_of(graph: Tables, changed: Changed | None, *, rdf_12: bool) -> Copy:
    describer = Describer(graph, reify=not rdf_12)
    outdated = stale(graph, changed)
    part = outdated and _part(graph, describer, outdated)
    described, wanted = part or (describer.everything(), set())
    subjects: dict[str, set[Line]] = {_named(subject): set() for subject in wanted}
    for line in (line for each in described for line in (*each.stated, *each.record)):
        if not part or line.subject in wanted:
            portable = _portable(line, rdf_12)
            subjects.setdefault(portable.subject, set()).add(portable)
    return Copy({subject: sorted(lines) for subject, lines in subjects.items()}, whole=not part)


def digest(lines: Iterable[Line]) -> str:
    return hashlib.blake2b(terms.n_quads(lines).encode(), digest_size=12).hexdigest()


def graph_in(home: str, graph: str) -> str:
    """The owner's counterpart of a graph. Under its own name it could hold someone else's triples too."""
    name = graph[1:-1]
    if name.startswith(SESSION) or name == HISTORY:
        return f"<{home}:{name.removeprefix(HI)}>"
    return f"<{minted(f'{home}:graph:', name) if name else home}>"


def _part(
    graph: Tables, describer: Describer, outdated: Stale
) -> tuple[Iterable[Description], set[str]] | None:
    """The subjects that are out of date, and all that is said of them."""
    touched = (fact.triple.subject for fact in graph.scans.versions(outdated.facts))
    nodes = set(EntityLookup(graph).with_duplicates([*outdated.nodes, *touched]))
    subjects = {*map(describer.term, nodes), *(f"<{minted(FACT, id)}>" for id in outdated.facts)}
    # A user's note on a fact makes a node with the fact's IRI. That is too rare to be worth following.
    if graph.nodes.with_iris([subject[1:-1] for subject in subjects if subject.startswith(f"<{HI}")]):
        return None
    leaving = graph.facts.leaving(nodes) + graph.facts.leaving(nodes, BOOKKEEPING)
    facts = outdated.facts | {fact.id for fact in leaving}
    return chain(describer.nodes(nodes), describer.facts(facts)), subjects


def _portable(line: Line, rdf_12: bool) -> Line:
    target = line.object
    if target.startswith("<<") and terms.BLANK in target:
        (quad,) = terms.parsed(terms.n_quads([line]))
        target = terms.text_of(
            terms.relabelled(quad.object, lambda node: ox.NamedNode(_named(str(node))[1:-1]))
        )
    if not rdf_12:
        target = (
            f"{terms.string(target)}^^<{terms.TERM}>"
            if target.startswith("<<")
            else _DIRECTION.sub("", target)
        )
    if not_finite := _NOT_FINITE.fullmatch(target):
        target = not_finite[1]
    return Line(_named(line.subject), line.predicate, _named(target), _named(line.graph))


def _named(term: str) -> str:
    """A later request can't refer to a blank node, so each gets an IRI."""
    return f"<{minted(f'{HI}blank:', term[2:])}>" if term.startswith(terms.BLANK) else term
