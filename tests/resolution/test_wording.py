import pytest
import rdflib

from kgbuild import Phrase, Statement
from kgbuild.rdf.vocabulary import ONTOLOGIES, PREFIXES
from kgbuild.resolution.facts import Value
from kgbuild.resolution.languages.en import wording as en
from kgbuild.resolution.languages.ko import wording as ko
from kgbuild.resolution.languages.zh import wording as zh
from kgbuild.resolution.values import parse_value


@pytest.mark.parametrize(
    ("wording", "predicate", "flags", "relation"),
    [
        (en, "was awarded", "", "be awarded"),
        (en, "has been awarded", "", "be awarded"),
        (en, "is being built by", "", "be built by"),
        (en, "founded", "", "found"),
        (en, "has founded", "", "found"),
        (en, "found", "", "find"),
        (en, "had been selling", "", "sell"),
        (en, "has", "", "have"),
        (en, "has ties to", "", "have ties to"),
        (en, "has access to", "", "have access to"),
        (en, "does business with", "", "do business with"),
        (en, "co-wrote", "", "co-write"),
        (en, "is the capital of", "", "be the capital of"),
        (en, "lives in", "", "live in"),
        (en, "can swim", "", "can swim"),
        (en, "did not acquire", "negated", "acquire"),
        (en, "did not found", "negated", "found"),
        (en, "hasn’t sold", "negated", "sell"),
        (en, "failed to acquire", "negated", "acquire"),
        (en, "was unable to attend", "negated", "attend"),
        (en, "is no longer", "negated", "be"),
        (en, "will build", "uncertain", "build"),
        (en, "will found", "uncertain", "found"),
        (en, "won't build", "negated uncertain", "build"),
        (en, "MUST NOTIFY", "uncertain", "notify"),
        (en, "plans to buy", "uncertain", "plan to buy"),
        # Where the extractor misses a flag, the name must still not claim the fact.
        (en, "did not acquire", "", "not acquire"),
        (en, "may acquire", "", "may acquire"),
        (zh, "收购了", "", "收购"),
        (zh, "超过", "", "超过"),
        (zh, "没有收购", "negated", "收购"),
        (zh, "没有", "negated", "有"),
        (zh, "不是", "negated", "是"),
        (zh, "将修建", "uncertain", "修建"),
        (zh, "将会见", "uncertain", "会见"),
        (zh, "没有收购", "", "没有收购"),
    ],
)
def test_relation(wording, predicate, flags, relation):
    statement = Statement(None, Phrase(predicate, ()), None, **dict.fromkeys(flags.split(), True))
    assert wording.relation(statement) == relation


@pytest.mark.parametrize(
    ("variant", "plain"), [("으로", "로"), ("과", "와"), ("을 통해", "를 통해"), ("에서는", "에서")]
)
def test_korean_postposition_variants_merge(variant, plain):
    assert ko.marker(variant) == ko.marker(plain) == plain


def test_the_variants_that_the_ontology_lists_do_merge():
    ontology = rdflib.Graph().parse(ONTOLOGIES / "kgbuild.ttl")
    variants = list(ontology.subject_objects(rdflib.SKOS.hiddenLabel))
    assert variants
    for term, variant in variants:
        assert ko.marker(str(variant)) == str(ontology.value(term, rdflib.URIRef(PREFIXES["kg"] + "marker")))


@pytest.mark.parametrize(
    ("words", "link", "value"),
    [
        ("2009", "in", Value("2009", "gYear")),
        ("1870", "be born in", Value("1870", "gYear")),
        ("1500", "score", Value("1500")),
        ("September 5, 1900", "on", Value("1900-09-05", "date")),
        ("5th of Sept. 1900", "on", Value("1900-09-05", "date")),
        ("March 2024", "in", Value("2024-03", "gYearMonth")),
        ("February 30, 2001", "on", Value("February 30, 2001")),
        ("1961년 8월 4일", "에", Value("1961-08-04", "date")),
        ("2024. 3. 5.", "", Value("2024-03-05", "date")),
        ("２０１９年", "", Value("2019", "gYear")),
        ("1,234,567", "be", Value("1234567", "integer")),
        ("-3.5", "be", Value("-3.5", "decimal")),
        *((words, "be", None) for words in ("01/02/2024", "1.234", "1,23", "007", "10²", "3年", "Apollo 11")),
    ],
)
def test_value(words, link, value):
    assert parse_value(words, link) == value
