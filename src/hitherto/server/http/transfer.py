"""Export and import, with the file as the body. A caller never names a path on the server."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import anyio
from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import Field

from hitherto.exchange.formats import WRITERS
from hitherto.memory.arguments import checks
from hitherto.model.errors import InputError
from hitherto.model.results.exchange import Imported
from hitherto.server.http.caller import Caller, Calling
from hitherto.server.http.failures import ForbiddenError
from hitherto.server.http.shapes import Arguments, returned

_FORMATS = [writer.suffixes[0].lstrip(".") for writer in WRITERS]
_BYTES = "application/octet-stream"
_FILE: dict[str, Any] = {"content": {_BYTES: {"schema": {"type": "string", "format": "binary"}}}}
# What is a plain file's name on every system. Windows keeps some for devices, whatever follows them.
_NAME = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)\b)\w[\w .()+-]{0,58}\w", re.IGNORECASE)
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_CHUNK = 1 << 16


class ExportRequest(Arguments):
    format: Annotated[str, Field(json_schema_extra={"enum": list(_FORMATS)})] = _FORMATS[0]


def add_routes(router: APIRouter) -> None:
    @router.post(
        "/v1/export",
        operation_id="export",
        summary="export",
        tags=["memory"],
        response_class=StreamingResponse,
        responses={200: _FILE},
    )
    def export(caller: Calling, body: ExportRequest = ExportRequest()) -> StreamingResponse:  # noqa: B008
        """The memory as a file. Only `jsonl` is lossless."""
        name = f"memory.{checks.choice(body.format, 'format', _FORMATS)}"
        chunks = _exported(caller, name)
        next(chunks)  # The export is made now, while a failure can still be the reply.
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return StreamingResponse(chunks, media_type=_BYTES, headers=headers)

    @router.post(
        "/v1/import",
        operation_id="import",
        summary="import",
        tags=["memory"],
        response_model=returned(Imported),
        openapi_extra={"requestBody": _FILE},
    )
    async def import_(
        caller: Calling,
        request: Request,
        name: Annotated[str, Query(description="The file's name, such as notes.md.")] = "upload",
        encoding: str | None = None,
        dates: Annotated[str | None, Query(description="dmy or mdy")] = None,
    ) -> JSONResponse:
        """Bring in the file that is the body. A repeat adds only what is new."""
        if caller.token.speaker:
            raise ForbiddenError("A file names its own speakers, so a teammate's token can't import one.")
        if not _NAME.fullmatch(name):
            raise InputError("`name` must be a plain file name of up to 60 characters, such as notes.md.")
        content = await request.body()
        imported = await anyio.to_thread.run_sync(_imported, caller, name, content, encoding, dates)
        return JSONResponse(imported.to_dict())


def _exported(caller: Caller, name: str) -> Iterator[bytes]:
    """By way of a file, so that a slow client holds no transaction open. The first chunk is empty."""
    with TemporaryDirectory(prefix="hitherto-") as folder:
        caller.call("export", path := Path(folder, name))
        yield b""
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK):
                yield chunk


def _imported(caller: Caller, name: str, content: bytes, encoding: str | None, dates: str | None) -> Any:
    if content.startswith(_ZIP):
        raise InputError("An archive may hold far more than the limit for a body. Send its files one by one.")
    with TemporaryDirectory(prefix="hitherto-") as folder:
        (path := Path(folder, name)).write_bytes(content)
        try:
            return caller.call("import_", path, encoding=encoding, dates=dates)
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from None
