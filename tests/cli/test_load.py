import pytest

import kgbuild

WHAT = "SELECT ?name { resource:Norvik ?p ?o . ?o rdfs:label ?name } ORDER BY ?name"


def test_a_changed_document_asks_for_a_decision(run, write):
    def made():
        return run("query", "store", WHAT, "--format", "csv").stdout.split()[1:]

    kgbuild.ingest(write("a.txt", "Norvik bought Telda."), "old.ttl")
    kgbuild.ingest(write("a.txt", "Norvik bought Brill."), "new.nq.gz")
    assert "the default graph went from 0 to" in run("load", "old.ttl", "store").stderr
    assert "was unchanged" in run("load", "old.ttl", "store").stderr
    stopped = run("load", "new.nq.gz", "store")
    assert (stopped.exit_code, made()) == (1, ["Telda"])
    assert "older version of 1 document: a.txt" in stopped.stderr
    assert (run("load", "new.nq.gz", "store", "--append").exit_code, made()) == (0, ["Brill", "Telda"])
    assert (run("load", "new.nq.gz", "store", "--replace").exit_code, made()) == (0, ["Brill"])


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["missing.ttl", "store"], 1, "missing.ttl cannot be read"),
        (["g.nt", "copy.ttl.gz"], 1, "is the name of a graph file"),
        (["g.nt", "127.0.0.1:7878/store"], 1, "Start it with http://"),
        (["g.nt", "store", "--graph", "my graph"], 1, "is no IRI"),
        (["g.nt", "store", "--replace", "--append"], 2, "not both"),
    ],
)
def test_a_mistake_makes_nothing(run, write, tmp_path, arguments, status, message):
    write("g.nt", "<urn:a> <urn:p> <urn:b> .")
    result = run("load", *arguments)
    assert result.exit_code == status
    assert message in result.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["g.nt"]
