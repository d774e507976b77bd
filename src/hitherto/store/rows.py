"""Values to rows and back."""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from hitherto.model.graph import Fact, Kind, Literal, Node, Sole, Source, Stance, Triple

Row = Sequence[Any]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)

NODE = "id, kind, at, text, session, speaker, role, parent, iri, metadata, utc_offset"
_TRIPLE = "subject, relation, object, datatype, language"
FACT = (
    f"id, {_TRIPLE}, origin, negated, confidence, valid_from, valid_until, properties, graph,"
    " recorded_at, retracted_at"
)
SOURCE = (
    f"{_TRIPLE}, stance, said_at, origin, sole, valid_from, valid_until, confidence, properties,"
    " message, span_start, span_end, fact, seq, recorded_at"
)


class Vector(bytes):
    """Little-endian 16-bit floats. The type tells a back end that they are bound for a vector column."""


def micros(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


def moment(value: int) -> datetime:
    return _EPOCH + value * _MICROSECOND


def _micros(moment: datetime | None) -> int | None:
    return None if moment is None else micros(moment)


def _moment(value: int | None) -> datetime | None:
    return None if value is None else moment(value)


def dump(mapping: Mapping[str, Any]) -> str | None:
    return json.dumps(mapping, ensure_ascii=False) if mapping else None


def load(text: str | None) -> dict[str, Any]:
    return json.loads(text) if text else {}


def node_row(node: Node) -> Row:
    placed = (node.session, node.speaker, node.role, node.parent, node.iri)
    return (
        node.id,
        node.kind.value,
        micros(node.at),
        node.text,
        *placed,
        dump(node.metadata),
        node.utc_offset,
    )


def node(row: Row) -> Node:
    id, kind, at, text, session, speaker, role, parent, iri, metadata, offset = row
    return Node(id, Kind(kind), moment(at), text, session, speaker, role, parent, iri, load(metadata), offset)


def _triple_row(triple: Triple) -> Row:
    if isinstance(target := triple.object, Literal):
        return (triple.subject, triple.relation, target.text, target.datatype, target.language)
    return (triple.subject, triple.relation, target, None, None)


def _triple(row: Row) -> Triple:
    subject, relation, target, datatype, language = row
    return Triple(subject, relation, Literal(target, datatype, language) if datatype else target)


def fact_row(fact: Fact) -> Row:
    return (
        fact.id,
        *_triple_row(fact.triple),
        fact.origin,
        int(fact.negated),
        fact.confidence,
        _micros(fact.valid_from),
        _micros(fact.valid_until),
        dump(fact.properties),
        fact.graph,
        _micros(fact.recorded_at),
        _micros(fact.retracted_at),
    )


def fact(row: Row) -> Fact:
    origin, negated, confidence, valid_from, valid_until, properties, graph, recorded, retracted = row[6:]
    return Fact(
        id=row[0],
        triple=_triple(row[1:6]),
        origin=origin,
        negated=bool(negated),
        confidence=confidence,
        valid_from=_moment(valid_from),
        valid_until=_moment(valid_until),
        properties=load(properties),
        graph=graph,
        recorded_at=_moment(recorded),
        retracted_at=_moment(retracted),
    )


def source_row(source: Source) -> Row:
    return (
        *_triple_row(source.triple),
        source.stance.value,
        micros(source.said_at),
        source.origin,
        source.sole and source.sole.value,
        _micros(source.valid_from),
        _micros(source.valid_until),
        source.confidence,
        dump(source.properties),
        source.message,
        *(source.span or (None, None)),
        source.fact,
        source.seq,
        _micros(source.recorded_at),
    )


def source(row: Row) -> Source:
    stance, said_at, origin, sole, valid_from, valid_until, confidence, properties = row[5:13]
    message, start, end, fact_id, seq, recorded_at = row[13:]
    return Source(
        triple=_triple(row[:5]),
        stance=Stance(stance),
        said_at=moment(said_at),
        origin=origin,
        sole=Sole(sole) if sole else None,
        valid_from=_moment(valid_from),
        valid_until=_moment(valid_until),
        confidence=confidence,
        properties=load(properties),
        message=message,
        span=None if start is None else (start, end),
        fact=fact_id,
        seq=seq,
        recorded_at=_moment(recorded_at),
    )
