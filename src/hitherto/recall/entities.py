"""Entities as a reader sees them: through merges, and by name."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime

from hitherto.model.graph import Entity, Fact, Literal
from hitherto.model.results import Statement
from hitherto.store.graph import Graph


class Directory:
    """Looks entities up within one transaction. Every entity that it gives is the survivor of any merges."""

    def __init__(self, graph: Graph, known_at: datetime | None = None) -> None:
        self._graph = graph
        self._redirects = graph.facts.redirects(known_at)
        self._merged: defaultdict[str, list[str]] = defaultdict(list)
        for duplicate in self._redirects:
            self._merged[self.survivor(duplicate)].append(duplicate)

    def survivor(self, id: str) -> str:
        while id in self._redirects:
            id = self._redirects[id]
        return id

    def with_duplicates(self, ids: Iterable[str]) -> list[str]:
        """The entities and all that were merged into them: facts stay on the id that they were told of."""
        survivors = dict.fromkeys(map(self.survivor, ids))
        return [each for id in survivors for each in (id, *self._merged.get(id, ()))]

    def get(self, ids: Collection[str]) -> dict[str, Entity]:
        found = self._graph.names.entities({self.survivor(id) for id in ids})
        return {id: found[survivor] for id in ids if (survivor := self.survivor(id)) in found}

    def find(self, name: str) -> list[Entity]:
        """The entities that a name may mean: those that go by it, or else those that it is short for."""
        raise NotImplementedError

    def statements(self, facts: Collection[Fact]) -> list[Statement]:
        ends = {end for fact in facts for end in (fact.triple.subject, fact.triple.object)}
        entities = self.get([end for end in ends if isinstance(end, str)])

        def name(end: str | Literal) -> str:
            if isinstance(end, Literal):
                return end.text
            return entities[end].name if end in entities else end

        return [
            Statement(
                id=fact.id,
                src=name(fact.triple.subject),
                rel=fact.triple.relation,
                dst=name(fact.triple.object),
                negated=fact.negated,
                valid_from=fact.valid_from,
                valid_until=fact.valid_until,
                confidence=fact.confidence,
                properties=fact.properties,
            )
            for fact in facts
        ]
