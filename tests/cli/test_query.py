import csv
import io
import json
import subprocess
import sys

import pytest
import rdflib

import kgbuild

WHO_MAKES = (
    "SELECT ?who { ?s ?p ?o . ?p rdf:singletonPropertyOf relation:make . ?s rdfs:label ?who } ORDER BY ?who"
)


@pytest.mark.parametrize("name", ["g.ttl", "g.nq.gz", "g.trig", "g.jsonld", "G.RDF"])
def test_a_table_from_any_format_and_base(run, write, name):
    files = [write("a.txt", "Norvik makes pumps. Telda makes pipes."), write("b.txt", "Norvik sells valves.")]
    kgbuild.ingest(files, name, base="https://data.example.com/")
    assert run("query", name, WHO_MAKES).stdout == "who\n------\nNorvik\nTelda\n"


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
        ("good.nt", "SELECT * { ?s foaf:name ?o }", "declare foaf: with PREFIX"),
        ("good.nt", "SELECT ?s (COUNT(*) AS ?n) {}", "): The SELECT contains a variable that is unbound\n"),
        ("good.nt", "SELECT * WHERE", "not valid SPARQL: error at 1:"),
        ("good.nt", "INSERT DATA { <a> <b> <c> }", "INSERT is an update"),
        ("bad.ttl", "ASK {", "not valid SPARQL"),
        ("store", "ASK {}", "store is neither a store nor a graph"),
        ("ftp://ann:secret@127.0.0.1/", "ASK {}", "The URL is not valid"),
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


def test_named_graphs(run, write):
    write("g.trig", "<urn:g> { <urn:a> <urn:p> 1 } <urn:h> { <urn:a> <urn:p> 1, 2 }")
    command = ["query", "g.trig", "SELECT * { ?s ?p ?o } ORDER BY ?o", "--format", "csv"]
    assert run(*command).stdout.split() == ["s,p,o", "urn:a,urn:p,1", "urn:a,urn:p,2"]
    assert run(*command, "--graph", "urn:g").stdout.split() == ["s,p,o", "urn:a,urn:p,1"]
    assert "has no graph <urn:typo>" in run(*command, "--graph", "urn:typo").stderr


def test_w3c_formats(run, write):
    write("g.ttl", '\ufeff<urn:a> <urn:p> "=1+1"@en, "세\\t종\\n", -5 .')
    sparql = "SELECT ?o ?none { ?s ?p ?o } ORDER BY STR(?o)"
    expected = [
        (rdflib.Literal(-5), None),
        (rdflib.Literal("=1+1", "en"), None),
        (rdflib.Literal("세\t종\n"), None),
    ]
    for format in ("json", "xml", "tsv"):
        printed = run("query", "g.ttl", sparql, "--format", format).stdout_bytes
        assert list(rdflib.query.Result.parse(io.BytesIO(printed), format)) == expected, format
    printed = run("query", "g.ttl", sparql, "--format", "csv").stdout
    assert list(csv.reader(io.StringIO(printed))) == [
        ["o", "none"],
        ["-5", ""],
        ["'=1+1", ""],
        ["세\t종\n", ""],
    ]
    assert json.loads(run("query", "g.ttl", "ASK {}", "--format", "json").stdout) == {
        "head": {},
        "boolean": True,
    }
    turtle = run("query", "g.ttl", "CONSTRUCT WHERE { ?s ?p ?o }", "--format", "turtle").stdout
    assert set(rdflib.Graph().parse(data=turtle).objects()) == {value for value, _ in expected}
    assert "Only CONSTRUCT and DESCRIBE" in run("query", "g.ttl", sparql, "--format", "turtle").stderr


@pytest.mark.parametrize("pattern", ["?s ?p ?none", "", "OPTIONAL { ?s ?s ?s }", "FILTER (false)"])
@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_answers_with_no_rows_or_no_columns(run, write, pattern, format):
    write("g.nt", "")
    assert run("query", "g.nt", f"SELECT * {{ {pattern} }}", "--format", format).exit_code == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_query_file_in_any_encoding(run, write, examples_graph, encoding):
    write("my query.rq", '# 세종에 대한 문장이 있는지 묻는다\r\nASK { ?s rdfs:label "세종"@ko }', encoding)
    assert run("query", examples_graph, "my query.rq").stdout == "true\n"


def test_linked_data_prefixes_and_shown_iris_work_in_the_next_query(run, write):
    write("g.nt", "<http://dbpedia.org/resource/Seoul> <urn:p> <http://dbpedia.org/resource/Seoul_(film)> .")
    row = run("query", "g.nt", "SELECT ?s ?p ?o { ?s ?p ?o }").stdout.splitlines()[2]
    assert row.startswith("dbr:Seoul ")
    assert run("query", "g.nt", f"ASK {{ {row} }}").stdout == "true\n"
    assert run("query", "g.nt", f"PREFIX dbr: <urn:mine:> ASK {{ {row} }}").stdout == "false\n"


def test_import_help_and_query_load_no_model(examples_graph):
    script = (
        "import sys, kgbuild, kgbuild.cli; kgbuild.extract\n"
        f"for args in (['--help'], ['train', '--help'], ['query', {str(examples_graph)!r}, 'ASK {{}}']):\n"
        "    kgbuild.cli.main(args, standalone_mode=False)\n"
        "print({'torch', 'transformers', 'kiwipiepy', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("true\nset()\n")
