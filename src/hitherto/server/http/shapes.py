"""The library's signatures and results as pydantic models, which check requests and fill the OpenAPI spec."""

import inspect
import operator
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from enum import Enum
from functools import cache, reduce
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model

from hitherto.memory.facade import METHODS
from hitherto.memory.notes import ROLES

# These describe, and leave the checking to the library, whose errors say how to put a call right.
_DESCRIBED: dict[str, Any] = {
    "method": Annotated[str, Field(json_schema_extra={"enum": list(METHODS)})],
    "facts": Annotated[list[Any], Field(examples=[[["Dana", "works_at", "Fenn"]]])],
}
_TIME = Annotated[str, Field(description="An ISO date or time.", examples=["2026-03-01"])]
_ROLE = Annotated[str, Field(examples=list(ROLES))]


class Arguments(BaseModel):
    # Strict, or a misspelt `dry_run` would be dropped, and "false" taken for a truth value.
    model_config = ConfigDict(extra="forbid", strict=True)

    def given(self) -> dict[str, Any]:
        """Null stands for an argument that is left out."""
        return {name: value for name, value in self if value is not None}


def arguments_model(title: str, parameters: Iterable[inspect.Parameter]) -> type[Arguments]:
    described: dict[str, Any] = {}
    for each in parameters:
        hint = _ROLE if each.name == "role" else _DESCRIBED.get(each.name) or _sent(each.annotation)
        if each.default is each.empty:
            described[each.name] = (hint, ...)
        else:
            default = {"default": each.default} if isinstance(each.default, str | int | float) else {}
            described[each.name] = (hint | None, Field(None, json_schema_extra=default))  # type: ignore[arg-type]
    return create_model(title, __base__=Arguments, **described)


def _sent(hint: Any) -> Any:
    """The JSON that stands for an argument of this type."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        if {date, datetime} & set(arguments):
            return _TIME
        choices = [_sent(each) for each in arguments if each is not NoneType and not is_dataclass(each)]
        return reduce(operator.or_, choices)
    if origin in (dict, Mapping):
        return dict[str, Any]
    if isinstance(origin, type) and issubclass(origin, Iterable):
        return list[_sent(arguments[0])]  # type: ignore[misc]
    return hint if hint in (str, int, float, bool) or origin is Literal else Any


@cache
def returned(hint: Any) -> Any:
    """The type of `to_dict()` for a result of this type."""
    origin, arguments = get_origin(hint), get_args(hint)
    if is_dataclass(hint):
        return _result_model(hint)
    if origin in (Union, UnionType):
        return reduce(operator.or_, map(returned, arguments))
    if origin in (dict, Mapping):
        return dict[str, returned(arguments[1])]  # type: ignore[misc]
    if isinstance(origin, type) and issubclass(origin, Iterable):
        return list[returned(arguments[0])]  # type: ignore[misc]
    known = hint in (str, int, float, bool, datetime, NoneType) or origin is Literal
    return hint if known or (isinstance(hint, type) and issubclass(hint, Enum)) else Any


def _result_model(result: Any) -> type[BaseModel]:
    hints = get_type_hints(result)
    described: dict[str, Any] = {
        each.name: (returned(hints[each.name]), Field(alias=each.metadata.get("json")))
        for each in fields(result)
    }
    return create_model(result.__name__, **described)
