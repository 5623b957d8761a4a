"""Real servers on loopback, and a relay that can make them fail."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import time
import uuid
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest

from kgbuild.stores import http
from kgbuild.stores.loading.load import load
from kgbuild.stores.targets import open_target

MAX_ROWS = 600


@dataclass(frozen=True)
class Store:
    """A store, and a graph of it that one test has to itself."""

    root: str
    upload_path: str = ""
    query_path: str = ""
    user: str | None = None
    graph: str | None = None

    @property
    def upload(self):
        return self.root + self.upload_path

    @property
    def endpoint(self):
        return self.root + self.query_path

    def load(self, source, **options):
        return load(
            source, self.upload, **{"graph": self.graph, "user": self.user, "password": "dba"} | options
        )

    def open(self):
        return open_target(self.endpoint, graph=self.graph)

    def triples(self):
        return set(self.open().match())

    def with_new_graph(self):
        return replace(self, graph=f"urn:test:{uuid.uuid4().hex}")

    def has_working_graph(self):
        graphs = open_target(self.endpoint).query("SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }")
        return any(
            graph.value.startswith(("urn:kgbuild:staging", "urn:kgbuild:backup")) for (graph,) in graphs
        )


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def program(name, source):
    found = shutil.which(name) or shutil.which(name, path=Path(sys.executable).parent)
    if not found and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed ({source})")
    return found or name


@contextmanager
def serving(command, folder, url):
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as server,
    ):
        try:
            for _ in range(1200):
                assert server.poll() is None, (folder / "log").read_text()
                with suppress(httpx.TransportError):
                    if httpx.get(url, params={"query": "ASK {}"}).is_success:
                        break
                time.sleep(0.1)
            yield
        finally:
            server.kill()


@pytest.fixture(scope="session")
def virtuoso(tmp_path_factory):
    command = [program("virtuoso-t", "Debian: virtuoso-opensource-7-bin"), "+foreground"]
    folder, port = tmp_path_factory.mktemp("virtuoso"), free_port()
    (folder / "virtuoso.ini").write_text(
        "[Database]\nDatabaseFile = v.db\nErrorLogFile = v.log\nTransactionFile = v.trx\n"
        f"[Parameters]\nServerPort = 127.0.0.1:{free_port()}\nDisableUnixSocket = 1\n"
        f"[HTTPServer]\nServerPort = 127.0.0.1:{port}\nServerThreads = 20\n"
        f"[SPARQL]\nResultSetMaxRows = {MAX_ROWS}\n"
    )
    store = Store(f"http://127.0.0.1:{port}", "/sparql-graph-crud-auth", "/sparql", "dba")
    with serving(command, folder, store.endpoint):
        yield store


@contextmanager
def oxigraph_server(folder, *options):
    port = free_port()
    command = [program("oxigraph", "pip install oxigraph"), "serve", "--location", "data", *options]
    store = Store(f"http://127.0.0.1:{port}", "/store", "/query")
    with serving([*command, "--bind", f"127.0.0.1:{port}"], folder, store.endpoint):
        yield store


@pytest.fixture(scope="session")
def oxigraph(tmp_path_factory):
    with oxigraph_server(tmp_path_factory.mktemp("oxigraph")) as store:
        yield store


@pytest.fixture(params=[(), ("--union-default-graph",)], ids=["plain", "union"])
def empty_oxigraph(request, tmp_path):
    with oxigraph_server(tmp_path, *request.param) as store:
        yield store


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return Store(str(tmp_path_factory.mktemp("folder") / "store"))


@pytest.fixture(params=["oxigraph", "virtuoso"])
def server(request):
    return request.getfixturevalue(request.param).with_new_graph()


@pytest.fixture(params=["folder", "oxigraph", "virtuoso"])
def store(request, tmp_path):
    if request.param == "folder":
        return Store(str(tmp_path / "store")).with_new_graph()
    return request.getfixturevalue(request.param).with_new_graph()


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(http, "FIRST_WAIT", 0.005)


@pytest.fixture
def relay():
    """`relay(store, meddle)` is the store behind a relay.

    `meddle(request, forward)` gives a response, or None to drop the connection.
    """
    servers = []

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

        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=servers[-1].serve_forever, args=[0.01], daemon=True).start()
        return replace(store, root=f"http://127.0.0.1:{servers[-1].server_port}")

    with httpx.Client(timeout=60) as client:
        yield start
        for server in servers:
            server.shutdown()
            server.server_close()


@pytest.fixture
def document(write):
    """A small graph of one document. Its version is part of its IRIs, as a real one's hash is."""

    def document(name, version, statements=3):
        node = f"<http://example.org/kg/document/d{version}>"
        lines = [f'{node} <http://purl.org/dc/terms/source> "{name}" .']
        lines += [f"<urn:s:{n}> <urn:p:{version}> <urn:o:{n}> ." for n in range(statements)]
        return write(f"{version}.nt", "\n".join(lines))

    return document
