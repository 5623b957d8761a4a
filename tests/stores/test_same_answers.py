"""A file, a store folder, Oxigraph and Virtuoso give the same answers."""

import urllib.request
from collections import Counter
from decimal import Decimal

import httpx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pyoxigraph import Literal, NamedNode, Quad

import kgbuild
from kgbuild.documents.document import normalize
from kgbuild.rdf import vocabulary as v
from kgbuild.rdf.formats import GraphFile, read_graph
from kgbuild.stores.facts import facts
from kgbuild.stores.searching import search
from kgbuild.stores.sparql import term, values
from kgbuild.stores.targets import open_target

NUMBERS = {v.term(f"xsd:{name}") for name in ("integer", "nonNegativeInteger", "decimal")}


def comparable(rows):
    """Stores respell numbers."""
    return Counter(
        tuple(Decimal(cell.value) if getattr(cell, "datatype", None) in NUMBERS else cell for cell in row)
        for row in rows
    )


@pytest.fixture(scope="module")
def file(awkward_folder, root, tmp_path_factory):
    path = tmp_path_factory.mktemp("graph") / "graph.ttl"
    kgbuild.ingest([awkward_folder, root / "examples"], path, direct=True)
    return open_target(path)


@pytest.fixture(scope="module", params=["folder", "oxigraph", "virtuoso"])
def loaded(request, file):
    store = request.getfixturevalue(request.param).with_new_graph()
    store.load(file.path)
    return store


def test_every_triple_is_kept(loaded, file):
    """Quotation marks, per cent signs, backslashes and form feeds among them."""
    assert comparable(loaded.triples()) == comparable(set(file.match()))
    labels = {label.value for _, _, label in loaded.open().match(None, [v.LABEL])}
    assert {"C#", "C", 'Tom "Ace" Reyes'} <= labels
    sentences = [text.value for _, _, text in loaded.open().match(None, [v.ANCHOR_OF])]
    assert any('C:\\new\\table  as """quoted"""' in text for text in sentences)


@pytest.mark.parametrize("suffix", ["ttl", "rdf"])
def test_virtuoso_reads_the_files_as_they_are(virtuoso, file, tmp_path, suffix):
    store, written = virtuoso.with_new_graph(), GraphFile.at(tmp_path / f"graph.{suffix}")
    written.write(read_graph(file.path))
    login = urllib.request.HTTPDigestAuthHandler()
    login.add_password("SPARQL", store.root, "dba", "dba")
    headers = {"Content-Type": written.format.media_type}
    upload = urllib.request.Request(f"{store.upload}?graph={store.graph}", written.path.read_bytes(), headers)
    urllib.request.build_opener(login).open(upload, timeout=60).close()
    assert comparable(store.triples()) == comparable(set(file.match()))


def test_queries(loaded, file, root):
    queries = [path.read_text(encoding="utf-8") for path in sorted((root / "examples/queries").glob("*.rq"))]
    queries += [
        "SELECT ?s ?flag { ?s kg:negated ?flag }",
        "SELECT ?p (COUNT(*) AS ?n) { ?s rdf:singletonPropertyOf ?p } GROUP BY ?p",
        "CONSTRUCT { ?s rdfs:comment ?o } { ?s nif:anchorOf ?o }",
        "SELECT * { ?statement kg:phrase ?phrase ; kg:confidence ?confidence }",
        "DESCRIBE <resource/屠呦呦>",
        f"PREFIX resource: <{v.PREFIXES['rdfs']}> SELECT ?o {{ <resource/C%23> resource:label ?o }}",
    ]
    target = loaded.open()
    for sparql in queries:
        assert comparable(target.query(sparql)) == comparable(file.query(sparql)) != Counter(), sparql
    assert [target.query(f"ASK {{ resource:{name} ?p ?o }}") for name in ("Warsaw", "Nowhere")] == [
        True,
        False,
    ]


