"""Every failure as a status and one line: {"detail": "…"}."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from hitherto.model.errors import HithertoError, ModelError, NotFoundError, StoreError
from hitherto.store.deadline import OverdueError


class ForbiddenError(HithertoError):
    """The token is good, but not for this."""


class Failure(BaseModel):
    detail: str


MEANINGS = {
    400: "The request can't be read.",
    401: "The token is missing, unknown, expired or revoked.",
    403: "The token, or the page that sent the request, may not do this.",
    404: "Nothing goes by that name or id.",
    413: "The body is too large.",
    422: "An argument can't be used. Nothing was changed.",
    429: "Too many requests. See Retry-After.",
    503: "The store or a model can't be used just now. Send it again, a write with the same `key`.",
    504: "The query ran past the time limit.",
}
_STATUSES = {ForbiddenError: 403, NotFoundError: 404, StoreError: 503, ModelError: 503, OverdueError: 504}


def failure(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    # A message may quote a caller's lone surrogate.
    return JSONResponse({"detail": detail.encode(errors="backslashreplace").decode()}, status, headers)


def explain_failures(app: FastAPI) -> None:
    @app.exception_handler(HithertoError)
    async def expected(_request: Request, error: HithertoError) -> JSONResponse:
        status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)
        return failure(status, str(error), {"Retry-After": "1"} if status == 503 else None)

    @app.exception_handler(RequestValidationError)
    async def malformed(_request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            return failure(400, f"The body is not JSON: {first['ctx']['error']}, at {first['loc'][1]}.")
        if isinstance(error.body, bytes):
            return failure(400, "Send the body as JSON, with the header Content-Type: application/json.")
        place = str(first["loc"][1]) if len(first["loc"]) > 1 else "body"
        cause = "There is no such argument" if first["type"] == "extra_forbidden" else first["msg"]
        return failure(422, f"`{place:.80}`: {cause}.")

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> JSONResponse:
        return failure(error.status_code, _cause(request, error), error.headers)


def _cause(request: Request, error: HTTPException) -> str:
    """The router's own refusals hold only the name of their status."""
    if error.detail == HTTPStatus.NOT_FOUND.phrase:
        return "There is no such route. /docs lists them, and /ui is the explorer."
    if error.detail == HTTPStatus.METHOD_NOT_ALLOWED.phrase and error.headers:
        return f"This route takes {error.headers['Allow']}, not {request.method}."
    return error.detail
