"""The rules of docs/graph.md, on the shipped models' real output."""

import pyshacl
import pytest
import rdflib
from rdflib import RDFS, XSD, Literal, Namespace, URIRef
from rdflib.namespace import DCTERMS, PROV

import kgbuild
from kgbuild.rdf import vocabulary

BASE = Namespace("http://example.org/kg/")
KG = Namespace("https://w3id.org/kgbuild/ontology#")
NIF = Namespace(vocabulary.PREFIXES["nif"])
OF = URIRef("http://www.w3.org/1999/02/22-rdf-syntax-ns#singletonPropertyOf")
OBAMA = "Barack Obama was awarded the Nobel Prize in 2009."


def uses(graph, relation):
    """(subject, singleton, object) for each use of a generic relation."""
    singletons = sorted(graph.subjects(OF, BASE[f"relation/{relation}"]))
    return [triple for singleton in singletons for triple in graph.triples((None, singleton, None))]


def test_a_statement_in_full():
    graph = kgbuild.build_graph(texts={"people/obama.txt": OBAMA})
    document = graph.value(None, DCTERMS.source, Literal("people/obama.txt"))
    singleton, sentence = BASE[f"relation/be_awarded/{document.rpartition('/')[2]}-1"], document + "/0-49"
    assert uses(graph, "be_awarded") == [
        (BASE["resource/Barack_Obama"], singleton, BASE["resource/Nobel_Prize"])
    ]
    properties = dict(graph.predicate_objects(singleton))
    assert properties.pop(KG.confidence).datatype == XSD.decimal
    assert properties == {
        OF: BASE["relation/be_awarded"],
        RDFS.label: Literal("be awarded#1"),
        KG.phrase: Literal("was awarded", lang="en"),
        KG.objectPhrase: Literal("the Nobel Prize", lang="en"),
        KG.parts: Literal("subject 0-12, predicate 13-24, object 25-40, qualifier 41-43, qualifier 44-48"),
        BASE["qualifier/in"]: Literal("2009", datatype=XSD.gYear),
        PROV.wasDerivedFrom: sentence,
    }
    assert dict(graph.predicate_objects(sentence)) == {
        rdflib.RDF.type: NIF.OffsetBasedString,
        NIF.anchorOf: Literal(OBAMA, lang="en"),
        NIF.beginIndex: Literal(0, datatype=XSD.nonNegativeInteger),
        NIF.endIndex: Literal(49, datatype=XSD.nonNegativeInteger),
        NIF.referenceContext: document,
    }


def test_uses_of_a_relation_are_numbered_within_their_document():
    graph = kgbuild.build_graph(texts=["Norvik makes pumps. Telda made valves.", "Orsa makes pipes."])
    labels = sorted(str(graph.value(singleton, RDFS.label)) for _, singleton, _ in uses(graph, "make"))
    assert labels == ["make#1", "make#1", "make#2"]


def test_iris_depend_on_their_own_document_alone():
    alone = set(kgbuild.build_graph(texts={"a": OBAMA}).subjects())
    assert alone < set(
        kgbuild.build_graph(texts={"b": "Lena Ortiz was awarded a medal.", "a": OBAMA}).subjects()
    )
    for changed in ({"other name": OBAMA}, {"a": OBAMA + " "}):
        assert not alone & set(kgbuild.build_graph(texts=changed).subjects(OF))


@pytest.mark.parametrize(
    ("text", "relation", "carries"),
    [
        ("Norvik did not acquire Telda.", "not/acquire", {KG.negated}),
        ("Norvik may build a dam.", "maybe/build", {KG.uncertain}),
        ("If prices rise, Norvik will build a dam.", "maybe/build", {KG.uncertain, KG.condition}),
        ("Lena Ortiz said that Norvik does not own the mine.", "reported/not/own", {KG.negated, KG.speaker}),
        ("青禾公司没有收购蓝川公司。", "not/收购", {KG.negated}),
        ("한빛전자는 누리소프트를 인수하지 않았다.", "not/인수하", {KG.negated}),
    ],
)
def test_only_what_is_asserted_is_a_plain_fact(text, relation, carries):
    graph, plain = kgbuild.build_graph(texts=text), relation.rpartition("/")[2]
    ((_, singleton, _),) = uses(graph, relation)
    assert set(graph.predicates(singleton)) & {KG.negated, KG.uncertain, KG.speaker, KG.condition} == carries
    assert graph.value(BASE[f"relation/{relation}"], KG.baseRelation) == BASE[f"relation/{plain}"]
    assert not uses(graph, plain)


