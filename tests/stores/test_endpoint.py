"""A server that is down, slow, wrong or stingy."""

import socket
import time

import httpx
import pytest

from kgbuild import KgbuildError
from kgbuild.stores.endpoint import CutShort, Endpoint
from kgbuild.stores.targets import open_target


def test_an_answer_cut_at_the_row_limit_is_an_error(run, virtuoso, document):
    store = virtuoso.with_new_graph()
    store.load(document("a.txt", 1, 700))
    for sparql in (
        "SELECT * { ?s ?p ?o }",
        "SELECT * { ?s ?p ?o } LIMIT 601",
        "CONSTRUCT WHERE { ?s ?p ?o }",
        "DESCRIBE ?s { ?s ?p ?o }",
    ):
        result = run("query", store.endpoint, sparql, "--graph", store.graph, "--format", "csv")
        assert (result.exit_code, result.stdout) == (1, ""), sparql
        assert "cut the answer short at 600 rows" in result.stderr
    assert len(store.open().query("SELECT * { ?s ?p ?o } LIMIT 600 # a page")) == 600
    assert len(store.open().query("CONSTRUCT WHERE { ?s ?p ?o } LIMIT 600")) == 600
    assert len(store.open().query("DESCRIBE ?s { ?s ?p <urn:o:1>, ?o }")) == 1


def test_other_ways_to_be_cut_short(oxigraph, relay):
    def partial(request, forward):
        return httpx.Response(
            200, headers={"X-SQL-State": "S1TAT", **forward().headers}, content=forward().content
        )

    def halved(request, forward):
        return httpx.Response(
            200, headers={"Content-Type": "application/json"}, content=forward().content[:-3]
        )

    def broken_off(request, forward):
        return httpx.Response(200, headers={"Content-Length": "999"}, content=b"<urn:a> <urn:b> <urn:c> .\n")

    with pytest.raises(CutShort, match="ran out of time"):
        relay(oxigraph, partial).open().query("ASK {}")
    with pytest.raises(KgbuildError, match="cut short"):
        relay(oxigraph, halved).open().query("SELECT (1 AS ?n) {}")
    with pytest.raises(KgbuildError, match="broke off"):
        relay(oxigraph, broken_off).open().query("DESCRIBE <urn:a>")


def test_a_syntax_error_is_placed_in_the_users_text(server, write):
    sparql = "SELECT ?s { ?s rdfs:label '한' ; kg:phrase }"
    messages = []
    for target in (server.open(), open_target(write("g.nt", ""))):
        with pytest.raises(KgbuildError, match="error at 1:4") as caught:
            target.query(sparql)
        messages.append(str(caught.value))
    assert messages[0] == messages[1]


def test_a_servers_own_dialect_is_let_through(virtuoso):
    assert virtuoso.open().query("SELECT (bif:length('abc') AS ?n) {}").rows[0][0].value == "3"


def test_blank_nodes_from_virtuoso(virtuoso):
    httpx.post(
        f"{virtuoso.upload}?graph=urn:test:blank",
        content="[] <urn:blank> 1 .",
        auth=httpx.DigestAuth("dba", "dba"),
        headers={"Content-Type": "text/turtle"},
    ).raise_for_status()
    assert str(virtuoso.open().query("SELECT ?s ?o { ?s <urn:blank> ?o }").rows[0][0]).startswith("_:")


@pytest.mark.parametrize("command", ["query", "facts", "load"])
@pytest.mark.parametrize(
    ("meddle", "message"),
    [
        (lambda *_: time.sleep(0.3), "did not answer within 0.05 s"),
        (lambda *_: httpx.Response(404), "Check the URL's path"),
        (lambda *_: httpx.Response(200, html="<p>Welcome</p>"), "is no SPARQL result"),
        (lambda *_: httpx.Response(500, html="<p>Bad login: s3cret</p>"), "HTTP 500: Bad login: ***"),
        (lambda *_: httpx.Response(302, headers={"Location": "/new"}), "has moved to"),
    ],
)
def test_faults_are_named_without_the_password(run, oxigraph, relay, document, command, meddle, message):
    store = relay(oxigraph, meddle)
    arguments = {
        "query": [store.endpoint, "ASK {}"],
        "facts": [store.endpoint, "x"],
        "load": [document("a", 1), store.upload],
    }
    timeout = "0.05" if "within" in message else "30"
    result = run(
        command,
        *(str(each).replace("://", "://ann:s3cret@") for each in arguments[command]),
        "--timeout",
        timeout,
    )
    assert result.exit_code == 1
    assert message in result.stderr
    assert "s3cret" not in result.output


def test_a_server_that_is_down():
    with socket.socket() as deaf, pytest.raises(KgbuildError, match=r"/query cannot be reached.*is running"):
        deaf.bind(("127.0.0.1", 0))
        Endpoint(f"http://127.0.0.1:{deaf.getsockname()[1]}/query?token=s3cret").query("ASK {}")


def test_a_busy_server_is_asked_again(oxigraph, relay):
    refusals = iter([httpx.Response(429, headers={"Retry-After": "0"}), httpx.Response(503)])
    assert (
        relay(oxigraph, lambda _, forward: next(refusals, None) or forward()).open().query("ASK {}") is True
    )


def test_an_update_is_never_sent(virtuoso, document):
    store = virtuoso.with_new_graph()
    store.load(document("a.txt", 1))
    with pytest.raises(KgbuildError, match="is an update"):
        Endpoint(store.root + "/sparql-auth", user="dba", password="dba").query(
            f"CLEAR GRAPH <{store.graph}>"
        )
    assert len(store.triples()) == 4
