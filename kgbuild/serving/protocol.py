"""The query operation of the SPARQL 1.1 Protocol."""

import asyncio
from collections.abc import Callable
from urllib.parse import parse_qsl

from pyoxigraph import NamedNode
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response

from kgbuild.core.errors import KgbuildError
from kgbuild.serving.database import OverLimit, Query
from kgbuild.serving.negotiation import NotAcceptable, Wish
from kgbuild.serving.workers import Answer, Workers
from kgbuild.stores.interface import graph_named
from kgbuild.stores.results import Result

_FORM, _QUERY, _UPDATE = (
    f"application/{name}" for name in ("x-www-form-urlencoded", "sparql-query", "sparql-update")
)


async def sparql(request: Request) -> Response:
    parameters = await _parameters(request)
    wish = wish_of(request, parameters)
    if "update" in parameters:
        raise HTTPException(403, "This endpoint is read-only. To change a store, use kgbuild load.")
    if not parameters and "text/html" in wish.accept:
        return RedirectResponse("/query", 303)
    if len(parameters.getlist("query")) != 1:
        raise KgbuildError("Give one query: as the parameter 'query', or as the body of a POST.")
    default, named = (_graphs(parameters, f"{kind}-graph-uri") for kind in ("default", "named"))
    body, media_type = await run(request, Query(parameters["query"], default, named), wish.encode)
    return Response(body, media_type=media_type)


def wish_of(request: Request, parameters: QueryParams) -> Wish:
    return Wish(",".join(request.headers.getlist("accept")), parameters.get("format"))


def status_of(fault: Exception) -> int:
    return 406 if isinstance(fault, NotAcceptable) else 503 if isinstance(fault, OverLimit) else 400


async def run(request: Request, query: Query, finish: Callable[[Result], Answer]) -> Answer:
    """Stop the query if its client leaves."""
    workers: Workers = request.app.state.workers
    await request.body()  # after which the only news from the client is that it has left
    work, left = asyncio.create_task(workers.run(query, finish)), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([work, left], return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            raise ClientDisconnect
        return work.result()
    except asyncio.CancelledError:
        raise HTTPException(503, "The server is stopping.") from None
    finally:
        work.cancel()
        left.cancel()


async def _parameters(request: Request) -> QueryParams:
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    try:
        pairs = _fields(request.scope["query_string"])
        if request.method == "POST":
            if media_type not in (_FORM, _QUERY, _UPDATE):
                raise HTTPException(415, f"Send a POST as {_QUERY} or as {_FORM}.")
            body = await request.body()
            name = media_type.rpartition("-")[2]
            pairs += _fields(body) if media_type == _FORM else [(name, body.decode("utf-8-sig"))]
    except UnicodeDecodeError:
        raise KgbuildError("The request is not in UTF-8, which the SPARQL protocol requires.") from None
    return QueryParams(pairs)


def _fields(form: bytes) -> list[tuple[str, str]]:
    return parse_qsl(form.decode(), encoding="utf-8-sig", errors="strict")


def _graphs(parameters: QueryParams, name: str) -> tuple[NamedNode, ...]:
    return tuple(filter(None, map(graph_named, dict.fromkeys(parameters.getlist(name)))))
