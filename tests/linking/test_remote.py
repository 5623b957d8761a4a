import time
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs

import pytest
from pyoxigraph import QueryResultsFormat, RdfFormat, Store

from kgbuild.core.errors import KgbuildError
from kgbuild.linking import remote
from kgbuild.linking.linker import Linker

TEXT = "Obama | visited | Paris | in utter secrecy"
LINKS = [("Obama", "Barack_Obama"), ("Paris", "Paris")]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        (query,) = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["query"]
        self.server.queries.append(query)
        self.send_response(self.server.status(query))
        self.send_header("Content-Type", "application/sparql-results+json")
        self.end_headers()
        self.wfile.write(self.server.store.query(query).serialize(format=QueryResultsFormat.JSON))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(dbpedia, listen):
    """An endpoint that keeps its queries, and fails when told to."""
    server = listen(Handler)
    server.url += "/sparql"
    server.queries, server.status, server.store = [], lambda query: 200, Store()
    server.store.load("".join(dbpedia.values()), RdfFormat.N_TRIPLES)
    return server


def test_names_are_sent_in_batches_and_sentences_never(link, server):
    texts = [f"Firm{i} | quietly hired | Agent{i}" for i in range(100)]
    quoted = "Ann | wrote | “we have lost the key to the safe and must not tell the auditors about it”"
    assert link([server.url], TEXT, quoted, *texts) == LINKS
    sent = " ".join(server.queries)
    assert len(server.queries) < 15
    assert "Agent99" in sent
    assert not [word for word in ("secrecy", "quietly", "auditors") if word in sent]


def test_answers_are_kept_for_a_month(link, server, tmp_path, monkeypatch):
    link([server.url], TEXT, cache=tmp_path)
    server.queries.clear()
    assert link([server.url], TEXT, cache=tmp_path) == LINKS
    assert not server.queries
    later = time.time() + remote.KEPT_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert link([server.url], TEXT, cache=tmp_path) == LINKS
    assert server.queries


def test_damaged_answers_are_asked_again(link, server, tmp_path):
    link([server.url], TEXT, cache=tmp_path)
    (path,) = tmp_path.glob("*.sqlite")
    path.write_bytes(path.read_bytes()[:5000])
    assert link([server.url], TEXT, cache=tmp_path) == LINKS


def test_a_busy_endpoint_is_asked_again(link, server):
    server.status = lambda query: 429 if len(server.queries) == 2 else 200
    assert link([server.url], TEXT) == LINKS
    assert server.queries[1] == server.queries[2]


def test_a_batch_that_is_too_much_is_halved(link, server):
    server.status = lambda query: 500 if '"Obama"' in query and '"Paris"' in query else 200
    assert link([server.url], TEXT) == LINKS


def test_a_failure_is_not_kept_as_an_empty_answer(link, server, tmp_path):
    server.status = lambda query: 500 if "Paris" in query else 200
    with pytest.raises(KgbuildError, match="HTTP 500"):
        link([server.url], TEXT, cache=tmp_path)
    server.status = lambda query: 200
    assert link([server.url], TEXT, cache=tmp_path) == LINKS


def test_a_wrong_address_is_refused_at_once(server):
    server.status = lambda query: 404
    with pytest.raises(KgbuildError, match="not a SPARQL service"):
        Linker([server.url], None)
    with pytest.raises(KgbuildError, match="Download it"):
        Linker([f"{server.url}/labels.ttl.bz2"], None)


def test_an_endpoint_and_a_table_work_together(link, server, write):
    table = write("names.csv", "Barry,http://dbpedia.org/resource/Obama")
    assert link([table, server.url], "Barry | met | Ann") == [("Barry", "Barack_Obama")]
