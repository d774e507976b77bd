"""`hitherto serve`."""

from dataclasses import replace
from importlib.util import find_spec
from typing import Annotated

import typer

from hitherto.cli.options import DEFAULT_USER, Db, Embedder, Extractor, Ontology, User, opened_store, option
from hitherto.model.errors import InputError
from hitherto.server.http.settings import Settings

_USUAL = Settings()


def serve(
    http: Annotated[bool, typer.Option("--http", help="Serve REST and MCP to holders of tokens.")] = False,
    host: Annotated[str, option("ADDRESS", "With --http: where to listen.")] = _USUAL.host,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 for any.")] = _USUAL.port,
    allow_host: Annotated[list[str] | None, option("NAME", "A name that clients reach it by.")] = None,
    allow_origin: Annotated[list[str] | None, option("URL", "A site whose pages may call it.")] = None,
    rate: Annotated[
        int, typer.Option(metavar="N", min=1, help="Requests a minute for each token and user.")
    ] = _USUAL.rate,
    write: Annotated[bool, typer.Option("--write", help="Let MCP's query tools change the memory.")] = False,
    ontology: Ontology = None,
    embedder: Embedder = None,
    extractor: Extractor = None,
    db: Db = None,
    user: User = DEFAULT_USER,
) -> None:
    """Serve the memory: to an agent over MCP on stdio, or to a team over HTTP."""
    origins = tuple(origin.lower().rstrip("/") for origin in allow_origin or ())
    settings = Settings(host, port, tuple(allow_host or ()), origins, rate)
    if http:
        need_the_server_extra()
        from hitherto.server.http import serving

        with opened_store(db) as store:
            serving.serve(
                store,
                replace(settings, ontology=ontology, embedder=embedder, extractor=extractor, write=write),
            )
    elif settings != _USUAL:
        raise InputError("--host, --port, --allow-host, --allow-origin and --rate need --http.")
    else:
        from hitherto.server.mcp import stdio

        stdio.serve(db, user, ontology, embedder, extractor, write=write)


def need_the_server_extra() -> None:
    if not all(map(find_spec, ("fastapi", "fastapi_offline", "gravis"))):
        raise InputError(
            "HTTP needs hitherto's `server` extra, which is not installed. "
            'In hitherto\'s source folder, run: pip install ".[server]"'
        )
