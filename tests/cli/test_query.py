import subprocess
import sys

import pytest

import kgbuild

WHO_MAKES = (
    "SELECT ?who { ?s ?p ?o . ?p rdf:singletonPropertyOf relation:make . ?s rdfs:label ?who } ORDER BY ?who"
)


@pytest.mark.parametrize("name", ["g.ttl", "g.nq.gz", "g.trig", "g.jsonld", "G.RDF"])
def test_a_table_from_any_format_and_base(run, write, name):
    files = [write("a.txt", "Norvik makes pumps. Telda makes pipes."), write("b.txt", "Norvik sells valves.")]
    kgbuild.ingest(files, name, base="https://data.example.com/")
    assert run("query", name, WHO_MAKES).stdout == "who\n------\nNorvik\nTelda\n"


def test_every_example_query_has_answers(run, root, examples_graph):
    queries = list((root / "examples/queries").glob("*.rq"))
    assert queries
    for query in queries:
        assert len(run("query", examples_graph, query).stdout.splitlines()) > 4, query.name


def test_other_forms_of_query(run, examples_graph):
    assert (
        run("query", examples_graph, "-", stdin="ASK { <resource/Warsaw> rdfs:label ?x }").stdout == "true\n"
    )
    described = run("query", examples_graph, "DESCRIBE resource:Warsaw").stdout
    assert described.splitlines()[2].split() == ["<resource/Warsaw>", "rdfs:label", "Warsaw"]


def test_columns_line_up_and_text_cannot_drive_the_terminal(run, write):
    write("g.nt", '<urn:a> <urn:p> "北京\\u001B[2J" .\n')
    lines = run("query", "g.nt", "SELECT ?o ?s ?none { ?s ?p ?o }").stdout.splitlines()
    assert lines == ["o         s        none", "--------  -------  ----", "北京 [2J  <urn:a>"]


@pytest.mark.parametrize(
    ("graph", "query", "message"),
    [
        ("good.nt", "SELECT ?s {\n ?s ?p }", "not valid SPARQL: error at 2:"),
        ("good.nt", "missing.rq", "missing.rq is neither a file nor a SPARQL query"),
        ("missing.ttl", "ASK {}", "missing.ttl cannot be read as Turtle: No such file"),
        ("bad.ttl", "ASK {}", "line 2"),
        ("bad.ttl.gz", "ASK {}", "bad.ttl.gz cannot be read"),
    ],
)
def test_errors_name_their_cause(run, write, graph, query, message):
    write("good.nt", "<urn:a> <urn:p> <urn:b> .\n")
    for name in ("bad.ttl", "bad.ttl.gz"):
        write(name, "<urn:a> <urn:p> <urn:b> .\n<urn:a> oops .")
    result = run("query", graph, query)
    assert result.exit_code == 1
    assert message in result.stderr


def test_import_help_and_query_load_no_model(examples_graph):
    script = (
        "import sys, kgbuild, kgbuild.cli; kgbuild.extract\n"
        f"for args in (['--help'], ['train', '--help'], ['query', {str(examples_graph)!r}, 'ASK {{}}']):\n"
        "    kgbuild.cli.main(args, standalone_mode=False)\n"
        "print({'torch', 'transformers', 'kiwipiepy', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("true\nset()\n")
