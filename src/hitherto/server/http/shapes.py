"""The library's signatures and results as pydantic models, which check requests and fill the OpenAPI spec."""

import inspect
import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from enum import Enum
from functools import cache, reduce
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model

from hitherto.memory.arguments.notes import ROLES
from hitherto.memory.facade import METHODS
from hitherto.model.protocols import FactLike

# These describe, and leave the checking to the library, whose errors say how to put a call right.
_DESCRIBED: dict[str, Any] = {
    "text": Annotated[str, Field(examples=["Dana works at Fenn."])],
    "method": Annotated[str, Field(json_schema_extra={"enum": list(METHODS)})],
    "role": Annotated[str, Field(json_schema_extra={"enum": list(ROLES)})],
}
_FACT = Annotated[list[Any] | dict[str, Any], Field(examples=[["Dana", "works_at", "Fenn"]])]
_TIME = Annotated[str, Field(description="An ISO date or time.", examples=["2026-03-01"])]


class Arguments(BaseModel):
    # Strict, or a misspelt `dry_run` would be dropped, and "false" taken for a truth value.
    model_config = ConfigDict(extra="forbid", strict=True)

    takes_none: ClassVar[set[str]]

    def given(self) -> dict[str, Any]:
        """Null is None where the call takes that. Elsewhere it stands for an argument that is left out."""
        sent = {name: getattr(self, name) for name in self.model_fields_set}
        return {name: value for name, value in sent.items() if value is not None or name in self.takes_none}


def arguments_model(title: str, parameters: Sequence[inspect.Parameter]) -> type[Arguments]:
    takes_none = {each.name for each in parameters if _takes_none(each.annotation)}
    described: dict[str, Any] = {}
    for each in parameters:
        hint = _DESCRIBED.get(each.name) or _sent(each.annotation)
        if each.default is each.empty:
            described[each.name] = (hint | None if each.name in takes_none else hint, ...)
        else:
            shown: Any = {"default": each.default} if isinstance(each.default, str | int | float) else {}
            described[each.name] = (hint | None, Field(None, json_schema_extra=shown))
    model = create_model(title, __base__=Arguments, **described)
    model.takes_none = takes_none
    return model


def _takes_none(hint: Any) -> bool:
    return hint in (object, Any) or NoneType in get_args(hint)


def _sent(hint: Any) -> Any:
    """The JSON that stands for an argument of this type."""
    origin, arguments = get_origin(hint), get_args(hint)
    if hint == FactLike:
        return _FACT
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