def test_missing_parts_and_markers():
    graph = kgbuild.build_graph(
        texts=["Prices fell sharply.", "2003年毕业于北京大学。", "2005年毕业于清华大学。"]
    )
    ((_, fell, nothing),) = uses(graph, "fall")
    assert (nothing, graph.value(fell, KG.circumstance)) == (KG.ANONYMOUS, Literal("sharply", lang="en"))
    subjects = {subject for subject, _, _ in uses(graph, "毕业于")}
    assert len(subjects) == 2
    assert subjects == set(graph.subjects(rdflib.RDF.type, KG.UnstatedSubject))


@pytest.mark.parametrize(
    ("text", "relation", "clause"),
    [
        (
            "Lena Ortiz claimed that Norvik owns the mine.",
            "claim",
            Literal("Norvik owns the mine", lang="en"),
        ),
        ("王敏称，青禾公司拥有该矿山。", "称", Literal("青禾公司拥有该矿山", lang="zh")),
        (
            "김민수는 한빛전자가 광산을 소유한다고 주장했다.",
            "주장하",
            Literal("한빛전자가 광산을 소유한다", lang="ko"),
        ),
    ],
)
def test_a_clause_is_text(text, relation, clause):
    assert [value for _, _, value in uses(kgbuild.build_graph(texts=text), relation)] == [clause]


def test_a_korean_qualifier_has_one_spelling_and_a_meaning():
    graph = kgbuild.build_graph(texts="민수는 부산으로 이사했다. 지영은 제주로 이사했다.")
    assert set(graph.objects(None, BASE["qualifier/로"])) == {BASE["resource/부산"], BASE["resource/제주"]}
    assert graph.value(BASE["qualifier/로"], RDFS.subPropertyOf) == KG.toward


def test_a_subject_is_a_node_even_if_it_is_a_number():
    ((subject, _, _),) = uses(kgbuild.build_graph(texts="1999 was a good year."), "be")
    assert subject == BASE["resource/1999"]


def test_pronouns_and_descriptions_do_not_join_documents():
    graph = kgbuild.build_graph(texts=["She leads the lab in Lima.", "She leads the lab in Lima."])
    first, second = uses(graph, "lead")
    assert set(first).isdisjoint(second)


@pytest.fixture(scope="module")
def real(examples_graph, awkward_folder):
    return rdflib.Graph().parse(examples_graph) + kgbuild.build_graph(
        awkward_folder, texts="2003年毕业于北京大学。"
    )


def conforms(graph):
    return pyshacl.validate(graph, shacl_graph=rdflib.Graph().parse(vocabulary.ONTOLOGIES / "shapes.ttl"))


def test_real_output_fits_the_shapes(real):
    ok, _, why = conforms(real)
    assert ok, why


@pytest.mark.parametrize(
    "damage",
    [
        lambda g, s: g.remove((s, PROV.wasDerivedFrom, None)),
        lambda g, s: g.add((s, KG.negated, Literal(True))),
        lambda g, s: g.set((s, KG.confidence, Literal("1.5", datatype=XSD.decimal))),
        lambda g, s: g.add((BASE["resource/Nobel_Prize"], s, KG.ANONYMOUS)),
        lambda g, s: g.remove((None, s, None)),
        lambda g, s: g.remove((BASE["resource/Nobel_Prize"], RDFS.label, None)),
        lambda g, s: g.add((s, KG.circumstance, rdflib.BNode())),
        lambda g, s: g.remove((None, NIF.anchorOf, None)),
    ],
)
def test_the_shapes_catch_a_broken_graph(damage):
    graph = kgbuild.build_graph(texts=OBAMA)
    damage(graph, next(graph.subjects(OF)))
    assert not conforms(graph)[0]


