"""Python values as typed literals, and back."""

import json
import math
from collections.abc import Callable, Mapping
from datetime import date, datetime, time
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

from hitherto.model.errors import InputError
from hitherto.model.graph import Literal
from hitherto.model.time import iso

JSON = "http://www.w3.org/1999/02/22-rdf-syntax-ns#JSON"

_INTEGERS = (
    "integer long int short byte nonNegativeInteger positiveInteger nonPositiveInteger negativeInteger "
    "unsignedLong unsignedInt unsignedShort unsignedByte"
)
_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(_INTEGERS.split(), int),
    **dict.fromkeys(("double", "float", "decimal"), float),
    **dict.fromkeys(("list", JSON), lambda text: from_json(json.loads(text))),
    "boolean": {"true": True, "1": True, "false": False, "0": False}.__getitem__,
    "date": date.fromisoformat,
    "dateTime": datetime.fromisoformat,
    "time": time.fromisoformat,
}
_NOT_FINITE = {"inf": "INF", "-inf": "-INF", "nan": "NaN"}


def literal(value: object) -> Literal:
    match value:
        case Literal():
            return value
        case str():
            return Literal(value)
        case bool():
            return Literal(str(value).lower(), "boolean")
        case Integral():
            return Literal(str(value), "integer")
        case Decimal() if value.is_finite():
            return Literal(f"{value:f}", "decimal")
        case Real():
            text = repr(float(value))
            return Literal(_NOT_FINITE.get(text, text), "double")
        case datetime():
            return Literal(iso(value), "dateTime")
        case date():
            return Literal(value.isoformat(), "date")
        case time():
            return Literal(value.isoformat(), "time")
        case list() | tuple() | Mapping():
            datatype = JSON if isinstance(value, Mapping) else "list"
            return Literal(json.dumps(to_json(value), ensure_ascii=False), datatype)
    raise InputError(
        f"A value must be text, a number, a truth value, a date, a list or a map, not {value!r:.60}."
    )


def value_of(literal: Literal) -> Any:
    """The Python value. A literal of an unknown type, or one that doesn't fit its type, gives its text."""
    try:
        return _READERS.get(literal.datatype, str)(literal.text)
    except (ValueError, KeyError):
        return literal.text


def to_json(value: object) -> Any:
    """The value in JSON's own types. One that JSON lacks, such as a date, is tagged as in JSON-LD."""
    match value:
        case None | str() | int():
            return value
        case float() if math.isfinite(value):
            return value
        case list() | tuple():
            return [to_json(each) for each in value]
        case Mapping():
            return {str(name): to_json(each) for name, each in value.items()}
    tagged = literal(value)
    return {"@type": tagged.datatype, "@value": tagged.text}


def from_json(value: Any) -> Any:
    match value:
        case {"@type": str(datatype), "@value": str(text)} if len(value) == 2:
            return value_of(Literal(text, datatype))
        case list():
            return [from_json(each) for each in value]
        case Mapping():
            return {name: from_json(each) for name, each in value.items()}
    return value
