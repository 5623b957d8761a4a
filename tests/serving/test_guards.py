import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler

import httpx
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Literal

from kgbuild import KgbuildError
from kgbuild.serving.screening import screen

ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


def ask(server, query, **options):
    return server.post("/sparql", data={"query": query}, **options)


def busy_workers(server):
    def spent():
        return {child.pid: sum(child.cpu_times()[:2]) for child in server.process.children()}

    with suppress(psutil.NoSuchProcess):
        before = spent()
        time.sleep(0.3)
        return [pid for pid, seconds in spent().items() if seconds > before.get(pid, 0) + 0.01]
    return busy_workers(server)


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def listener(listen):
    """A server on loopback that counts its calls."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.server.calls += 1
            self.send_error(404)

        def log_message(self, *_):
            pass

    server = listen(Handler)
    server.calls, server.url = 0, f"{server.url}/"
    return server


UNGUARDED = """import sys, pyoxigraph
store = pyoxigraph.Store()
store.update("INSERT DATA { <x:s> <x:p> 0.9, true }")
store.query(sys.argv[1])"""
CALLS = [
    "ASK { SERVICE <URL> { ?s ?p ?o } }",
    "ASK{sErViCe<URL>{?s?p?o}}",
    "ASK{SERVICESILENT<URL>{?s?p?o}}",
    "ASK { SERVICE # a comment\n SILENT #\r <URL> { ?s ?p ?o } }",
    "ASK { # a comment\rSERVICE <URL> { ?s ?p ?o } }",
    "PREFIX : <URL> ASK { SERVICE:x { ?s ?p ?o } }",
    "PREFIX : <URL> PREFIX service: <URL> PREFIX serzice: <URL> ASK { service:x { ?s ?p ?o } }",
    "PREFIX x: <URL> ASK { SERVICEx: { ?s ?p ?o } }",
    "ASK { ?a ?b 0.9SERVICE <URL> { ?s ?p ?o } }",
    "PREFIX : <URL> PREFIX trueSERZICE: <x:> ASK { ?a ?b trueSERVICE:x { ?s ?p ?o } }",
    "ASK { FILTER EXISTS { { SELECT * { SERVICE <URL> { ?s ?p ?o } } } } }",
    "ASK { FILTER(1<2)SERVICE#>\n<URL> { ?s ?p ?o } }",
    "PREFIX x: <x:> ASK { BIND(x:a\\# AS ?x) SERVICE <URL> { ?s ?p ?o } }",
    "ASK { BIND('''\\'''' AS ?x) SERVICE <URL> { ?s ?p ?o } BIND('''''' AS ?y) }",
]


@pytest.mark.parametrize("call", CALLS)
def test_service_is_refused_however_it_is_written(server, listener, call):
    query, calls = call.replace("URL", listener.url), listener.calls
    assert ask(server, query).status_code == 400
    assert server.get("/query", params={"query": query}).status_code == 400
    assert listener.calls == calls
    # Without the guard, this spelling does call.
    subprocess.run([sys.executable, "-c", UNGUARDED, query], capture_output=True)
    assert listener.calls > calls


@pytest.mark.parametrize("word", ["SERVICE", "\\u0053ERVICE", "ser\\U00000076ice", "S\\u0045R\\u0056ICE"])
def test_service_is_refused_with_escapes(server, listener, word):
    calls = listener.calls
    response = ask(server, f"ASK {{ {word} <{listener.url}> {{ ?s ?p ?o }} }}")
    assert response.status_code == 400 and listener.calls == calls
    assert "\\" in word or "SERVICE is refused" in response.text


@pytest.mark.parametrize(
    "query",
    [
        'ASK { BIND("SERVICE <x:a> { }" AS ?service) FILTER(STRSTARTS($service, "SERV")) }',
        "ASK { BIND('''\nSERVICE\n''' AS ?x) } # SERVICE <x:a> {}",
        "PREFIX service: <x:service/> ASK { BIND(service:SERVICE AS ?x) OPTIONAL { _:service ?p <service> }}",
        'ASK { BIND("ser\\u0076ice \\\\u0073ervice"@en-service AS ?x) }',
        'ASK { BIND("INSERT DATA {} ; DROP ALL" AS ?delete) }',
        pytest.param(f'ASK {{ BIND("{"(" * 500}" AS ?x) }} # {"{" * 500}', id="brackets in text"),
        pytest.param("ASK " + "{" * 100 + "}" * 100, id="at the nesting limit"),
    ],
)
def test_a_mere_word_is_not_refused(server, query):
    assert ask(server, query).json()["boolean"] is True


@given(
    st.lists(st.sampled_from(["SERVICE", "service", "serzice", "#", "\n", "'", '"', "\\", "u", "<x:>", "{"]))
)
def test_no_string_hides_a_service_or_passes_for_one(pieces):
    string = Literal("".join(pieces))
    screen(f"ASK {{ ?s ?p {string} }}", "x:")
    with pytest.raises(KgbuildError, match="SERVICE is refused"):
        screen(f"SELECT * {{ ?s ?p {string} SERVICE ?unbound {{ ?s ?p {string} }} }}", "x:")


def test_updates_are_refused(server, listener):
    calls = listener.calls
    for update in ["DROP ALL", "prefix:<x:>#\niNsErT DATA{:a :b :c}", "CLEARALL", f"LOAD <{listener.url}>"]:
        direct = {"content": update, "headers": {"content-type": "application/sparql-update"}}
        assert server.post("/sparql", **direct).status_code == 403
        assert "read-only" in server.post("/sparql", data={"update": update}).text
        assert ask(server, update).status_code == ask(server, f"ASK {{}} ; {update}").status_code == 400
    assert {server.request(method, "/sparql").status_code for method in ("PUT", "DELETE")} == {405}
    assert ask(server, "ASK { resource:Norvik ?p ?o FILTER NOT EXISTS { <x:a> ?q ?r } }").json()["boolean"]
    assert listener.calls == calls


DOUBLING = "".join(f"BIND(CONCAT(?x{n}, ?x{n}) AS ?x{n + 1})" for n in range(30))


@pytest.mark.parametrize(
    ("query", "status", "message"),
    [
        pytest.param("SELECT * { ?a ?b ?c . ?d ?e ?f }", 503, "--max-result", id="rows"),
        pytest.param("CONSTRUCT { ?a ?b [] } { ?a ?b ?c . ?d ?e ?f }", 503, "--max-result", id="triples"),
        pytest.param(f"ASK {{ BIND('x' AS ?x0) {DOUBLING} }}", 503, "--max-memory", id="memory"),
        pytest.param("ASK { FILTER(" + "1+" * 200_000 + "1) }", 503, "too many parts", id="chain"),
        pytest.param("ASK " + "{" * 101 + "}" * 101, 400, "100 deep", id="nesting"),
    ],
)
def test_a_query_past_a_limit_is_an_error_and_the_next_is_answered(server, query, status, message):
    response = ask(server, query)
    assert response.status_code == status and message in response.text
    assert ask(server, "ASK {}").json()["boolean"]


def test_a_slow_query_is_stopped_while_others_are_answered(serve, served_graph):
    server = serve(served_graph, "--timeout", "4")
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(ask, server, ENDLESS)
        eventually(lambda: busy_workers(server))
        assert server.get("/kg/resource/Norvik").status_code == 200 and not slow.done()
        assert ask(server, "ASK {}").json()["boolean"]
    assert slow.result().status_code == 503 and "after 4 seconds" in slow.result().text
    assert not busy_workers(server)


def test_a_query_stops_when_its_client_leaves(server):
    with pytest.raises(httpx.ReadTimeout):
        ask(server, ENDLESS, timeout=1)
    eventually(lambda: not busy_workers(server))  # sooner than the server's own limit


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_stopping_leaves_no_worker_and_no_copy(serve, served_graph, tmp_path, stop):
    server = serve(served_graph)
    assert list((tmp_path / "tmp").iterdir())
    with ThreadPoolExecutor() as threads:
        threads.submit(ask, server, ENDLESS)
        eventually(lambda: busy_workers(server))
        workers = server.process.children()
        server.process.send_signal(stop)
        server.process.wait(20)
    assert not psutil.wait_procs(workers, 5)[1]
    assert not list((tmp_path / "tmp").iterdir())


def test_it_listens_on_loopback_only(server):
    assert {each.laddr.ip for each in server.process.net_connections()} == {"127.0.0.1"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:8000"}, 200),
        ({"host": "[::1]:8000"}, 200),
        ({"host": "rebound.example"}, 400),
        ({"host": "localhost.rebound.example"}, 400),
        ({"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}, 200),
        ({"sec-fetch-site": "cross-site", "sec-fetch-dest": "script"}, 403),
        ({"sec-fetch-site": "same-site", "sec-fetch-dest": "empty"}, 403),
        ({"origin": "https://other.example"}, 200),
    ],
)
def test_other_pages_cannot_read_it(server, headers, status):
    for address in ("/", "/sparql?query=ASK{}"):
        response = server.get(address, headers=headers)
        assert response.status_code == status
        assert "access-control-allow-origin" not in response.headers
        assert "default-src 'none'" in response.headers["content-security-policy"]


def test_what_cannot_be_served_gets_a_message(run, write, served_graph):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", served_graph, "--port", port)
    assert result.exit_code == 1 and f"Port {port} on 127.0.0.1 is in use" in result.output
    for graph in ("absent.ttl", write("broken.ttl", "<a> <b"), write("notes.txt", "Text.")):
        result = run("serve", graph, "--port", 0)
        assert result.exit_code == 1 and str(graph) in result.output
