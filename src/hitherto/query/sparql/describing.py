"""Facts and nodes as quads. Each is described on its own, so that a follower can replace just that one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from hitherto.graph.entities import EntityLookup
from hitherto.model.graph import (
    ALIAS,
    BOOKKEEPING,
    CLOSED,
    LABEL,
    NAME,
    SAME_AS,
    WRITTEN_AS,
    Fact,
    Kind,
    Literal,
    Node,
    Source,
    Stance,
)
from hitherto.model.literals import from_json, literal
from hitherto.model.time import View
from hitherto.query.sparql import terms, vocabulary
from hitherto.query.sparql.terms import Line
from hitherto.query.sparql.vocabulary import FACT, HI, HISTORY, PROV, RDF, REL, SCHEMA, SESSION, minted
from hitherto.store.unit_of_work import Tables

TYPE = f"<{RDF}type>"
_PAGE = 2000


@dataclass(frozen=True, slots=True)
class Description:
    """An empty one stands for a fact or a node that is not in view."""

    id: str
    stated: Sequence[Line] = ()
    """The fact's triple, in each graph that has it. Other facts may state the same."""
    record: Sequence[Line] = ()
    """What the memory itself says about this fact or node, and about no other."""


class Describer:
    """Describes one snapshot. With `reify` annotations are RDF 1.1 reification, which every tool reads."""

    def __init__(self, graph: Tables, view: View | None = None, *, reify: bool = False) -> None:
        self._graph, self._view, self._reify = graph, view or View(), reify
        self._moment = self._view.as_of or self._view.known_at or graph.transaction.at
        self._lookup = EntityLookup(graph, self._view.known_at)
        self._nodes: dict[str, Node] = {}
        self._terms: dict[str, str] = {}

    def everything(self) -> Iterator[Description]:
        yield from self.nodes([id for kind in vocabulary.KINDS for id in self._graph.scans.ids(kind)])
        yield from self.facts(self._graph.scans.fact_ids())

    def nodes(self, ids: Iterable[str]) -> Iterator[Description]:
        for page in _pages(ids):
            nodes = self._graph.nodes.get(page)
            recorded = self._graph.nodes.recorded_at(page) if self._view.known_at else {}
            for id in page:
                node = nodes.get(id)
                if node and node.kind is not Kind.ENTITY and self._in_view(node.at, recorded.get(id)):
                    yield Description(id, record=list(self._node(node)))
                else:
                    yield Description(id)

    def facts(self, ids: Iterable[str]) -> Iterator[Description]:
        for page in _pages(ids):
            versions = self._graph.scans.versions(page)
            first_recorded = {fact.id: fact.recorded_at for fact in reversed(versions)}
            believed = {fact.id: fact for fact in versions if fact.believed_at(self._view.known_at)}
            sources = self._sources(believed.values())
            self._load(end for fact in believed.values() for end in fact.triple.nodes)
            self._load(source.message for listed in sources.values() for source in listed if source.message)
            deleted = self._deleted({fact.triple.subject for fact in believed.values()})
            for id in page:
                fact = believed.get(id)
                if not fact or _is_private(fact):
                    yield Description(id)
                else:
                    yield self._fact(fact, sources[id], first_recorded[id], fact.triple.subject in deleted)

    def term(self, id: str) -> str:
        """A node's IRI, which it keeps for life."""
        if id not in self._terms:
            self._load([id])
        return self._terms[id]

    def _fact(
        self, fact: Fact, sources: list[Source], recorded: datetime | None, deleted: bool
    ) -> Description:
        triple = self._triple(fact)
        messages = [self._nodes[each.message] for each in sources if each.message in self._nodes]
        bookkeeping = fact.triple.relation in BOOKKEEPING
        home = (fact.graph and terms.resource(fact.graph)) or ""
        graphs = [] if fact.negated else [_session(each.session) for each in messages if each.session]
        # A deleted node keeps its names and labels in the store, but they no longer say anything.
        if not fact.negated and fact.holds_at(self._moment) and not (deleted and bookkeeping):
            graphs += [home, ""] if messages else [home]
        stated = [Line(*triple, graph) for graph in dict.fromkeys(graphs)]

        # A user's own RDF stands alone in its graph, as it was written. Its past is kept apart.
        foreign = not messages and self._is_foreign(fact)
        if (foreign or bookkeeping) and fact.valid_until is None:
            return Description(fact.id, stated)
        said = min((each.said_at for each in sources), default=recorded)
        notes = [*self._reification(triple, fact.negated), *_annotations(fact, said)]
        notes += [(f"<{PROV}wasDerivedFrom>", self.term(each.id)) for each in messages]
        notes += [(f"<{HI}graph>", home)] if home else []
        subject, graph = f"<{minted(FACT, fact.id)}>", f"<{HISTORY}>" if foreign else ""
        return Description(fact.id, stated, [Line(subject, *note, graph) for note in dict.fromkeys(notes)])

    def _triple(self, fact: Fact) -> tuple[str, str, str]:
        subject, relation, target = fact.triple.subject, fact.triple.relation, fact.triple.object
        # A duplicate's facts are its survivor's, but for its name and for what was written about it as RDF.
        if fact.origin != vocabulary.AS_WRITTEN and relation not in (NAME, SAME_AS):
            subject = self._lookup.survivor(subject)
            target = self._lookup.survivor(target) if isinstance(target, str) else target
        written = terms.iri(fact.properties.get(WRITTEN_AS))
        if relation == LABEL and isinstance(target, Literal):
            return self.term(subject), TYPE, written or f"<{vocabulary.class_of(target.text)}>"
        end = self.term(target) if isinstance(target, str) else terms.value(target)
        return self.term(subject), written or f"<{vocabulary.predicate_of(relation)}>", end

    def _reification(self, triple: tuple[str, str, str], negated: bool) -> list[tuple[str, str]]:
        if not self._reify:
            return [(f"<{HI}denies>" if negated else f"<{RDF}reifies>", f"<<( {' '.join(triple)} )>>")]
        parts = (f"<{RDF}{part}>" for part in ("subject", "predicate", "object"))
        return [(TYPE, f"<{HI}Denial>" if negated else f"<{RDF}Statement>"), *zip(parts, triple, strict=True)]

    def _node(self, node: Node) -> Iterator[Line]:
        notes = [
            (TYPE, f"<{vocabulary.KINDS[node.kind]}>"),
            (f"<{SCHEMA}dateCreated>", terms.moment(node.at)),
        ]
        strings = {f"<{SCHEMA}text>": node.text, f"<{HI}speaker>": node.speaker, f"<{HI}role>": node.role}
        if node.kind is Kind.SESSION:
            strings[f"<{SCHEMA}identifier>"] = node.session
        elif node.session:
            notes.append((f"<{HI}session>", _session(node.session)))
        notes += [(predicate, terms.string(text)) for predicate, text in strings.items() if text is not None]
        notes += [(f"<{SCHEMA}isPartOf>", self.term(node.parent))] if node.parent else []
        mentioned = dict.fromkeys(map(self._lookup.survivor, self._graph.mentions.of(node.id)))
        notes += [(f"<{SCHEMA}mentions>", self.term(entity)) for entity in mentioned]
        subject = _term(node)
        return (Line(subject, *note) for note in (*notes, *_properties(node.metadata)))

    def _is_foreign(self, fact: Fact) -> bool:
        """Whether it is a bare triple about something of the user's, to which nothing was added since."""
        subject = self._nodes.get(fact.triple.subject)
        bare = fact.confidence == 1 and fact.properties.keys() <= {WRITTEN_AS}
        return bare and fact.origin == vocabulary.AS_WRITTEN and bool(fact.graph or (subject and subject.iri))

    def _sources(self, facts: Collection[Fact]) -> defaultdict[str, list[Source]]:
        """What asserted each fact. One that was only ever told of as over rests on that telling."""
        found: defaultdict[str, list[Source]] = defaultdict(list)
        said = self._graph.sources.about(fact.triple for fact in facts)
        for source in sorted(said, key=lambda source: source.seq):
            if source.fact and self._in_view(source.said_at, source.recorded_at):
                found[source.fact].append(source)
        for id, listed in found.items():
            found[id] = [source for source in listed if source.stance is not Stance.ENDED] or listed
        return found

    def _deleted(self, nodes: Collection[str]) -> set[str]:
        marks = self._graph.facts.leaving(self._lookup.with_duplicates(nodes), [CLOSED], self._view.known_at)
        return set(self._lookup.with_duplicates(m.triple.subject for m in marks if m.holds_at(self._moment)))

    def _load(self, ids: Iterable[str]) -> None:
        missing = set(ids) - self._terms.keys()
        self._nodes |= self._graph.nodes.get(missing)
        for id in missing:
            self._terms[id] = _term(self._nodes[id]) if id in self._nodes else f"<{vocabulary.node_iri(id)}>"

    def _in_view(self, said: datetime, recorded: datetime | None) -> bool:
        as_of, known_at = self._view.as_of, self._view.known_at
        return not (as_of and said > as_of) and not (known_at and recorded and recorded > known_at)