def test_facts(loaded, file):
    target = loaded.open()
    for name in ("marie curie", "屠呦呦", "세종", "TOM “ACE” REYES", "Ｃ＃", "한빛전자", "2009"):
        assert facts(target, name) == facts(file, name), name
        assert facts(target, name).total
    assert facts(target, "Marie Curie", limit=2, offset=1) == facts(file, "Marie Curie", limit=2, offset=1)
    filters = {"relation": "born", "object": None}, {"relation": None, "object": "radium"}
    for only in filters:
        assert facts(target, "Marie Curie", **only) == facts(file, "Marie Curie", **only)
    assert search(target, "呦") == search(file, "呦") != []
    with pytest.raises(kgbuild.KgbuildError, match='Did you mean "Marie Curie"'):
        facts(target, "Mary Curie")


def test_a_join_with_dbpedia_style_data_in_another_graph(store, write):
    ours = f"""<http://example.org/kg/resource/세종> {v.SAME_AS} dbr:Sejong_the_Great ;
        <urn:join:reign> "1418"^^<http://www.w3.org/2001/XMLSchema#gYear> ."""
    theirs = "dbr:Sejong_the_Great dbo:birthPlace <http://dbpedia.org/resource/Hanseong_(Joseon)> ."
    head = "PREFIX dbr: <http://dbpedia.org/resource/> PREFIX dbo: <http://dbpedia.org/ontology/>\n"
    other = store.with_new_graph()
    store.load(write("ours.ttl", head + ours))
    other.load(write("theirs.ttl", head + theirs))
    both = write("both.trig", f"{head} <{store.graph}> {{ {ours} }} <{other.graph}> {{ {theirs} }}")
    mine, joined = "?who <urn:join:reign> ?year ; owl:sameAs ?same .", "?same dbo:birthPlace ?place"
    for sparql in (
        f"SELECT ?who ?year ?place {{ {mine} {joined} }}",
        f"SELECT ?who ?year ?place {{ {mine} GRAPH <{other.graph}> {{ {joined} }} }}",
        f"SELECT ?who ?year ?place FROM <{store.graph}> FROM <{other.graph}> {{ {mine} {joined} }}",
    ):
        rows = open_target(store.endpoint).query(sparql).rows
        assert rows == open_target(both).query(sparql).rows
        assert [[cell.value[-17:] for cell in row[1:]] for row in rows] == [["1418", "Hanseong_(Joseon)"]]
    assert not open_target(store.endpoint).query(f"SELECT * FROM <{store.graph}> {{ {mine} {joined} }}")


def test_500_korean_labels_go_by_post(server, relay, tmp_path):
    labels = [Literal(f"한빛 {chr(0xAC00 + 7 * n)}전자", language="ko") for n in range(550)]
    file = GraphFile.at(tmp_path / "g.nt")
    file.write(Quad(NamedNode(f"urn:ko:{n}"), v.LABEL, label) for n, label in enumerate(labels))
    server.load(file.path)
    sparql = f"SELECT ?s ?label {{ {values('label', labels[:500])} ?s rdfs:label ?label }}"
    only_post = relay(
        server, lambda request, forward: httpx.Response(414) if request.url.query else forward()
    )
    rows = only_post.open().query(sparql)
    assert len(rows) == 500
    assert set(rows) == set(open_target(file.path).query(sparql))


def test_4000_relations_on_one_node(store, tmp_path):
    """More than Virtuoso's limit on rows, too."""
    hub, base = NamedNode("urn:kg:resource/Hub"), "urn:kg:relation/"
    quads = [Quad(hub, v.LABEL, Literal("Hub", language="en"))]
    for n in range(4000):
        statement = NamedNode(f"{base}r{n:04}/d1-1")
        quads += [
            Quad(hub, statement, v.ANONYMOUS),
            Quad(statement, v.SINGLETON_PROPERTY_OF, NamedNode(f"{base}r{n:04}")),
        ]
    GraphFile.at(tmp_path / "g.ttl").write(quads)
    store.load(tmp_path / "g.ttl")
    found = facts(store.open(), "hub", offset=3999)
    assert (found.total, [fact.relation_iri for fact in found]) == (4000, [f"{base}r3999"])


@settings(max_examples=40)
@given(st.text(st.characters() | st.sampled_from("\\\"'u0{}#<\n"), max_size=12).map(normalize))
@example('\\u0022 } #"')
@example("C:\\users\\U0001F600 😀")
def test_any_text_stays_text_in_a_query(loaded, text):
    assert loaded.open().query(f"SELECT ?x {{ BIND ({term(text, 'en')} AS ?x) }}").rows == [
        (Literal(text, language="en"),)
    ]
