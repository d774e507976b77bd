"""The search functions that a query may call."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import pyoxigraph as ox

from hitherto.language.text.terms import terms as stems
from hitherto.query.sparql import terms
from hitherto.query.sparql.vocabulary import HI, SCHEMA

_WORDED = (ox.NamedNode(f"{SCHEMA}text"), ox.NamedNode(f"{SCHEMA}name"))


class Operand(NamedTuple):
    text: str
    iri: str | None = None
    """The node whose text it is. That node may have vectors already."""


Pair = tuple[Operand, Operand]
Scores = Mapping[Pair, float]


class Functions:
    """Each takes a literal, or a node for its text or else its name. With anything else it is unbound.

    The embedder lives in the caller's process. So `similarity` notes the pairs that it has no score for, and
    the caller scores them and runs the query again.
    """

    def __init__(self, store: ox.Store, scores: Scores) -> None:
        self._store, self._scores = store, scores
        self.unscored: set[Pair] = set()

    def by_iri(self) -> dict[ox.NamedNode, Callable[..., Any]]:
        return {ox.NamedNode(HI + each.__name__): each for each in (self.matches, self.similarity)}

    def matches(self, *arguments: terms.Term) -> ox.Literal | None:
        """Whether the first holds every word of the second, by the stems that keyword search uses."""
        if not (pair := self._pair(arguments)):
            return None
        text, words = (_stems(each.text) for each in pair)
        return ox.Literal(bool(words) and words <= text)

    def similarity(self, *arguments: terms.Term) -> ox.Literal | None:
        if not (pair := self._pair(arguments)):
            return None
        if pair in self._scores:
            return ox.Literal(self._scores[pair])
        self.unscored.add(pair)
        return None

    def _pair(self, arguments: tuple[terms.Term, ...]) -> Pair | None:
        match [self._operand(each) for each in arguments]:
            case [Operand() as first, Operand() as second]:
                return first, second
        return None

    def _operand(self, term: terms.Term) -> Operand | None:
        if isinstance(term, ox.Literal):
            return Operand(term.value)
        if isinstance(term, ox.Triple):
            return None
        for predicate in _WORDED:
            found = (quad.object for quad in self._store.quads_for_pattern(term, predicate, None))
            if texts := sorted(each.value for each in found if isinstance(each, ox.Literal)):
                return Operand("\n".join(texts), terms.name_of(term))
        return None


@lru_cache(16)
def _stems(text: str) -> frozenset[str]:
    return frozenset(stems(text))
