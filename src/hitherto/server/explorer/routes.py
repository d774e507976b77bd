"""The page's files, and its private routes, which the OpenAPI spec leaves out."""

from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse, Response

from hitherto.model.results.core import plain
from hitherto.server.explorer.files import MEDIA_TYPES, PAGE, POLICY, files
from hitherto.server.explorer.own_token import OwnToken
from hitherto.server.http import calls
from hitherto.server.http.caller import Calling
from hitherto.server.http.shapes import arguments_model

_HEADERS = {"Content-Security-Policy": POLICY, "Referrer-Policy": "no-referrer"}


def add_routes(router: APIRouter, own: OwnToken | None) -> None:
    served = files()
    index = served.pop(PAGE)

    @router.get(PAGE, include_in_schema=False)
    async def page(ticket: str = "") -> Response:
        if own and (secret := own.redeem(ticket)):
            return RedirectResponse(f"{PAGE}#token={secret}", 303)
        return _file(index)

    @router.post(f"{PAGE}/caller", include_in_schema=False)
    async def who(caller: Calling) -> dict[str, object]:
        return {"user": caller.user, "read_only": caller.token.read_only}

    for path, file in served.items():
        _add_file(router, path, file)
    for name in (*calls.EXPLORER_READS, *calls.EXPLORER_WRITES):
        _add_call(router, name)


def _file(file: Path) -> FileResponse:
    return FileResponse(file, media_type=MEDIA_TYPES[file.suffix], headers=_HEADERS)


def _add_file(router: APIRouter, path: str, file: Path) -> None:
    router.add_route(path, lambda _request: _file(file), methods=["GET"], include_in_schema=False)


def _add_call(router: APIRouter, name: str) -> None:
    def endpoint(caller: Calling, body: Any) -> JSONResponse:
        return JSONResponse(plain(caller.call(name, **body.given())))

    request = arguments_model(name, list(calls.signature(name).parameters.values()))
    endpoint.__annotations__["body"] = Annotated[request, Body()]
    router.post(f"{PAGE}/{name.partition('.')[2]}", include_in_schema=False)(endpoint)
