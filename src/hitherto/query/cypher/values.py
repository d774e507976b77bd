"""The values that a query may hold: null, truth values, numbers, text, times, lists and maps."""

from collections.abc import Mapping
from datetime import date, time
from numbers import Integral, Real
from typing import Any

from hitherto.model.errors import QueryError
from hitherto.model.text import UNSTORABLE

INTEGERS = range(-(2**63), 2**63)

_DEEPEST = 32
_LONGEST_NAME = 1_000
_LONGEST_VALUE = 1_000_000
_DURATION = {"months", "days", "seconds"}


def value_of(name: str, parameters: Mapping[str, Any]) -> Any:
    if name not in parameters:
        raise QueryError(f"The parameter ${name:.60} has no value. Give it in `params`.")
    return checked(parameters[name], f"The parameter ${name:.60}")


def checked(value: object, what: str, depth: int = 0) -> Any:
    """The value in Python's own types, or an error that starts with `what`."""
    if depth > _DEEPEST:
        raise QueryError(f"{what} is nested more than {_DEEPEST} deep.")
    match value:
        case None | bool() | date() | time():
            return value
        case str() if UNSTORABLE.search(value):
            raise QueryError(f"{what} holds a NUL character or a lone surrogate, which can't be stored.")
        case str():
            return str.__str__(value)
        case Integral() if int(value) not in INTEGERS:
            raise QueryError(f"{what} holds an integer that doesn't fit in 64 bits.")
        case Integral():
            return int(value)
        case Real():
            return float(value)
        case list() | tuple():
            return [checked(each, what, depth + 1) for each in value]
        case Mapping() if all(isinstance(key, str) for key in value):
            return {checked(key, what): checked(each, what, depth + 1) for key, each in value.items()}
    if callable(as_list := getattr(value, "tolist", None)):  # an embedding from numpy or torch
        return checked(as_list(), what, depth + 1)
    raise QueryError(
        f"{what} holds a {type(value).__name__}. Give text, numbers, times, lists, or maps keyed by text."
    )


def storable(value: Any, key: str) -> Any:
    """A property's value, if the store can hold it."""
    what = f"The property `{key:.60}`"
    for each in value if isinstance(value, list) else [value]:
        if isinstance(each, dict) and _DURATION <= each.keys() <= _DURATION | {"nanoseconds"}:
            raise QueryError(f"{what} holds a duration, which can't be stored. Store toString() of it.")
        if (
            isinstance(each, dict)
            and {"id", "properties"} <= each.keys()
            and each.keys() & {"labels", "start"}
        ):
            raise QueryError(f"{what} holds a node or an edge. Join the two with an edge instead.")
    if len(value if isinstance(value, str) else str(value)) > _LONGEST_VALUE:
        raise QueryError(f"{what} is longer than {_LONGEST_VALUE:,} characters.")
    return checked(value, what)


def storable_name(name: str) -> str:
    """A label, a type, a key, or a node's name. Each goes into an index of the store."""
    if len(name.encode()) > _LONGEST_NAME:
        raise QueryError(f"The name {name!r:.60}… takes more than {_LONGEST_NAME:,} bytes.")
    return name