def _is_private(fact: Fact) -> bool:
    relation = fact.triple.relation
    marks = relation.startswith("@") and relation not in (ALIAS, LABEL, SAME_AS)
    return marks or bool(fact.properties.get(vocabulary.IMPLIED))


def _term(node: Node) -> str:
    if node.kind is Kind.SESSION and node.session:
        return _session(node.session)
    return (node.iri and terms.resource(node.iri)) or f"<{vocabulary.node_iri(node.id)}>"


def _session(name: str) -> str:
    return f"<{minted(SESSION, name)}>"


def _annotations(fact: Fact, said: datetime | None) -> Iterator[tuple[str, str]]:
    yield f"<{HI}confidence>", terms.value(literal(Decimal(repr(fact.confidence))))
    times = {
        f"{HI}validFrom": fact.valid_from,
        f"{HI}validUntil": fact.valid_until,
        f"{PROV}generatedAtTime": said,
    }
    yield from ((f"<{predicate}>", terms.moment(at)) for predicate, at in times.items() if at)
    yield from _properties(fact.properties)


def _properties(properties: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in properties.items():
        if value is not None and name != WRITTEN_AS:
            yield f"<{minted(REL, name)}>", terms.value(literal(from_json(value)))


def _pages(ids: Iterable[str]) -> Iterator[list[str]]:
    listed = list(ids)
    return (listed[start : start + _PAGE] for start in range(0, len(listed), _PAGE))
