from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler

import httpx
import pytest

from kgbuild.stores import http


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(http, "FIRST_WAIT", 0.005)


@pytest.fixture
def relay(listen):
    """`relay(store, meddle)` is the store behind a relay.

    `meddle(request, forward)` gives a response, or None to drop the connection.
    """

    def start(store, meddle):
        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                request = httpx.Request(
                    "POST", store.root + self.path, headers=dict(self.headers), content=body
                )
                response = meddle(request, lambda: client.send(request))
                if response is not None:
                    with suppress(ConnectionError):
                        self.send_response_only(response.status_code)
                        for name, value in response.headers.items():
                            if name not in ("transfer-encoding", "content-encoding", "connection"):
                                self.send_header(name, value)
                        self.end_headers()
                        self.wfile.write(response.content)

        return replace(store, root=listen(Handler).url)

    with httpx.Client(timeout=60) as client:
        yield start


@pytest.fixture
def document(write):
    """A small graph of one document. Its version is part of its IRIs, as a real one's hash is."""

    def document(name, version, statements=3):
        node = f"<http://example.org/kg/document/d{version}>"
        lines = [f'{node} <http://purl.org/dc/terms/source> "{name}" .']
        lines += [f"<urn:s:{n}> <urn:p:{version}> <urn:o:{n}> ." for n in range(statements)]
        return write(f"{version}.nt", "\n".join(lines))

    return document
