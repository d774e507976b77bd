"""A route for each of the library's calls. All are POSTs, which keeps what people say out of URLs."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body
from fastapi.responses import JSONResponse
from pydantic import create_model

from hitherto.model.results.core import Recalled, plain
from hitherto.model.results.subgraph import Subgraph
from hitherto.server.http import calls
from hitherto.server.http.caller import Caller, Calling
from hitherto.server.http.shapes import arguments_model, returned

_KEYS = {"context": "context"}
"""A reply is always an object. A result that is none goes under this key, or else under "result"."""


_SUBGRAPH = inspect.Parameter("subgraph", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=bool)

Answer = Callable[[Caller, dict[str, Any]], object]


def add_routes(router: APIRouter) -> None:
    for name in (*calls.WRITES, *calls.READS):
        path = f"/v1/{name.replace('.', '/')}"
        if name == "recall":
            reply = create_model("Recalled", __base__=returned(Recalled), subgraph=(returned(Subgraph), None))
            _add(router, path, name, _recall, reply, _SUBGRAPH)
        else:
            _add(router, path, name, partial(_call, name), _reply_model(name))
    # Under the path that its clients already use.
    _add(router, "/v2/graph/extract", "extract", partial(_call, "extract"), _reply_model("extract"))


def _call(name: str, caller: Caller, arguments: dict[str, Any]) -> object:
    result = plain(caller.call(name, **arguments))
    return {key: result} if (key := _key(name)) else result


def _recall(caller: Caller, arguments: dict[str, Any]) -> object:
    wanted = arguments.pop("subgraph", False)
    recalled = caller.call("recall", **arguments)
    used = {"subgraph": caller.call("subgraph", recalled, arguments.get("known_at"))} if wanted else {}
    return plain(recalled.to_dict() | used)


def _add(
    router: APIRouter, path: str, name: str, answer: Answer, reply: Any, *more: inspect.Parameter
) -> None:
    def endpoint(caller: Calling, body: Any = None) -> JSONResponse:
        return JSONResponse(answer(caller, body.given() if body else {}))

    request = arguments_model(f"{_title(name)}Request", [*calls.signature(name).parameters.values(), *more])
    # FastAPI reads from the function what its body is, and whether it may be left out.
    endpoint.__annotations__["body"] = Annotated[request, Body()]
    if any(field.is_required() for field in request.model_fields.values()):
        endpoint.__defaults__ = None
    part, _, call = name.rpartition(".")
    router.post(
        path,
        operation_id=name.replace(".", "_"),
        summary=call,
        description=inspect.getdoc(calls.method(name)),
        tags=[part or "memory"],
        response_model=reply,
    )(endpoint)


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
