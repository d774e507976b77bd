"""The SPARQL 1.1 Protocol, at /sparql."""

from collections.abc import Sequence
from functools import partial
from urllib.parse import parse_qsl

import anyio
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from starlette.datastructures import ImmutableMultiDict

from hitherto.model.errors import InputError, QueryError
from hitherto.query.sparql.engine import Formats
from hitherto.server.http.caller import Calling

# The first of each is for a client that takes anything.
TABLES = (
    "application/sparql-results+json",
    "application/sparql-results+xml",
    "text/csv",
    "text/tab-separated-values",
    "application/json",
    "application/xml",
)
GRAPHS = ("text/turtle", "application/n-triples", "application/ld+json", "application/rdf+xml")
_BODIES = {"application/sparql-query": "query", "application/sparql-update": "update"}
_FORM = "application/x-www-form-urlencoded"

Parameters = ImmutableMultiDict[str, str]


def add_routes(router: APIRouter) -> None:
    # The protocol has its own specification, so it is left out of the OpenAPI one.
    @router.api_route("/sparql", methods=["GET", "POST"], include_in_schema=False)
    async def sparql(request: Request, caller: Calling) -> Response:
        given = await _parameters(request)
        if len(given.getlist("query") + given.getlist("update")) != 1:
            raise HTTPException(400, "Send exactly one `query` or `update`.")
        if "update" in given and request.method != "POST":
            raise HTTPException(400, "Send an update with POST.")
        respond = _update if "update" in given else partial(_query, accept=request.headers.get("accept", ""))
        try:
            return await anyio.to_thread.run_sync(respond, caller, given)
        except (InputError, QueryError) as error:
            raise HTTPException(400, str(error)) from None


async def _parameters(request: Request) -> Parameters:
    given = request.query_params.multi_items()
    if request.method == "POST":
        media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if media_type not in (_FORM, *_BODIES):
            raise HTTPException(415, f"The Content-Type must be one of {', '.join((_FORM, *_BODIES))}.")
        try:
            body = (await request.body()).decode()
            given += (
                parse_qsl(body, errors="strict") if media_type == _FORM else [(_BODIES[media_type], body)]
            )
        except UnicodeError:
            raise HTTPException(400, "The body must be UTF-8.") from None
    return ImmutableMultiDict(given)


def _query(caller: Calling, given: Parameters, accept: str) -> Response:
    document = caller.call(
        "sparql_document",
        given["query"],
        formats=Formats(_preferred(TABLES, accept), _preferred(GRAPHS, accept)),
        default_graphs=given.getlist("default-graph-uri"),
        named_graphs=given.getlist("named-graph-uri"),
        as_of=given.get("as_of"),
        known_at=given.get("known_at"),
    )
    return Response(document.content, media_type=document.media_type, headers={"Vary": "Accept"})


def _update(caller: Calling, given: Parameters) -> Response:
    if "using-graph-uri" in given or "using-named-graph-uri" in given:
        raise HTTPException(400, "Put USING in the update itself.")
    times = {name: given.get(name) for name in ("as_of", "known_at")}
    result = caller.call("sparql", given["update"], write=True, **times)
    if result.columns:
        raise HTTPException(400, "This is a query, and it was sent as an update.")
    return JSONResponse({"note": result.note})


def _preferred(offered: Sequence[str], accept: str) -> str:
    """The type that the client rates highest. If it names none of them, it gets the first all the same."""
    ratings = {}
    for entry in accept.lower().split(","):
        media_type, *parameters = (part.strip() for part in entry.split(";"))
        quality = next((each[2:] for each in parameters if each.startswith("q=")), "1")
        ratings[media_type] = float(quality) if quality.replace(".", "", 1).isdecimal() else 0

    def rating(media_type: str) -> tuple[float, bool]:
        ranges = (media_type, f"{media_type.partition('/')[0]}/*", "*/*")
        return next((ratings[each] for each in ranges if each in ratings), 0), media_type in ratings

    return max(offered, key=rating)
