"""What a stored node or fact looks like as a vertex or an edge."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from uuid import UUID, uuid5

from hitherto.model.graph import ALIAS, BOOKKEEPING, LABEL, NAME, WRITTEN_AS, Fact, Kind, Literal, Node
from hitherto.model.literals import from_json, value_of
from hitherto.query.cypher.elements import Edge, Vertex
from hitherto.query.cypher.values import INTEGERS

ORIGIN = "cypher"
ALIASES = "aliases"
MENTIONS, FOLLOWED_BY = "MENTIONS", "FOLLOWED_BY"
ANNOTATIONS = ("confidence", "valid_from", "valid_until")

_WRITTEN_AS_A_GRAPH = (ORIGIN, "import", "rdf")
DENIED = "NOT_"
_DERIVED = UUID("01a2ab7e-0000-7000-8000-000000000001")


def label_of(kind: Kind) -> str:
    return kind.title().replace("_", "")


def name_of(fact: Fact) -> str:
    """A fact's key or type. One that is denied must never match as if it held."""
    relation = fact.triple.relation or "_"  # A store may hold a blank one, which Neo4j would refuse.
    return ALIASES if relation == ALIAS else DENIED * fact.negated + relation


def vertex(node: Node, facts: Iterable[Fact]) -> Vertex:
    """The facts are those with a literal object, oldest first. Several values of one key make a list."""
    labels = [] if node.kind is Kind.ENTITY else [label_of(node.kind)]
    values: defaultdict[str, list[Literal]] = defaultdict(list)
    aliases = []
    for fact in facts:
        relation, target = fact.triple.relation, fact.triple.object
        assert isinstance(target, Literal)
        if relation == LABEL:
            labels.append(target.text)
        elif relation == ALIAS:
            aliases.append(target.text)
        elif relation == NAME:
            values[NAME] = [target]
        elif relation not in BOOKKEEPING:
            values[name_of(fact)].append(target)
    properties: dict[str, Any] = {ALIASES: list(dict.fromkeys(aliases))} if aliases else {}
    for key, listed in values.items():
        distinct = [_fitted(value_of(each)) for each in dict.fromkeys(listed)]
        properties[key] = distinct if distinct[1:] else distinct[0]
    return Vertex(node.id, tuple(dict.fromkeys(labels)), _present(recorded(node) | properties))


def recorded(node: Node) -> dict[str, Any]:
    """The properties that come from a node's own record, rather than from facts."""
    if node.kind is Kind.ENTITY:
        return _present({"iri": node.iri})
    if node.kind is Kind.SESSION:
        fields = {"id": node.session, "at": node.at, "summary": node.text}
    else:
        fields = {"id": node.id, "at": node.at, "text": node.text, "session": node.session}
    # A message's metadata is its writer's, and must not pass for its text or its speaker.
    more = {"metadata": node.metadata or None} if node.kind is Kind.MESSAGE else node.metadata
    return _present({**_fitted(dict(more)), **fields, "speaker": node.speaker, "role": node.role})


def edge(fact: Fact, start: str, end: str, *, dated: bool = False) -> Edge:
    """What was written as a graph comes back as written. What was learned also says how sure, and when."""
    properties = _fitted(from_json(fact.properties)) if fact.properties else {}
    properties.pop(WRITTEN_AS, None)
    annotations: dict[str, Any] = {"confidence": fact.confidence if fact.confidence < 1 else None}
    if dated or fact.origin not in _WRITTEN_AS_A_GRAPH:
        annotations = {name: getattr(fact, name) for name in ANNOTATIONS}
    return Edge(fact.id, name_of(fact), start, end, _present(annotations | properties))


def link(type: str, start: str, end: str, holder: str | None = None) -> Edge:
    """An edge that is no fact, but is read from the record."""
    return Edge(link_id(type, start, end), type, start, end, {}, holder)


def link_id(*parts: str) -> str:
    return str(uuid5(_DERIVED, " ".join(parts)))


def _fitted(value: Any) -> Any:
    """Cypher's integers have 64 bits. A longer one keeps its digits, as text."""
    match value:
        case int() if value not in INTEGERS:
            return str(value)
        case list():
            return [_fitted(each) for each in value]
        case dict():
            return {key: _fitted(each) for key, each in value.items()}
    return value


def _present(properties: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in properties.items() if value is not None}
