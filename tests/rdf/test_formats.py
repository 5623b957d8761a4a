import gzip

import pyoxigraph
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

import kgbuild
from kgbuild import Phrase, Qualifier, Sentence, Statement
from kgbuild.documents.document import Document, normalize
from kgbuild.rdf.as_rdflib import to_rdflib
from kgbuild.rdf.formats import GraphFile
from kgbuild.rdf.iris import Iris, document_id
from kgbuild.rdf.triples import Layout, quads
from kgbuild.resolution.resolver import resolve

RDFLIB_NAMES = {
    "ttl": "turtle",
    "nt": "nt",
    "nq": "nquads",
    "trig": "trig",
    "jsonld": "json-ld",
    "rdf": "xml",
}
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


def by_rdflib(data, suffix):
    return {quad[:3] for quad in rdflib.Dataset().parse(data=data, format=RDFLIB_NAMES[suffix]).quads()}


@pytest.mark.parametrize("packed", ["", ".gz"])
@pytest.mark.parametrize("suffix", RDFLIB_NAMES)
def test_both_parsers_read_the_same_graph(awkward_folder, tmp_path, suffix, packed):
    path = tmp_path / f"graph.{suffix}{packed}"
    kgbuild.ingest(awkward_folder, path)
    expected = set(kgbuild.build_graph(awkward_folder))
    assert any('C:\\new\\table  as """quoted"""' in value for _, _, value in expected)
    assert set(to_rdflib(GraphFile.at(path).read())) == expected
    assert by_rdflib(gzip.decompress(path.read_bytes()) if packed else path.read_bytes(), suffix) == expected


@pytest.mark.parametrize("name", ["graph.nq", "graph.trig"])
def test_each_document_is_a_whole_named_graph(write, tmp_path, name):
    kgbuild.ingest(
        [write("a.txt", "Norvik makes pumps."), write("b.txt", "Norvik makes valves.")], tmp_path / name
    )
    found = list(GraphFile.at(tmp_path / name).read())
    documents = {quad.subject for quad in found if quad.predicate.value.endswith("/source")}
    assert len(documents) == 2
    assert {quad.graph_name for quad in found} == documents
    assert {quad.graph_name for quad in found if quad.object.value == "Norvik"} == documents


def test_a_rebuild_gives_the_same_bytes(awkward_folder, tmp_path):
    for name in ("a.ttl.gz", "b.ttl.gz"):
        kgbuild.ingest(awkward_folder, tmp_path / name)
    assert (tmp_path / "a.ttl.gz").read_bytes() == (tmp_path / "b.ttl.gz").read_bytes()


@pytest.mark.parametrize(
    ("name", "spelled"),
    [
        ("100% Juice (Asia) Ltd.", "100%25_Juice_(Asia)_Ltd."),
        ('Tom "Ace" Reyes', "Tom_%22Ace%22_Reyes"),
        ("C#", "C%23"),
        ("C++", "C++"),
        ("AC/DC", "AC/DC"),
        ("../up", "%2E./up"),
        ("𠮷田　한빛", "𠮷田_한빛"),
    ],
)
def test_resources_are_spelled_as_in_dbpedia(name, spelled):
    assert Iris().resource(name).value == f"http://example.org/kg/resource/{spelled}"


def document(words, lang, **flags):
    phrase = Phrase(words, ((0, len(words)),))
    statement = Statement(phrase, phrase, phrase, (Qualifier(phrase, phrase),), speaker=phrase, **flags)
    return resolve(Document("a.txt", words, words), [Sentence(lang, words, (statement,))])


def test_the_id_follows_the_statements_but_not_their_confidence():
    ids = [
        document_id(document("x", "en", **flags)) for flags in ({}, {"confidence": 0.5}, {"negated": True})
    ]
    assert ids[0] == ids[1] != ids[2]


ANY_WORDS = (
    st.tuples(
        st.text(st.characters() | st.sampled_from('./%#<>"\\ :1'), min_size=1, max_size=12),
        st.sampled_from([1, 1, 90]),
    )
    .map(lambda pair: " ".join(normalize(pair[0] * pair[1]).split()))
    .filter(bool)
)


@given(ANY_WORDS, st.sampled_from(["en", "zh", "ko"]), st.sampled_from(list(RDFLIB_NAMES)))
def test_any_words_stay_text_in_every_format(words, lang, suffix):
    written = list(quads([document(words, lang, negated=True, uncertain=True)], Layout()))
    assert max(len(term.value) for quad in written for term in (quad.subject, quad.predicate)) <= 500
    syntax = pyoxigraph.RdfFormat.from_extension(suffix)
    data = pyoxigraph.serialize(written, format=syntax)
    assert set(pyoxigraph.parse(data, syntax)) == set(written)
    assert by_rdflib(data, suffix) == set(to_rdflib(written))
