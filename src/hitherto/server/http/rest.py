"""A route for each of the library's calls. All are POSTs, which keeps what people say out of URLs."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Body
from fastapi.responses import JSONResponse
from pydantic import create_model

from hitherto.model.results import plain
from hitherto.server.http import calls
from hitherto.server.http.caller import Calling
from hitherto.server.http.shapes import Arguments, arguments_model, returned

_KEYS = {"context": "context"}
"""A reply is always an object. A result that is none goes under this key, or else under "result"."""


def add_routes(router: APIRouter) -> None:
    for name in (*calls.WRITES, *calls.READS):
        part, _, call = name.rpartition(".")
        router.post(
            f"/v1/{name.replace('.', '/')}",
            operation_id=name.replace(".", "_"),
            summary=call,
            description=inspect.getdoc(calls.method(name)),
            tags=[part or "memory"],
            response_model=_reply_model(name),
        )(_endpoint(name))


def _endpoint(name: str) -> Callable[..., JSONResponse]:
    model, key = _request_model(name), _key(name)

    def endpoint(caller: Calling, body: Any = None) -> JSONResponse:
        result = plain(caller.call(name, **(body.given() if body else {})))
        return JSONResponse({key: result} if key else result)

    needed = any(field.is_required() for field in model.model_fields.values())
    endpoint.__annotations__["body"] = Annotated[model, Body()]
    endpoint.__defaults__ = None if needed else (None,)
    return endpoint


def _request_model(name: str) -> type[Arguments]:
    return arguments_model(f"{_title(name)}Request", calls.signature(name).parameters.values())


def _reply_model(name: str) -> Any:
    result = returned(calls.signature(name).return_annotation)
    wrapped: dict[str, Any] = {key: (result, ...)} if (key := _key(name)) else {}
    return create_model(f"{_title(name)}Reply", **wrapped) if wrapped else result


def _key(name: str) -> str | None:
    if hasattr(calls.signature(name).return_annotation, "to_dict"):
        return None
    return _KEYS.get(name, "result")


def _title(name: str) -> str:
    return name.title().replace("_", "").replace(".", "")
