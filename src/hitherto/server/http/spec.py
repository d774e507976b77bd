"""The OpenAPI spec, and a page to read and try it on. The page's scripts are installed, not fetched."""

from importlib.resources import files
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from hitherto.server.http.gate import OPEN_PATHS, USER_HEADER

_USER = {
    "name": USER_HEADER,
    "in": "header",
    "schema": {"type": "string"},
    "description": "The user that an application's token acts for, percent-encoded.",
}
_NOTHING_FROM_ELSEWHERE = {"Content-Security-Policy": "default-src 'self' 'unsafe-inline' data:"}


def describe(app: FastAPI) -> None:
    generate = app.openapi
    app.openapi = lambda: app.openapi_schema or _with_the_gate(generate())  # type: ignore[method-assign]

    @app.get("/docs", include_in_schema=False)
    async def docs() -> HTMLResponse:
        page = get_swagger_ui_html(
            openapi_url="openapi.json",
            title="hitherto",
            swagger_js_url="docs/swagger-ui-bundle.js",
            swagger_css_url="docs/swagger-ui.css",
            swagger_favicon_url="data:,",
            swagger_ui_parameters={"validatorUrl": None, "defaultModelsExpandDepth": 0},
        )
        return HTMLResponse(page.body, headers=_NOTHING_FROM_ELSEWHERE)

    app.mount("/docs", StaticFiles(directory=str(files("fastapi_offline") / "static")))


def _with_the_gate(spec: dict[str, Any]) -> dict[str, Any]:
    """FastAPI can't see what the gate asks for, since no route does the asking."""
    spec["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for path, operations in spec["paths"].items():
        for operation in operations.values():
            if path in OPEN_PATHS:
                operation["responses"] = {status: operation["responses"][status] for status in ("200", "503")}
            else:
                operation["security"] = [{"token": []}]
                operation.setdefault("parameters", []).append(_USER)
    return spec
