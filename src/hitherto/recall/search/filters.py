"""Which passages a caller's filters leave in."""

from collections.abc import Sequence

import numpy as np

from hitherto.graph.entities import EntityLookup
from hitherto.graph.profiles import title_holders
from hitherto.language.text.terms import hashed, terms
from hitherto.model.graph import SELF, Kind
from hitherto.recall.search.arrays import Mask
from hitherto.recall.search.columns import NOBODY
from hitherto.recall.search.index import Index
from hitherto.recall.search.scope import Scope
from hitherto.store.rows import micros
from hitherto.store.unit_of_work import Tables


def within(scope: Scope, index: Index, graph: Tables) -> Mask:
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
    if scope.kind:
        allowed &= _of_kind(scope.kind, index, graph)
    if scope.among is not None:
        allowed &= np.isin(index.columns.node, graph.nodes.seqs_of(scope.among))
    if scope.project:
        elsewhere = [index.sessions[name] for name in scope.project.elsewhere if name in index.sessions]
        shared = np.isin(index.columns.node, graph.nodes.seqs_of(scope.project.shared))
        allowed &= ~np.isin(index.columns.session, elsewhere) | shared
    if scope.about:
        about = _about(scope.about, index, graph, EntityLookup(graph, scope.view.known_at))
        if scope.kind is Kind.SESSION:  # One turn names someone, and another tells what it was about.
            about = np.isin(index.columns.session, index.columns.session[about])
        allowed &= about
    return allowed


def said_by_then(scope: Scope, index: Index) -> Mask:
    as_of = scope.view.as_of
    return index.columns.at <= micros(as_of) if as_of else np.ones(len(index), np.bool_)


def _of_kind(kind: Kind, index: Index, graph: Tables) -> Mask:
    if kind is Kind.SESSION:
        return np.asarray(index.columns.session != NOBODY)
    if kind is Kind.MESSAGE:  # They are most of the memory, so the others are the fewer to read.
        return ~np.isin(index.columns.node, graph.nodes.seqs(set(Kind) - {Kind.MESSAGE, Kind.ENTITY}))
    return np.isin(index.columns.node, graph.nodes.seqs([kind, Kind.STEP] if kind is Kind.TRACE else [kind]))


def _about(names: Sequence[str], index: Index, graph: Tables, lookup: EntityLookup) -> Mask:
    """The passages of texts that mention one of the entities, and those that hold every word of a name."""
    holders = [entity for name in names for entity in title_holders(graph, lookup, name)]
    named = [entity for name in names for entity in lookup.find(name)]
    mentioning = graph.mentions.naming(lookup.with_duplicates(entity.id for entity in (*named, *holders)))
    found = np.zeros(len(index), np.bool_)
    found[index.rows([passage.seq for passage in graph.passages.of(mentioning)])] = True
    for name in (*names, *(holder.name for holder in holders if holder.id != SELF)):
        if words := set(hashed(terms(name))):
            holding = np.concatenate([np.unique(index.terms.rows(word)) for word in words])
            found |= np.bincount(holding, minlength=len(index)) == len(words)
    return found
