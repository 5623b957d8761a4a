"""Each guarantee of a load, on a store folder and on both servers."""

import base64
import gzip
import itertools
import threading
from contextlib import nullcontext
from dataclasses import replace

import httpx
import pytest
from pyoxigraph import NamedNode

from kgbuild import KgbuildError, Phrase, Sentence, Statement
from kgbuild.documents.document import Document
from kgbuild.rdf.formats import GraphFile, read_graph
from kgbuild.rdf.triples import Layout, quads
from kgbuild.resolution.resolver import resolve
from kgbuild.stores.loading import server as loading
from kgbuild.stores.targets import query


def triples(*paths):
    return {tuple(quad.triple) for path in paths for quad in read_graph(path)}


def is_upload(request):
    return request.headers["Content-Type"] == "application/n-triples"


def is_swap(request):
    return b"COPY" in request.content or b"DELETE" in request.content


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(loading, "BATCH_BYTES", 500)
    monkeypatch.setattr(loading, "BULK_BYTES", 500)


def test_loading_twice_changes_nothing(store, document):
    graph = document("a.txt", 1)
    first, second = store.load(graph), store.load(graph)
    assert [(first.before, first.after), (second.before, second.after)] == [(0, 4), (4, 4)]
    assert store.triples() == triples(graph)


def test_an_older_version_needs_a_decision_and_no_other_graph_changes(store, document):
    old, new, other = document("세종 #1.txt", 1), document("세종 #1.txt", 2), document("b.txt", 3)
    neighbour = store.with_new_graph()
    neighbour.load(old)
    store.load(other)
    store.load(new)  # the neighbour's version does not count
    with pytest.raises(KgbuildError, match=r"version of 1 document: 세종 #1.txt.*--replace.*--append"):
        store.load(old)
    assert store.triples() == triples(new, other)
    store.load(old, append=True)
    assert store.triples() == triples(old, new, other)
    for _ in range(2):
        store.load(new, replace=True)
        assert store.triples() == triples(new)
    assert neighbour.triples() == triples(old)
    assert not store.has_working_graph()


def test_an_older_version_is_found_past_the_servers_row_limit(virtuoso, write):
    def graph(name, ids):
        line = '<urn:kg:document/d{}> <http://purl.org/dc/terms/source> "{}.txt" .\n'
        return write(name, "".join(line.format(id, id % 1000) for id in ids))

    store = virtuoso.with_new_graph()
    store.load(graph("old.nt", range(700)))
    with pytest.raises(KgbuildError, match="older version of 700 documents"):
        store.load(graph("new.nt", range(1000, 1700)))


def test_shards_go_into_one_graph_and_repeats_count_once(store, write, tmp_path):
    for part in "01":
        quads = f"<urn:a> <urn:p> <urn:b> <urn:g{part}> .\n<urn:a> <urn:p> <urn:{part}> <urn:g{part}> .\n"
        write(f"shards/part-{part}.nq.gz", gzip.compress(quads.encode()))
    loaded = store.load(tmp_path / "shards")
    assert (loaded.triples, loaded.after) == (3, 3)
    assert query(store.endpoint, "ASK { GRAPH <urn:g0> { ?s ?p ?o } }") is False


def test_values_that_a_store_merges_pass_the_count(store, write):
    assert store.load(write("g.ttl", "<urn:a> <urn:p> 1, 1.0, 1.00, true .")).after < 4


def test_blank_nodes_keep_their_identity(store, write, small_batches):
    graph = write("g.ttl", "".join(f"<urn:a> <urn:p> [ <urn:q> {n} ] .\n" for n in range(20)))
    assert [store.load(graph).after for _ in range(2)] == [40, 40]
    assert len(store.open().query("SELECT ?n { <urn:a> <urn:p>/<urn:q> ?n }")) == 20


@pytest.mark.parametrize(
    ("content", "message"), [("", "holds no triples"), ("<urn:a> <urn:b> 1 .\n<", "line 2")]
)
def test_bad_input_changes_nothing(store, document, write, content, message):
    store.load(old := document("a.txt", 1))
    with pytest.raises(KgbuildError, match=message):
        store.load(write("bad.ttl", content), replace=True)
    assert store.triples() == triples(old)


def test_oxigraphs_default_graph(empty_oxigraph, document):
    neighbour = empty_oxigraph.with_new_graph()
    neighbour.load(other := document("b.txt", 3))
    assert empty_oxigraph.load(document("a.txt", 1)).graph is None
    empty_oxigraph.load(new := document("a.txt", 2), replace=True)
    assert (empty_oxigraph.triples(), neighbour.triples()) == (triples(new, other), triples(other))


