"""The application: its routes, and the layers around them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

import anyio
from fastapi import FastAPI
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp
from starlette.middleware.cors import CORSMiddleware

from hitherto.server.explorer import routes as explorer
from hitherto.server.http import capture, health, mcp, rest, sparql, spec, transfer
from hitherto.server.http.failures import MEANINGS, Failure, explain_failures
from hitherto.server.http.gate import Gate
from hitherto.server.http.logs import Logged
from hitherto.server.http.settings import Settings
from hitherto.server.http.tenants import Tenants
from hitherto.store import Store


def create_app(store: Store, settings: Settings) -> FastAPI:
    """Any route that is added to it is behind the gate, and reaches a memory by a `Calling` parameter."""
    tenants = Tenants(store, settings.ontology, embedder=settings.embedder, extractor=settings.extractor)
    transport = mcp.transport(settings.largest_body, write=settings.write)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        async with transport.run():
            yield
            await anyio.to_thread.run_sync(tenants.close)

    app = FastAPI(
        title="hitherto",
        summary="A graph memory for AI agents that knows what is still true.",
        version=version("hitherto"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        responses={status: {"model": Failure, "description": text} for status, text in MEANINGS.items()},
        separate_input_output_schemas=False,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    rest.add_routes(app.router)
    capture.add_routes(app.router)
    sparql.add_routes(app.router)
    transfer.add_routes(app.router)
    explorer.add_routes(app.router, settings.own_token)
    health.add_routes(app.router, store)
    app.router.add_route("/mcp", StreamableHTTPASGIApp(transport), methods=["POST"])  # type: ignore[arg-type]
    spec.describe(app)
    explain_failures(app)

    # Innermost first.
    app.add_middleware(Gate, store=store, tenants=tenants, settings=settings)
    if origins := settings.allowed_origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["*"], allow_headers=["*"])
    app.add_middleware(Logged)
    return app