def test_the_ontology_defines_every_term(real):
    ontology = rdflib.Graph().parse(vocabulary.ONTOLOGIES / "kgbuild.ttl")
    used = {term for triple in real for term in triple if term.startswith(KG)}
    assert len(used) >= 12
    assert used <= set(ontology.subjects(RDFS.comment))


def test_no_blank_node_and_no_path(real, root):
    assert not [
        term for triple in real for term in triple if isinstance(term, rdflib.BNode) or str(root) in term
    ]


def test_every_statement_leads_back_to_its_sentence(examples_graph, root, run):
    graph = rdflib.Graph().parse(examples_graph)
    sentences = {graph.value(singleton, PROV.wasDerivedFrom) for singleton in graph.subjects(OF)}
    assert {graph.value(sentence, NIF.anchorOf).language for sentence in sentences} == {"en", "zh", "ko"}
    for sentence in sentences:
        name = graph.value(graph.value(sentence, NIF.referenceContext), DCTERMS.source)
        start, end = (int(graph.value(sentence, edge)) for edge in (NIF.beginIndex, NIF.endIndex))
        assert run("text", root / "examples" / name).stdout[start:end] == str(
            graph.value(sentence, NIF.anchorOf)
        )


def test_a_resolved_statement_keeps_its_words():
    graph = kgbuild.build_graph(
        texts="Ada Lind founded Norvik. Ms. Lind is an engineer. She paid $4.5 million."
    )
    ((subject, paid, amount),) = uses(graph, "pay")
    assert (subject, amount.toPython()) == (BASE["resource/Ada_Lind"], 4_500_000)
    assert graph.value(paid, KG.subjectPhrase) == Literal("She", lang="en")
    assert dict(graph.predicate_objects(graph.value(paid, KG.amount))) == {
        rdflib.RDF.value: amount,
        KG.unit: Literal("USD"),
        RDFS.label: Literal("$4.5 million", lang="en"),
    }
    assert Literal("Ms. Lind", lang="en") in graph.objects(subject, rdflib.SKOS.altLabel)
    assert graph.value(subject, rdflib.RDF.type) == BASE["class/engineer"]


def test_direct_triples_are_only_for_what_is_asserted():
    text = (
        "Ada Lind was born in Bergen. Norvik did not acquire Telda. Orsa may buy Salto. Prices fell. "
        "Tom Reyes said that Velmar owns the mine."
    )
    direct = kgbuild.build_graph(texts=text, direct=True) - kgbuild.build_graph(texts=text)
    assert {(subject, predicate) for subject, predicate, _ in direct} == {
        (BASE["resource/Ada_Lind"], BASE["relation/be_born_in"]),
        (BASE["resource/Ada_Lind"], URIRef("http://dbpedia.org/ontology/birthPlace")),
        (BASE["resource/Ada_Lind"], URIRef("http://schema.org/birthPlace")),
        (BASE["resource/Tom_Reyes"], BASE["relation/say"]),
    }


def test_a_title_url_and_date_reach_the_graph(write):
    row = (
        '{"text": "Norvik makes pumps.", "title": "%s", "url": "https://example.com/a", "date": "2009-10-09"}'
    )
    first, second = (kgbuild.build_graph(write("a.jsonl", row % title)) for title in ("Pumps", "Valves"))
    document = first.value(None, DCTERMS.title, Literal("Pumps"))
    assert first.value(document, URIRef("http://schema.org/url")) == URIRef("https://example.com/a")
    assert first.value(document, DCTERMS.date) == Literal("2009-10-09", datatype=XSD.date)
    assert (document, None, None) not in second


def test_a_word_cut_by_a_line_end_is_whole():
    assert uses(kgbuild.build_graph(texts="Norvik manu-\nfactures pumps."), "manufacture")