def test_virtuoso_gets_a_stand_in_for_the_default_graph(virtuoso, document):
    assert virtuoso.load(document("a.txt", "stand-in")).graph == "urn:kgbuild:default"
    assert query(virtuoso.endpoint, "ASK { ?s <urn:p:stand-in> ?o }") is True


def test_the_graph_may_be_named_in_the_url(server, document):
    in_url = replace(server, upload_path=f"{server.upload_path}?graph={server.graph}")
    graph = document("a.txt", 1)
    assert in_url.load(graph, graph=None).graph == server.graph
    assert server.triples() == triples(graph)
    with pytest.raises(KgbuildError, match="only one"):
        in_url.load(graph, graph="urn:another")


def test_passing_faults_and_a_size_limit_are_overcome(server, relay, document, small_batches):
    faults = iter([httpx.Response(503), None, httpx.Response(500)])

    def meddle(request, forward):
        if is_upload(request) and len(request.content) > 300:
            return httpx.Response(413)
        answer = forward()
        return next(faults, answer) if is_upload(request) else answer

    relay(server, meddle).load(graph := document("a.txt", 1, 50))
    assert next(faults, "all used") == "all used"
    assert server.triples() == triples(graph)


@pytest.mark.parametrize("fault", ["upload fails", "upload is lost", "swap is refused"])
def test_a_failed_replacement_leaves_the_graph_as_it_was(server, relay, document, small_batches, fault):
    def meddle(request, forward):
        if fault != "swap is refused" and b"<urn:s:30>" in request.content:
            return httpx.Response(500 if fault == "upload fails" else 204)
        return httpx.Response(500) if is_swap(request) and fault == "swap is refused" else forward()

    server.load(old := document("a.txt", 1))
    with pytest.raises(KgbuildError, match=r"(HTTP 500|count is wrong).*\nThe graph is as it was"):
        relay(server, meddle).load(document("a.txt", 2, 50), replace=True)
    assert server.triples() == triples(old)
    assert not server.has_working_graph()


def test_what_a_lost_server_left_is_cleared_by_the_next_replacement(server, relay, document, small_batches):
    uploads = itertools.count()
    gone = []

    def meddle(request, forward):
        if is_upload(request) and next(uploads) > 3:
            gone.append(True)
        return None if gone else forward()

    server.load(old := document("a.txt", 1))
    with pytest.raises(KgbuildError, match=r"as it was\. .*DROP SILENT GRAPH"):
        relay(server, meddle).load(document("a.txt", 2, 50), replace=True)
    assert server.triples() == triples(old)
    server.load(new := document("a.txt", 3), replace=True)
    assert server.triples() == triples(new)
    assert not server.has_working_graph()


def test_a_swap_whose_answer_is_lost_leaves_a_whole_graph(server, relay, document):
    server.load(document("a.txt", 1))
    lossy = relay(
        server, lambda request, forward: None if (answer := forward()) and is_swap(request) else answer
    )
    with pytest.raises(KgbuildError, match="may be the old one or the new"):
        lossy.load(new := document("a.txt", 2), replace=True)
    assert server.triples() == triples(new)
    server.load(new, replace=True)


@pytest.mark.parametrize("fails", [False, True])
def test_a_swap_too_large_for_a_virtuoso_transaction_keeps_a_backup(virtuoso, relay, document, fails):
    def meddle(request, forward):
        if b"log-enable+1" in request.content:
            return httpx.Response(500, text="Virtuoso 40005 Error SR325: Transaction aborted")
        answer = forward()
        return (
            httpx.Response(500) if fails and b"COPY+%3Curn%3Akgbuild%3Astaging" in request.content else answer
        )

    store, old, new = virtuoso.with_new_graph(), document("a.txt", 1), document("a.txt", 2)
    store.load(old)
    with pytest.raises(KgbuildError, match="as it was") if fails else nullcontext():
        relay(store, meddle).load(new, replace=True)
    assert store.triples() == triples(old if fails else new)
    assert not store.has_working_graph()


def test_a_swap_that_was_ignored_is_noticed(server, relay, document):
    ignoring = relay(server, lambda request, forward: httpx.Response(204) if is_swap(request) else forward())
    with pytest.raises(KgbuildError, match="count is wrong"):
        ignoring.load(document("a.txt", 1), replace=True)


