"""Which passages a caller's filters leave in."""

from collections.abc import Sequence

import numpy as np

from hitherto.language.terms import hashed, terms
from hitherto.recall.arrays import Mask
from hitherto.recall.entities import Directory
from hitherto.recall.index import Index
from hitherto.recall.scope import Scope
from hitherto.store.graph import Graph
from hitherto.store.rows import micros


def within(scope: Scope, index: Index, graph: Graph) -> Mask:
    """All but `as_of`, since what was said later can still prove what was true then."""
    allowed = np.ones(len(index), np.bool_)
    if scope.session is not None:
        allowed &= index.columns.session == index.sessions.get(scope.session, -1)
    if scope.since:
        allowed &= index.columns.at >= micros(scope.since)
    if scope.until:
        allowed &= index.columns.at <= micros(scope.until)
    if scope.view.known_at:
        allowed &= index.columns.recorded_at <= micros(scope.view.known_at)
    if scope.about:
        allowed &= _about(scope.about, index, graph, Directory(graph, scope.view.known_at))
    return allowed


def said_by_then(scope: Scope, index: Index) -> Mask:
    as_of = scope.view.as_of
    return index.columns.at <= micros(as_of) if as_of else np.ones(len(index), np.bool_)


def _about(names: Sequence[str], index: Index, graph: Graph, directory: Directory) -> Mask:
    """The passages of texts that mention one of the entities, and those that hold every word of a name."""
    entities = directory.with_duplicates(entity.id for name in names for entity in directory.find(name))
    found = np.zeros(len(index), np.bool_)
    found[index.rows([passage.seq for passage in graph.passages.of(graph.mentions.naming(entities))])] = True
    for name in names:
        if words := set(hashed(terms(name))):
            holding = np.concatenate([np.unique(index.terms.rows(word)) for word in words])
            found |= np.bincount(holding, minlength=len(index)) == len(words)
    return found
