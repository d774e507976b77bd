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
    """The SDK's schema, shortened, and in a form that still works in OpenAI's strict mode.

    That mode requires every property, so whatever has no value by default must take null. It has no objects
    with free keys, so those are asked for as JSON text.
    """
    properties = {name: _plain(each) for name, each in generated["properties"].items()}
    return generated | ({"properties": properties} if properties else {"additionalProperties": False})


def _plain(argument: Schema) -> Schema:
    # The first choice is the form to ask for. The others are what is also put up with.
    first = argument.get("anyOf", [argument])[0]
    plain = _closed({key: value for key, value in first.items() if key != "default" or value})
    return _nullable(plain) if argument.get("default", MISSING) is None else plain


def _closed(schema: Schema) -> Schema:
    if "items" in schema:
        return schema | {"items": _closed(schema["items"])}
    if schema.get("type") != "object":
        return schema
    if "properties" not in schema:
        return {"type": "string", "description": "JSON object"}
    required = schema.get("required", ())
    properties = {
        name: _closed(each) if name in required else _nullable(_closed(each))
        for name, each in schema["properties"].items()
    }
    return schema | {"properties": properties}


def _nullable(schema: Schema) -> Schema:
    choices = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return schema | choices | {"type": [schema["type"], "null"]}


def output_schema(result: type[Result]) -> Schema:
    """The shape of `result.to_dict()`."""
    return _object(result, nested=False)


def _object(result: Any, *, nested: bool) -> Schema:
    """A nested value only names its fields without a default, if it has any, or facts would fill the list."""
    hints = get_type_hints(result)
    named = [each for each in fields(result) if not (nested and _has_default(each))] or fields(result)
    properties = {each.metadata.get("json", each.name): _schema(hints[each.name]) for each in named}
    if nested:
        properties = {name: each if "properties" in each else {} for name, each in properties.items()}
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
