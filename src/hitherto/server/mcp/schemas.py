"""JSON schemas for the tools, in as few characters as stay true."""

from dataclasses import MISSING, Field, fields, is_dataclass
from datetime import datetime
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from hitherto.model.results.core import Result

Schema = dict[str, Any]

_TYPES = {
    str: "string",
    datetime: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    NoneType: "null",
}


def input_schema(generated: Schema) -> Schema:
    """The SDK's schema, without saying of each optional argument that it may be null and is by default."""
    return generated | {"properties": {name: _plain(each) for name, each in generated["properties"].items()}}


def _plain(argument: Schema) -> Schema:
    # The first choice is the form to ask for. The others are what is also put up with.
    first = argument.get("anyOf", [argument])[0]
    return {key: value for key, value in first.items() if key != "default" or value}


def output_schema(result: type[Result]) -> Schema:
    """The shape of `result.to_dict()`."""
    return _object(result, nested=False)


def _object(result: Any, *, nested: bool) -> Schema:
    """A nested value lists only its fields without a default, if it has any, or facts would fill the list."""
    hints = get_type_hints(result)
    named = [each for each in fields(result) if not (nested and _has_default(each))] or fields(result)
    properties = {each.metadata.get("json", each.name): _schema(hints[each.name]) for each in named}
    return {"type": "object", "properties": properties}


def _has_default(field: Field[Any]) -> bool:
    return field.default is not MISSING or field.default_factory is not MISSING


def _schema(hint: Any) -> Schema:
    origin, arguments = get_origin(hint), get_args(hint)
    if hint is Any:
        return {}
    if is_dataclass(hint):
        return _object(hint, nested=True)
    if origin is list:
        return {"type": "array", "items": _schema(arguments[0])}
    if origin is UnionType:
        return {"type": [_TYPES[each] for each in arguments]}
    if origin is Literal:
        return {"enum": list(arguments)}
    return {"type": _TYPES[hint]}