def test_a_server_that_hangs_half_way_is_given_up_on(oxigraph, relay, document):
    hung, released = [], threading.Event()

    def meddle(request, forward):
        if hung or is_upload(request):
            hung.append(True)
            released.wait(30)
            return None
        return forward()

    try:
        with pytest.raises(KgbuildError, match=r"did not answer within.*\nThe graph is as it was"):
            relay(oxigraph.with_new_graph(), meddle).load(document("a.txt", 1), replace=True, timeout=0.5)
    finally:
        released.set()


def test_a_part_of_a_failed_load_is_recognised_and_completed(server, relay, write, document, small_batches):
    graph = document("a.txt", 1, 50)
    graph = write("reversed.nt", "\n".join(reversed(graph.read_text().splitlines())))
    failing = relay(server, lambda request, forward: None if b"<urn:s:20>" in request.content else forward())
    with pytest.raises(KgbuildError, match="may hold a part"):
        failing.load(graph)
    with pytest.raises(KgbuildError, match="older version"):
        server.load(document("a.txt", 2))
    server.load(graph)
    assert server.triples() == triples(graph)


def test_a_lost_batch_is_noticed_in_a_graph_that_had_triples(server, relay, document, small_batches):
    server.load(document("b.txt", 1, 100))
    losing = relay(
        server,
        lambda request, forward: (
            httpx.Response(204) if is_upload(request) and b"<urn:s:30>" in request.content else forward()
        ),
    )
    with pytest.raises(KgbuildError, match="does not hold"):
        losing.load(document("a.txt", 2, 50))


def test_digest_login_from_the_environment_or_a_prompt(run, virtuoso, document, monkeypatch):
    store = virtuoso.with_new_graph()
    command = ["load", document("a.txt", 1), store.upload, "--graph", store.graph]
    assert "asks for a login" in run(*command).stderr
    assert "went from 0 to 4" in run(*command, "--user", "dba", stdin="dba\n").stderr
    monkeypatch.setenv("KGBUILD_PASSWORD", "dba")
    assert "unchanged at 4" in run(*command, "--user", "dba").stderr
    assert run("query", store.root + "/sparql-auth", "ASK {}", "--user", "dba").stdout == "true\n"
    monkeypatch.setenv("KGBUILD_PASSWORD", "s3cret")
    in_url = store.upload.replace("://", "://dba:s3cret@")
    for refused in (run(*command, "--user", "dba"), run(*command[:2], in_url)):
        assert (refused.exit_code, "refused the user dba" in refused.stderr) == (1, True)
        assert "s3cret" not in refused.output


def test_basic_login(oxigraph, relay, document):
    def guard(request, forward):
        if request.headers.get("Authorization") == f"Basic {base64.b64encode('ann:pä:ss'.encode()).decode()}":
            return forward()
        return httpx.Response(401, headers={"WWW-Authenticate": 'Basic realm="store"'})

    guarded = relay(oxigraph.with_new_graph(), guard)
    assert guarded.load(document("a.txt", 1), user="ann", password="pä:ss", replace=True).after == 4
    with pytest.raises(KgbuildError, match="refused the user ann"):
        guarded.load(document("a.txt", 1), user="ann", password="wrong")


def test_services_in_unusual_places(oxigraph, relay, document):
    def rename(request, forward):
        request.url = request.url.copy_with(path=request.url.path.replace("/graphs", "/store"))
        return forward()

    store = replace(relay(oxigraph.with_new_graph(), rename), upload_path="/graphs")
    with pytest.raises(KgbuildError, match="--query-url"):
        store.load(document("a.txt", 1))
    store.load(
        document("a.txt", 1), query_url=store.endpoint, update_url=store.root + "/update", replace=True
    )
    assert any(predicate == NamedNode("urn:p:1") for _, predicate, _ in store.triples())


def test_a_rebuild_with_other_confidences_is_another_version(store, tmp_path):
    def build(confidence):
        said = Statement(Phrase("Norvik", ((0, 6),)), Phrase("grew", ((7, 11),)), None, confidence=confidence)
        document = resolve(Document.of("a.txt", "Norvik grew."), [Sentence("en", "Norvik grew.", (said,))])
        GraphFile.at(tmp_path / "g.nt").write(quads([document], Layout()))
        return tmp_path / "g.nt"

    assert store.load(build(0.9)).after == store.load(build(0.9)).after
    with pytest.raises(KgbuildError, match="older version of 1 document"):
        store.load(build(0.8))
