"""Find where a user's indexes no longer match the text and the facts, and derive them again."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from hitherto.graph.vectors import SETTING
from hitherto.language.text import names
from hitherto.learn import indexing
from hitherto.learn.remember import embed_later
from hitherto.model.graph import ALIAS, NAME, Kind, Literal, Node
from hitherto.store.unit_of_work import Tables

_PAGE = 500


@dataclass(frozen=True, slots=True)
class Flaws:
    texts: Collection[str]
    """Nodes whose passages are missing, or are not those of their text."""
    entities: Collection[str]
    """Those that one of their names doesn't lead to."""
    vectors: Collection[str]
    """Nodes with a passage that has no vector, and none on its way."""
    strays: int


def flaws(graph: Tables) -> Flaws:
    indexed = graph.consistency.names()
    unnamed = {
        entity
        for entity, name in _names(graph, graph.scans.ids(Kind.ENTITY))
        if not indexed >= {(entity, names.key(name), 1), *((entity, word, 0) for word in names.words(name))}
    }
    unembedded = set(graph.consistency.without_vectors()).difference(graph.erasure_search.pending())
    return Flaws(list(_miscut(graph)), unnamed, unembedded, graph.consistency.strays())


def repair(graph: Tables, found: Flaws) -> None:
    """It reads each node afresh, so what was forgotten since the flaws were found stays forgotten."""
    # The log never heard of the rows that were lost. This makes running processes load their index afresh.
    graph.transaction.log("settings", SETTING)
    graph.consistency.drop_strays()
    for entity, name in _names(graph, found.entities):
        indexing.add_name(graph, entity, name)
    for node in graph.nodes.get(found.texts).values():
        graph.passages.remove([node.id])
        indexing.cut(graph, node)
    for id in {*found.texts, *found.vectors}:
        if graph.passages.unembedded(id):
            embed_later(graph, id)


def _names(graph: Tables, entities: Collection[str]) -> Iterator[tuple[str, str]]:
    for fact in graph.facts.leaving(entities, (NAME, ALIAS)):
        if isinstance(name := fact.triple.object, Literal) and not fact.valid_until:
            yield fact.triple.subject, name.text


def _miscut(graph: Tables) -> Iterator[str]:
    for kind in Kind:
        nodes: Iterator[Node] = graph.snapshot.nodes(kind)
        while page := {node.id: node for node in islice(nodes, _PAGE)}:
            stored = defaultdict(list)
            for id, start, end, terms in graph.consistency.keywords(page):
                stored[id].append((start, end, terms))
            yield from (id for id, node in page.items() if sorted(stored[id]) != indexing.keywords(node))
