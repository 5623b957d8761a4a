import gzip
import re
from dataclasses import replace

import pytest
from pyoxigraph import RdfFormat, Store

from kgbuild import Phrase, Qualifier, Sentence, Statement
from kgbuild.core.statements import LANGUAGES
from kgbuild.documents.document import Document
from kgbuild.rdf.vocabulary import PREFIXES
from kgbuild.resolution.alignment import aligned, kinds, literals, things_by_name
from kgbuild.resolution.alignment.readings import language
from kgbuild.resolution.alignment.table import NAMESPACES, rules_by_wording
from kgbuild.resolution.facts import Thing
from kgbuild.resolution.resolver import resolve
from kgbuild.resolution.tables import read_table
from kgbuild.resolution.wording import wording


def sentence(lang, line, start=0, **flags):
    """The line, "subject | predicate | object | marker > value", is its own sentence."""

    def phrase(words):
        return (
            Phrase(words, ((line.index(words), line.index(words) + len(words)),))
            if words.strip("_")
            else None
        )

    subject, predicate, object_, *rest = line.split(" | ")
    qualifiers = tuple(Qualifier(*(phrase(part.strip()) for part in each.split(">"))) for each in rest)
    statement = Statement(phrase(subject), phrase(predicate), phrase(object_), qualifiers, **flags)
    return Sentence(lang, line, (statement,), start=start)


def triples(*sentences, prefix="dbo"):
    document = resolve(Document("a.txt", "", "a.txt"), sentences)
    known = things_by_name(document)
    found = [t for each, facts in document.sentences for fact in facts for t in aligned(fact, each, known)]
    return "; ".join(
        f"{subject.name} {iri.removeprefix(NAMESPACES[prefix])} {to.name if isinstance(to, Thing) else to}"
        for subject, iri, to in found
        if iri.startswith(NAMESPACES[prefix])
    )


@pytest.mark.parametrize(
    ("lang", "line", "expected"),
    [
        ("en", "Ada Lind | was born in | Bergen", "Ada Lind birthPlace Bergen"),
        ("en", "Ada Lind | was born in | 1870", "Ada Lind birthYear gYear 1870"),
        (
            "en",
            "Ada Lind | died on | 3 May 1942",
            "Ada Lind deathDate date 1942-05-03; Ada Lind deathYear gYear 1942",
        ),
        (
            "en",
            "Ada Lind | founded | Norvik | in > 1911",
            "Norvik foundedBy Ada Lind; Norvik foundingYear gYear 1911",
        ),
        ("en", "Norvik | was founded by | Ada Lind", "Norvik foundedBy Ada Lind"),
        ("en", "Oslo | is the capital of | Norway", "Norway capital Oslo"),
        ("en", "The capital of Peru | is | Lima", "Peru capital Lima"),
        ("en", "Bergen | has | a population of 290,000", "Bergen populationTotal nonNegativeInteger 290000"),
        ("en", "Norvik | has | 2,000 employees", "Norvik numberOfEmployees nonNegativeInteger 2000"),
        ("en", "Halden Bridge | is | 3 miles long", "Halden Bridge length double 4828.032"),
        ("zh", "王敏 | 出生於 | 臺北 | > 1961年", "王敏 birthPlace 臺北; 王敏 birthYear gYear 1961"),
        ("zh", "青禾公司 | 由創辦 | 王敏", "青禾公司 foundedBy 王敏"),
        ("zh", "王敏 | 获得了 | 诺贝尔化学奖", "王敏 award 诺贝尔化学奖"),
        ("zh", "王敏 | 担任 | 青禾公司董事长", "青禾公司 chairman 王敏"),
        ("zh", "成都市 | 面积为 | 14335平方公里", "成都市 areaTotal double 14335000000"),
        ("zh", "《呐喊》 | 作者 | 鲁迅", "呐喊 author 鲁迅"),
        (
            "ko",
            "김민수 | 태어나 | _ | 에 > 1961년 | 에서 > 호놀룰루",
            "김민수 birthPlace 호놀룰루; 김민수 birthYear gYear 1961",
        ),
        ("ko", "김민수 | 결혼하 | _ | 과 > 박서연", "김민수 spouse 박서연; 박서연 spouse 김민수"),
        ("ko", "서울 | 이 | 대한민국의 수도", "대한민국 capital 서울"),
        ("ko", "한빛전자 | 두 | 본사 | 에 > 수원", "한빛전자 headquarter 수원"),
    ],
)
def test_aligned(lang, line, expected):
    assert triples(sentence(lang, line)) == expected


@pytest.mark.parametrize(
    ("lang", "line"),
    [
        ("en", "Ada Lind | was born in | poverty"),
        ("en", "Ada Lind | was born in | March"),
        ("en", "Ada Lind | died in | a crash"),
        ("en", "Ada Lind | died in | World War II"),
        ("en", "the idea | was born in | Paris"),
        ("en", "Ada Lind | won | the race"),
        ("en", "Norvik | opened | a plant | in > 1990"),
        ("en", "Norvik | has | more than 2,000 employees"),
        ("en", "Norvik | has | 2,000 students"),
        ("en", "Kyoto | was the capital of | Japan"),
        ("en", "Ada Lind | is the former president of | Norway"),
        ("zh", "王敏 | 出生于 | 书香门第"),
        ("zh", "王敏 | 死于 | 车祸"),
        ("zh", "王敏 | 曾任 | 青禾公司董事长"),
        ("zh", "王敏 | 是 | 青禾公司副董事长"),
        ("zh", "主跑道 | 长 | 1980米"),
        ("ko", "김민수 | 태어나 | _ | 에서 > 가난한 집안"),
        ("ko", "김민수 | 받 | 큰 부상"),
        ("ko", "한빛전자 | 있 | _ | 가 > 공장 | 에 > 울산"),
    ],
)
def test_what_is_out_of_range_or_over_gives_nothing(lang, line):
    assert triples(sentence(lang, line)) == ""


