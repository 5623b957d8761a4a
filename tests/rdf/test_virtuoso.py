"""A real Virtuoso must store just what was written."""

import json
import os
import shutil
import socket
import subprocess
import urllib.parse
import urllib.request

import pytest

import kgbuild
from kgbuild.rdf.formats import GraphFile


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture(scope="module")
def virtuoso(tmp_path_factory):
    if not shutil.which("virtuoso-t") and not os.environ.get("CI"):
        pytest.skip("virtuoso-t is not installed (Debian: virtuoso-opensource-7-bin)")
    folder, port = tmp_path_factory.mktemp("virtuoso"), free_port()
    (folder / "virtuoso.ini").write_text(
        "[Database]\nDatabaseFile = v.db\nErrorLogFile = v.log\nTransactionFile = v.trx\n"
        f"[Parameters]\nServerPort = 127.0.0.1:{free_port()}\nDisableUnixSocket = 1\n"
        f"[HTTPServer]\nServerPort = 127.0.0.1:{port}\nServerThreads = 4\n"
    )
    command = ["virtuoso-t", "+foreground", "+configfile", "virtuoso.ini"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("Server online" in line for line in server.stderr)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


@pytest.mark.parametrize("suffix", ["ttl", "nt", "rdf"])
def test_virtuoso_keeps_every_triple(virtuoso, awkward_folder, root, tmp_path, suffix):
    file, graph = GraphFile.at(tmp_path / f"graph.{suffix}"), f"urn:test:{suffix}"
    kgbuild.ingest([awkward_folder, root / "examples"], file.path)
    login = urllib.request.HTTPDigestAuthHandler()
    login.add_password("SPARQL", virtuoso, "dba", "dba")
    client = urllib.request.build_opener(urllib.request.ProxyHandler({}), login)
    headers = {"Content-Type": "application/rdf+xml" if suffix == "rdf" else "text/turtle"}
    upload = f"{virtuoso}/sparql-graph-crud-auth?graph={graph}"
    client.open(urllib.request.Request(upload, file.path.read_bytes(), headers), timeout=60).close()

    query = {"query": f"SELECT * FROM <{graph}> {{ ?s ?p ?o }}", "format": "application/sparql-results+json"}
    with client.open(f"{virtuoso}/sparql?{urllib.parse.urlencode(query)}", timeout=60) as answer:
        rows = json.load(answer)["results"]["bindings"]

    def comparable(subject, predicate, value):  # Virtuoso respells numbers and booleans
        return (
            subject,
            predicate,
            None if predicate.endswith(("confidence", "negated", "uncertain")) else value,
        )

    stored = {comparable(*(row[name]["value"] for name in "spo")) for row in rows}
    assert stored == {comparable(q.subject.value, q.predicate.value, q.object.value) for q in file.read()}
