import gzip
import html
import re
from urllib.parse import unquote

import pyshacl
import pytest
import rdflib

from kgbuild.publishing.site import publish
from kgbuild.rdf.formats import read_graph
from kgbuild.resolution.facts import Scope, Thing, Value
from kgbuild.resolution.tables import ONTOLOGIES
from kgbuild.stores.facts import facts

# Each "zork", "鑫" and "뷁" stands in words that must not get out.
LONG = "six zork pumps from the old northern plant"
VERB = "is zorkly thought to have been one of"
NAME = "National Institute of Standards and Technology Library"
SENTENCES = [
    ("en", "Lena said zork rose.", ("Lena", "said", Value("zork rose"))),
    ("en", "Orsa fell as zork rose.", ("Orsa", "fell", None, {"as": Value("zork rose")})),
    (
        "en",
        "If zork rises, Orsa falls.",
        ("Orsa", "falls", None, {"condition": "zork rises", "uncertain": True}),
    ),
    ("en", "The zork owner left.", ("Lena", "left", None, {"said": "The zork owner"})),
    ("en", f"{LONG} broke.", (LONG, "broke"), ("Lena", "fixed", Thing(LONG, Scope.DOCUMENT, ("zork",)))),
    ("en", f"{LONG} say so.", ("Lena", "owns", "Orsa", {"speaker": LONG, "with": LONG})),
    ("en", f"Orsa {VERB} them.", ("Orsa", VERB, "them"), ("Orsa", VERB, "us", {"negated": True})),
    ("en", "That zork lied hurt Lena.", ("That zork lied", "hurt", "Lena")),
    ("en", "Lena buying zorks helped.", ("Lena buying zorks", "helped"), ("Lena", "buying", "boats")),
    ("en", "Zorks are cheap, which hurts.", ("Zorks are cheap", "hurts")),
    ("zh", "鑫厂被关闭很意外。", ("鑫厂被关闭", "意外")),
    ("en", "Zork rain", (None, "Zork rain")),
    ("en", "Lena runs it.", (Thing("Lena", Scope.GRAPH, ("she who owns a zork",)), "runs", NAME)),
    ("zh", "王敏买鑫是好事。", ("王敏买鑫", "是", "好事"), ("王敏", "买", "水泵")),
    ("zh", "去年在成都新建的那座鑫鑫水泵厂停产。", ("去年在成都新建的那座鑫鑫水泵厂", "停产")),
    ("ko", "뷁을 만드는 것은 어렵다.", ("뷁을 만드는 것", "어렵")),
]


def everything(site):
    """All names and contents, without markup and escapes."""
    for path in site.rglob("*"):
        data = path.read_bytes() if path.is_file() else b""
        text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode()
        # A statement's parts, side by side, may spell a short sentence. So only a quotation loses its tags.
        quoted = " ".join(re.findall("<blockquote.*?</blockquote>", text, re.DOTALL))
        plain = html.unescape(text + re.sub("<.*?>", "", quoted)) if path.suffix == ".html" else ""
        yield f"{path.relative_to(site)} {unquote(text)} {plain}"


@pytest.mark.parametrize("hash_predicates", [False, True])
def test_no_sentence_or_clause_gets_out(write_graph, news, dumped, tmp_path, hash_predicates):
    links = [(NAME, "http://dbpedia.org/resource/NIST_Library")]
    graph = write_graph(SENTENCES, news, title="Zork falls", links=links, hash_predicates=hash_predicates)
    whole = publish(graph, tmp_path / "whole")
    assert any("zork" in text for text in everything(tmp_path / "whole"))

    site = publish(graph, tmp_path / "kg", without_text=True)
    assert {
        word for text in everything(tmp_path / "kg") for word in re.findall(r"(?i)\S*(?:zork|鑫|뷁)", text)
    } == set()
    found = dumped(tmp_path / "kg")
    assert site.counts.triples == len(found)
    assert site.counts.statements == whole.counts.statements
    own = {term.value for triple in found for term in triple if term.value.startswith(site.base)}
    assert own == {triple.subject.value for triple in found}
    assert {NAME, "Norvik", "水泵", "한빛전자", "2009", "USD", "0.txt"} <= {
        triple.object.value for triple in found
    }


def test_statements_keep_their_status(write_graph, tmp_path):
    publish(write_graph(SENTENCES), tmp_path / "kg", without_text=True)
    found = facts(tmp_path / "kg/dumps/graph.nt.gz", "Orsa")
    assert {(fact.relation, fact.status, fact.sentence) for fact in found} == {
        ("fell", "asserted", None),
        ("falls", "conditional, uncertain", None),
        ("owns", "reported", None),
        ("(withheld)", "asserted", None),
        ("(withheld)", "negated", None),
    }


def test_the_examples_keep_no_sentence(examples_graph, tmp_path):
    publish(examples_graph, tmp_path / "kg", without_text=True)
    copied = ("#anchorOf", "#condition")
    texts = [q.object.value for q in read_graph(examples_graph) if q.predicate.value.endswith(copied)]
    published = "\n".join(everything(tmp_path / "kg"))
    assert len(texts) > 50
    assert [text for text in texts if text.rstrip(".。") in published] == []


def test_what_is_left_fits_the_shapes(write_graph, news, tmp_path):
    publish(write_graph(SENTENCES, news), tmp_path / "kg", without_text=True)
    dump = rdflib.Graph().parse(data=gzip.decompress((tmp_path / "kg/dumps/graph.ttl.gz").read_bytes()))
    fits, _, why = pyshacl.validate(dump, shacl_graph=rdflib.Graph().parse(ONTOLOGIES / "shapes.ttl"))
    assert fits, why
