"""The web application: its routes, its guards and its errors."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from kgbuild.core.errors import KgbuildError
from kgbuild.publishing.look import STYLESHEET
from kgbuild.serving import protocol
from kgbuild.serving.database import Database
from kgbuild.serving.explorer import Explorer
from kgbuild.serving.guards import SameOrigin
from kgbuild.serving.workers import Limits, Workers

LARGEST_REQUEST = 2 * 10**6


def application(database: Database, name: str, limits: Limits, hosts: list[str]) -> Starlette:
    """`hosts` are the names that a request may call the server by."""
    explorer = Explorer(database, name)

    async def refuse(request: Request, fault: Exception) -> Response:
        if not isinstance(fault, HTTPException):
            fault = HTTPException(protocol.status_of(fault), str(fault))
        if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
            return explorer.render("refusal", fault.status_code, fault=fault)
        return PlainTextResponse(f"{fault.detail}\n", fault.status_code, fault.headers)

    app = Starlette(
        routes=[
            Route("/sparql", protocol.sparql, methods=["GET", "POST"]),
            Route("/", explorer.start),
            Route("/search", explorer.search),
            Route("/query", explorer.query),
            Route("/style.css", lambda _: FileResponse(STYLESHEET)),
            Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
            Route("/{path:path}", explorer.resource),
        ],
        middleware=[Middleware(SameOrigin), Middleware(TrustedHostMiddleware, hosts, www_redirect=False)],
        exception_handlers=dict.fromkeys((HTTPException, KgbuildError, ClientDisconnect), refuse),
        max_body_size=LARGEST_REQUEST,
    )
    app.state.workers = Workers(database, limits)
    return app
