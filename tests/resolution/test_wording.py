import pytest
import rdflib

from kgbuild import Phrase, Statement
from kgbuild.rdf.vocabulary import ONTOLOGIES, PREFIXES
from kgbuild.resolution.languages.en import wording as en
from kgbuild.resolution.languages.ko import wording as ko
from kgbuild.resolution.languages.zh import wording as zh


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
        (en, "could not find", "negated", "find"),
        (en, "'d supported", "", "support"),
        (en, "has recently proved", "", "prove"),
        (en, "underwent", "", "undergo"),
        (en, "outsold", "", "outsell"),
        (en, "has tokenized", "", "tokenize"),
        (en, "is gamifying", "", "gamify"),
        (en, "lay", "", "lay"),
        (en, "lay in", "", "lie in"),
        (en, "born in", "", "be born in"),
        (en, "written by", "", "be written by"),
        (en, "open to", "", "open to"),
        (en, "there were", "", "there be"),
        (en, "used to own", "", "used to own"),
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
        (zh, "收購了", "", "收购"),
        (zh, "沒有收購", "negated", "收购"),
        (zh, "成立於", "", "成立于"),
        (zh, "有著", "", "有"),
        (zh, "編著", "", "编著"),
        (zh, "意味著", "", "意味着"),
        (zh, "成为了", "", "成为"),
        (zh, "获得了", "", "获得"),
        (zh, "排除了", "", "排除"),
        (zh, "是为了", "", "是为了"),
        (zh, "曾了解", "", "了解"),
        (zh, "已经历了", "", "经历"),
        (zh, "已经成立", "", "成立"),
        (zh, "正接受", "", "接受"),
        (zh, "正式成立", "", "正式成立"),
        (zh, "仍然是", "", "是"),
        (zh, "曾用名", "", "曾用名"),
        (zh, "将要求", "uncertain", "要求"),
        (zh, "将要建造", "uncertain", "建造"),
        (zh, "不会排放", "negated", "排放"),
        (zh, "不能支付", "negated", "支付"),
        (ko, "계시", "", "있"),
        (ko, "말씀하", "", "말하"),
        (ko, "갖", "", "가지"),
        (ko, "인수되", "", "인수되"),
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
