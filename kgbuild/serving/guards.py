"""Keep other web pages from reading the graph, or from putting the server to work."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # a page's address holds a name from the graph
    "Vary": "Accept",
    "X-Content-Type-Options": "nosniff",
}


class SameOrigin:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = PlainTextResponse("Requests from other web pages are refused.\n", 403)
        await (refusal if _is_foreign(scope) else self.app)(scope, receive, send_with_headers)


def _is_foreign(scope: Scope) -> bool:
    """Browsers say where a request comes from. Another page may link here, and do no more."""
    headers = Headers(scope=scope)
    if headers.get("sec-fetch-site", "none") in ("none", "same-origin"):
        return False
    return scope["method"] != "GET" or headers.get("sec-fetch-dest") != "document"