@pytest.mark.parametrize(
    "flag", [{"negated": True}, {"uncertain": True}, {"speaker": Phrase("Tomas", ())}, {"confidence": 0.2}]
)
def test_only_a_confident_assertion_is_aligned(flag):
    assert triples(sentence("en", "Ada Lind | was born in | Bergen", **flag)) == ""


def test_the_start_of_a_life_span_is_no_death():
    died = sentence("en", "Ada Lind | died in | 1870")
    assert triples(died) == "Ada Lind deathYear gYear 1870"
    assert triples(replace(died, text=f"{died.text}–1942")) == ""


def test_yago_takes_a_time_at_any_precision():
    born = sentence("en", "Ada Lind | was born in | May 1870")
    assert triples(born, prefix="schema") == "Ada Lind birthDate gYearMonth 1870-05"
    assert triples(born) == "Ada Lind birthYear gYear 1870"


def test_an_owner_inside_a_phrase_is_the_documents_node():
    lines = ["Lena Ortiz | joined | Norvik", "Ortiz | leads | the lab", "Ortiz's father | is | Mario Vega"]
    found = triples(*(sentence("en", line, 40 * number) for number, line in enumerate(lines)))
    assert found == "Mario Vega child Lena Ortiz; Lena Ortiz parent Mario Vega"


def rows(lang="en"):
    return {rule.row for rules in rules_by_wording(lang).values() for rule in rules}


def test_a_hundred_relations_are_worded_in_every_language():
    table = read_table("alignment.tsv")
    assert len({row["dbpedia"] for row in table if row["dbpedia"]}) >= 100
    assert all(row[lang] for row in table for lang in LANGUAGES)
    for lang in LANGUAGES:
        known = {"term", "words", *kinds.NAMED, *literals.KINDS, *language(lang).ENDINGS}
        assert {
            kind.rstrip("?") for row in rows(lang) for kind in (row.subject_kind, row.object_kind)
        } <= known


@pytest.mark.parametrize("lang", LANGUAGES)
def test_wordings_are_spelled_as_relations_are(lang):
    verbs = [verb for verb in rules_by_wording(lang) if not verb.startswith("the ")]
    # "found" is also the past of "find".
    spelled = {verb: wording(lang).relation(Statement(None, Phrase(verb, ()), None)) for verb in verbs}
    assert {verb for verb in verbs if spelled[verb] != verb} <= {"found", "co-found", "cofound"}


def test_dbpedia_has_each_property_with_that_range(data):
    store = Store()
    store.load(
        gzip.decompress((data / "linking/dbpedia-ontology.owl.gz").read_bytes()),
        RdfFormat.RDF_XML,
        lenient=True,
    )
    for row in rows():
        for iri, datatype in row.targets:
            if iri.startswith(NAMESPACES["dbo"]):
                about = store.query(
                    f"SELECT ?is {{ <{iri}> a|rdfs:range/rdfs:subClassOf* ?is }}", prefixes=PREFIXES
                )
                said = {re.split("[#/]", found["is"].value)[-1] for found in about}
                if datatype or row.object_kind == "words":
                    assert {"DatatypeProperty", datatype or "langString"} <= said, iri
                else:
                    assert "ObjectProperty" in said, iri
                    assert_fits(row.object_kind, said, iri)


def test_yago_has_each_property_with_that_range(data):
    store = Store()
    store.load(path=data / "linking/yago-schema.ttl", lenient=True)
    # The file's prefixes lack their closing "#".
    ranges = """PREFIX sh: <http://www.w3.org/ns/shacl> PREFIX rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#>
        SELECT ?range { ?shape sh:path <%s> ; (sh:or/rdf:rest*/rdf:first)?/(sh:class|sh:datatype) ?range }"""
    for row in rows():
        for iri, datatype in row.targets:
            if not iri.startswith(NAMESPACES["dbo"]):
                said = {
                    re.split("XMLSchema|-ns|/", found[0].value)[-1] for found in store.query(ranges % iri)
                }
                assert said, iri
                if row.object_kind == "time":
                    assert {"date", "gYearMonth", "gYear"} <= said, iri
                elif datatype or row.object_kind == "words":
                    assert (datatype or "langString") in said, iri
                else:
                    assert_fits(row.object_kind, said, iri)


def assert_fits(kind, range_, iri):
    """A range of people takes people, and one of places takes places."""
    people, places = {"person", "agent"}, {"place", "site", "water", "stadium"}
    assert not range_ & {"string", "langString", "decimal", "date"}, iri
    if "Person" in range_ and "Organization" not in range_:
        assert kind.rstrip("?") in people, iri
    if range_ & {"Place", "City", "Country"}:
        assert kind.rstrip("?") in places, iri
    if range_ & {"Organisation", "Organization"}:
        assert kind.rstrip("?") not in places, iri
