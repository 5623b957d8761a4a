import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import httpx
import psutil
import pytest
from pyoxigraph import Literal

from kgbuild.rdf.iris import Iris
from kgbuild.rdf.vocabulary import PREFIXES

AWKWARD = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "javascript:alert(1)",
    "100% Juice (Asia)",
    "%2F",
    "C#",
    "AC/DC",
    "a//b/",
    "../..",
    "Who?",
    'Tom "Ace" O\'Neil & Co; x=1+2',
    "C:\\new",
    "{{ 7 * 7 }}",
    "=1+1",
    "𠮷田😀",
]


def _statements():
    """Subject, relation, object, sentence, language, and more about the statement."""
    parts = 'kg:parts "subject 1-3, predicate 3-6, object 6-10"'
    yield "𠮷田", "创办", "青禾公司", "😀𠮷田创办了青禾公司。", "zh", parts
    yield "한빛전자", "세우", "공장", "한빛전자는 공장을 세웠다.", "ko", ""
    yield "Norvik", "buy", "Orsa", "Norvik bought Orsa in Bergen.", "en", "<qualifier/in> <resource/Bergen>"
    yield "Norvik", "not/buy", "Telda", "Norvik did not buy Telda.", "en", "kg:negated true"
    yield "Norvik", "maybe/build", "dam", "Norvik may build a dam.", "en", "kg:uncertain true"
    yield (
        "Norvik",
        "reported/own",
        "mine",
        "Ortiz says Norvik owns a mine.",
        "en",
        "kg:speaker <resource/Ortiz>",
    )
    for name in AWKWARD:
        yield name, "know", "Mira", f"{name} knows Mira.", "en", ""
    for n in range(1000):
        plant = f"Plant {n}" + " with a very long name" * (n % 4)
        yield "Hub", ("supply", "own")[n % 2], plant, f"Hub supplies {plant}.", "en", ""


def _turtle():
    iris = Iris()
    yield from (f"@prefix {name}: <{iri}> ." for name, iri in PREFIXES.items())
    yield f"""@base <{iris.base}> .
        <document/d1> a kg:Document ; dcterms:source "<b>a</b>.txt" ; schema:url "javascript:alert(1)" .
        <qualifier/in> a kg:Qualifier ; rdfs:label "in"@en .
        <class/company> a rdfs:Class ; rdfs:label "company"@en .
        <resource/Bergen> rdfs:label "Bergen"@en . <resource/Ortiz> rdfs:label "Ortiz"@en .
        <resource/Norvik> a <class/company> ; skos:altLabel "Northern Pumps"@en ;
            owl:sameAs <https://example.com/Norvik>, <javascript:alert(1)> ."""
    for n, (subject, relation, value, sentence, lang, more) in enumerate(_statements()):
        statement, plain = f"<relation/{relation}/d1-{n}>", relation.rpartition("/")[2]
        yield f"""{iris.resource(subject)} {statement} {iris.resource(value)} .
            {statement} rdf:singletonPropertyOf <relation/{relation}> ; kg:phrase "{plain}"@{lang} ;
                kg:confidence 0.9 ; prov:wasDerivedFrom <document/d1/{n}-{n}> ; {more} .
            <document/d1/{n}-{n}> nif:anchorOf {Literal(sentence, language=lang)} ;
                nif:referenceContext <document/d1> .
            <relation/{plain}> rdfs:label "{plain}"@{lang} ."""
        if plain != relation:
            yield f'<relation/{relation}> kg:baseRelation <relation/{plain}> ; rdfs:label "{relation}"@en .'
        for name in (subject, value):
            yield f"{iris.resource(name)} rdfs:label {Literal(name, language=lang)} ."


@pytest.fixture(scope="session")
def awkward_names():
    return AWKWARD


@pytest.fixture(scope="session")
def served_graph(tmp_path_factory):
    path = tmp_path_factory.mktemp("served") / "graph.ttl"
    path.write_text("\n".join(_turtle()), encoding="utf-8")
    return path


@contextmanager
def _running(graph, *options, **popen):
    command = [sys.executable, "-m", "kgbuild", "serve", graph, "--port", "0", *options]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **popen) as process:
        try:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            with httpx.Client(base_url=line.split()[1], timeout=60, trust_env=False) as client:
                client.process = process
                yield client
        finally:
            if process.poll() is None:
                process.terminate()
        assert "Traceback" not in process.stderr.read()


@pytest.fixture(scope="session")
def server(served_graph):
    """A client of a real `kgbuild serve`."""
    with _running(served_graph, "--max-result", "5", "--max-memory", "300") as client:
        yield client


@pytest.fixture
def serve(tmp_path):
    """Start a server of the test's own, with its temporary files in `tmp_path / "tmp"`."""
    (tmp_path / "tmp").mkdir()
    popen = {"env": os.environ | {"TMPDIR": str(tmp_path / "tmp")}}
    with ExitStack() as servers:
        yield lambda *arguments: servers.enter_context(_running(*arguments, **popen))
