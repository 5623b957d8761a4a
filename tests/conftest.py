import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
import uuid
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from http.server import ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner
from hypothesis import settings

import kgbuild
from kgbuild.cli import main
from kgbuild.stores.loading.load import load
from kgbuild.stores.targets import open_target

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")

os.environ.setdefault("OMP_NUM_THREADS", "1")  # on a busy machine, torch's threads spin against each other
# Under nohup, children would inherit an ignored signal. They do not inherit a handler.
for stop in (signal.SIGHUP, signal.SIGINT):
    if signal.getsignal(stop) == signal.SIG_IGN:
        signal.signal(stop, lambda *_: None)

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(
            "the training and benchmark data, which is not in the repository, is not in ../shared/data"
        )
    return folder


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *args, stdin=None: CliRunner().invoke(
        main, list(map(str, args)), stdin, catch_exceptions=False
    )


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture(scope="session")
def awkward_folder(tmp_path_factory):
    """Text that breaks IRIs, literals and XML."""
    folder = tmp_path_factory.mktemp("awkward")
    (folder / "names #1.txt").write_text(
        'Tom "Ace" Reyes founded 100% Juice (Asia) Ltd. He teaches C#, Java and C.\n\n'
        'The tool saves its log in C:\\new\\table\x0c as """quoted""" text <b> & more.\n\n'
        "青禾公司在成都生产水泵。\n\n한빛전자는 2009년에 공장을 세웠다😀.",
        encoding="utf-8",
    )
    return folder


@pytest.fixture(scope="session")
def examples_graph(tmp_path_factory):
    path = tmp_path_factory.mktemp("examples") / "graph.ttl"
    kgbuild.ingest(ROOT / "examples", path)
    return path


@dataclass(frozen=True)
class Store:
    """A store, and a graph of it that one test has to itself."""

    root: str
    upload_path: str = ""
    query_path: str = ""
    user: str | None = None
    graph: str | None = None
    max_rows = 600
    """Virtuoso's limit on an answer."""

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


def program(name, source, *other_names):
    path = os.pathsep.join([os.environ["PATH"], str(Path(sys.executable).parent)])
    found = next(filter(None, (shutil.which(each, path=path) for each in (name, *other_names))), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed ({source})")
    return found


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
        f"[SPARQL]\nResultSetMaxRows = {Store.max_rows}\n"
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


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = program("chromium", "Debian: chromium", "chromium-browser")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def listen():
    """Start an HTTP server on loopback with a handler class. Its address is its `url`."""

    def listen(handler):
        server = running.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        running.callback(server.shutdown)
        return server

    with ExitStack() as running:
        yield listen
