"""Read a user's graph as vertices and edges: all of it, or what has changed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest

from hitherto.graph.entities import EntityLookup
from hitherto.graph.rules import LIFTS, REPLACED_BY
from hitherto.model.graph import BOOKKEEPING, CLOSED, NAME, SAME_AS, Fact, Kind, Literal, Node
from hitherto.model.time import PRESENT, Outlook
from hitherto.query.cypher import shapes
from hitherto.query.cypher.elements import Edge, Patch, Vertex
from hitherto.query.cypher.shapes import FOLLOWED_BY, MENTIONS, link
from hitherto.query.following import Changed
from hitherto.store.unit_of_work import Tables


def project(graph: Tables, changed: Changed | None, outlook: Outlook = PRESENT) -> Patch:
    """Only the present is patched. Another outlook is read whole whenever anything has changed."""
    reader = Reader(graph, outlook)
    return (changed is not None and outlook == PRESENT and reader.part(changed)) or reader.whole()


class Reader:
    def __init__(self, graph: Tables, outlook: Outlook = PRESENT) -> None:
        self._graph, self._history = graph, outlook.history
        self._known_at = outlook.view.known_at
        self._then = outlook.view.as_of or self._known_at
        self._moment = self._then or graph.transaction.at
        self._lookup = EntityLookup(graph, self._known_at)

    def whole(self) -> Patch:
        facts = [fact for fact in self._graph.scans.all_versions() if self._counts(fact)]
        nodes = {node.id: node for kind in Kind for node in self._graph.nodes.of_kind(kind)}
        if self._then:
            nodes = self._there_then(nodes, facts)
        sessions = {node.session: node for node in nodes.values() if node.kind is Kind.SESSION}
        edges = [*self._edges(facts), *self._links(nodes.values(), sessions)]
        return Patch(
            self._vertices(nodes, facts), {edge.id: edge for edge in edges} | self._timeline(sessions), True
        )

    def part(self, changed: Changed) -> Patch | None:
        """None after an erasure, a merge or a revival, whose effects reach further than the log tells."""
        graph = self._graph
        versions = graph.scans.versions(changed.get("facts", ()))
        nodes = graph.nodes.get(changed.get("nodes", ()))
        erased = len(nodes) + len({fact.id for fact in versions}) < sum(
            len(changed.get(table, ())) for table in ("nodes", "facts")
        )
        if erased or any(map(_reaches_far, versions)):
            return None
        described = {fact.triple.subject for fact in versions if isinstance(fact.triple.object, Literal)}
        nodes |= graph.nodes.get({self._lookup.survivor(id) for id in described} - nodes.keys())
        records = [node for node in nodes.values() if node.kind is not Kind.ENTITY]
        names = {node.session for node in records if node.session}
        sessions = {each.session: each for each in map(graph.nodes.session, names) if each}

        edges: dict[str, Edge | None] = {f.id: None for f in versions if isinstance(f.triple.object, str)}
        found = [*self._edges(filter(self._counts, versions)), *self._links(records, sessions)]
        for session in (node for node in records if node.kind is Kind.SESSION):
            mentioned = graph.nodes.mentioned_in(session.session or "")
            found += [self._mention(session.id, entity) for entity in mentioned]
        edges |= {edge.id: edge for edge in found}
        if any(node.at <= sessions[node.session].at for node in records if node.session in sessions):
            edges |= self._timeline({node.session: node for node in graph.nodes.of_kind(Kind.SESSION)})
        return Patch(self.vertices(nodes), edges)

    def vertices(self, nodes: Mapping[str, Node]) -> dict[str, Vertex | None]:
        facts = self._graph.facts.values_of(self._lookup.with_duplicates(nodes))
        return self._vertices(nodes, filter(self._counts, facts))

    def _counts(self, fact: Fact) -> bool:
        return fact.believed_at(self._known_at) and (self._history or fact.holds_at(self._moment))

    def _there_then(self, nodes: dict[str, Node], facts: Iterable[Fact]) -> dict[str, Node]:
        """An entity that was first spoken of later is there all the same if a fact about it held."""
        if self._known_at:
            recorded = self._graph.nodes.recorded_at(nodes)
            nodes = {id: node for id, node in nodes.items() if recorded[id] <= self._known_at}
        stated = (fact.triple for fact in facts if fact.triple.relation not in BOOKKEEPING)
        ends = {self._lookup.survivor(id) for triple in stated for id in triple.nodes}
        return {id: n for id, n in nodes.items() if self._history or n.at <= self._moment or id in ends}

    def _vertices(self, nodes: Mapping[str, Node], facts: Iterable[Fact]) -> dict[str, Vertex | None]:
        values: defaultdict[str, list[Fact]] = defaultdict(list)
        for fact in facts:
            if isinstance(fact.triple.object, Literal):
                survivor = self._lookup.survivor(subject := fact.triple.subject)
                # A survivor has its duplicates' labels and values, but goes by its own name alone.
                if survivor == subject or fact.triple.relation not in (NAME, CLOSED):
                    values[survivor].append(fact)

        def shown(node: Node) -> bool:
            if self._lookup.survivor(node.id) != node.id or LIFTS in _fields_of_a_rule(node):
                return False
            successor = _fields_of_a_rule(node).get(REPLACED_BY)
            replaced = successor is not None and (not self._then or successor in nodes)
            return self._history or not (
                replaced or any(f.triple.relation == CLOSED for f in values[node.id])
            )

        return {id: shapes.vertex(node, values[id]) if shown(node) else None for id, node in nodes.items()}

    def _edges(self, facts: Iterable[Fact]) -> Iterator[Edge]:
        survivor = self._lookup.survivor
        for fact in facts:
            triple = fact.triple
            if isinstance(triple.object, str) and triple.relation not in BOOKKEEPING:
                yield shapes.edge(
                    fact, survivor(triple.subject), survivor(triple.object), dated=self._history
                )

    def _links(self, nodes: Iterable[Node], sessions: Mapping[str | None, Node]) -> Iterator[Edge]:
        records = {node.id: node for node in nodes if node.kind is not Kind.ENTITY}
        for node in records.values():
            session = sessions.get(node.session)
            if (above := node.parent or (session and session.id)) and above != node.id:
                yield link(f"HAS_{node.kind.upper()}", above, node.id)
        for id, entity in self._graph.mentions.pairs(records):
            yield self._mention(id, entity)
            if session := sessions.get(records[id].session):
                yield self._mention(session.id, entity)

    def _mention(self, node: str, entity: str) -> Edge:
        return link(MENTIONS, node, self._lookup.survivor(entity), holder=node)

    def _timeline(self, sessions: Mapping[str | None, Node]) -> dict[str, Edge | None]:
        """Each session's edge to the next. Its id is of its start alone, so that a new one replaces it."""
        extents = self._graph.nodes.extents() if sessions else {}
        ordered = sorted(
            sessions.values(),
            key=lambda node: extents[node.session].first if node.session in extents else node.at,
        )
        edges: dict[str, Edge | None] = {}
        for session, following in zip_longest(ordered, ordered[1:]):
            id = shapes.link_id(FOLLOWED_BY, session.id)
            edges[id] = Edge(id, FOLLOWED_BY, session.id, following.id, {}) if following else None
        return edges


def _reaches_far(fact: Fact) -> bool:
    relation = fact.triple.relation
    return relation == SAME_AS or (relation == CLOSED and fact.valid_until is not None)


def _fields_of_a_rule(node: Node) -> Mapping[str, str]:
    return node.metadata if node.kind is Kind.RULE else {}
