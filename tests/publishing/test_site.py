import gzip
import hashlib
import html
import json
import re
from urllib.parse import urldefrag, urljoin

import httpx
import pytest
import rdflib
from pyoxigraph import NamedNode, RdfFormat, parse

from kgbuild import KgbuildError
from kgbuild.publishing import site as publishing
from kgbuild.publishing.site import publish
from kgbuild.rdf.formats import read_graph
from kgbuild.rdf.iris import DEFAULT_BASE

LICENSE = "https://creativecommons.org/licenses/by/4.0/"
KEPT = [
    "100%",
    "%41",
    "A",
    "AC",
    "AC/DC",
    "why?",
    "C#",
    "C++",
    "C",
    "青禾",
    "한빛",
    "index.html",
    "a:b",
    ".NET",
]
KEPT += ["Apple", "apple", "a\\b", "𠮷田", "R&D", "404.html", "x" * 255]
RESPELLED = [
    ".",
    "..",
    "../../../up",
    "/etc",
    "AC/",
    "http://a.b/c",
    "AC/index.html",
    "AC/index.ttl",
    "长" * 90,
]
RESPELLED += ["AC/index-2.html", ".git", ".htaccess", "x" * 256, "/".join(["𠮷" * 50] * 5)]


def triples(path):
    return {quad.triple for quad in read_graph(path)}


def about(names):
    return [("en", f"{name} has a word.", (name, "has", "word")) for name in names]


@pytest.mark.parametrize("hash_predicates", [False, True])
def test_every_own_iri_resolves_on_a_plain_host(write_graph, news, dumped, host, tmp_path, hash_predicates):
    relations = [("en", "It is.", ("A", name, "C")) for name in ("not", "index.html", "..", "长" * 90, "a/b")]
    graph = write_graph(news, about(KEPT + RESPELLED) + relations, hash_predicates=hash_predicates)
    base = host()
    publish(graph, tmp_path / "kg", base=base)
    assert [entry.name for entry in tmp_path.iterdir()] == ["kg"]

    found = dumped(tmp_path / "kg")
    assert len(found) == len(triples(graph))
    own = {term.value for triple in found for term in triple if isinstance(term, NamedNode)}
    assert not any(iri.startswith(DEFAULT_BASE) for iri in own)
    labels = {t.subject.value: t.object.value for t in found if t.predicate.value.endswith("#label")}
    described = set()
    with httpx.Client(follow_redirects=True, trust_env=False) as client:
        for iri in (iri for iri in own if iri.startswith(base)):
            page = client.get(iri).raise_for_status()
            assert page.headers["content-type"] == "text/html"
            if iri.startswith(f"{base}resource/"):
                assert [html.unescape(h) for h in re.findall("<h1.*?>(.*)</h1>", page.text)] == [labels[iri]]
            turtle = urljoin(str(page.url), re.search('type="text/turtle" href="(.*?)"', page.text)[1])
            said = {quad.triple for quad in parse(client.get(turtle).content, RdfFormat.TURTLE)}
            assert any(triple.subject.value == iri for triple in said), iri
            described |= said
    assert described == set(found)


def test_only_names_that_no_folder_can_have_are_respelled(write_graph, dumped, tmp_path):
    graph = write_graph(about(KEPT + RESPELLED))
    site = publish(graph, tmp_path / "kg")
    moved = triples(graph) - set(dumped(tmp_path / "kg"))
    assert {t.object.value for t in moved if t.predicate.value.endswith("#label")} == set(RESPELLED)
    assert site.respelled == len(RESPELLED)


def test_no_link_is_broken_and_long_pages_go_on(write_graph, news, host, tmp_path):
    busy = [("en", f"Norvik runs plant {n}.", ("Norvik", "runs", f"plant {n % 7}")) for n in range(520)]
    publish(write_graph(news, busy, about(KEPT)), tmp_path / "kg", forwards=False)
    base = host()
    pages, anchors, waiting = {}, set(), {base}
    with httpx.Client(trust_env=False) as client:
        while waiting:
            pages[address] = client.get(address := waiting.pop()).raise_for_status().text
            links = [urljoin(address, html.unescape(a)) for a in re.findall('href="(.*?)"', pages[address])]
            links = [urldefrag(link) for link in links if link.startswith("http")]
            anchors.update(link for link in links if link.fragment)
            waiting |= {link.url for link in links} - pages.keys()
    assert all(f'id="{anchor}"' in pages[address] for address, anchor in anchors)
    norvik = [pages[f"{base}resource/Norvik/{file}"] for file in ("", "index-2.html", "index-3.html")]
    assert sum(page.count("<article") for page in norvik) == 524
    assert {f"{base}class/company/", f"{base}relation/not/sold/"} <= pages.keys()


def test_names_share_a_page_on_a_disk_that_ignores_case(write_graph, tmp_path, monkeypatch):
    monkeypatch.setattr(publishing, "_ignores_case", lambda site: True)
    assert publish(write_graph(about(["US", "Us", "Orsa"])), tmp_path / "kg").shared == 1
    assert sorted(entry.name for entry in (tmp_path / "kg/resource").iterdir()) == ["Orsa", "us", "word"]
    page = (tmp_path / "kg/resource/us/index.html").read_text("utf-8")
    assert re.findall("<h1.*?>(.*)</h1>", page) == ["US", "Us"]
    assert page.count("<article") == 2


@pytest.mark.parametrize("name", ["graph.ttl", "graph.nq.gz"])
def test_dumps_and_their_description_are_true(write_graph, news, dumped, tmp_path, run, name):
    links = [("Norvik", "http://dbpedia.org/resource/Norvik"), ("Telda", "http://dbpedia.org/resource/T/A")]
    links.append(("Norvik", "http://yago-knowledge.org/resource/Norvik"))
    graph = write_graph(news, [*news, *about(['a "\\n\x7f\u2028'])], name=name, links=links)
    result = run("publish", graph, "--out", "kg", "--title", "News", "--license", LICENSE)
    assert result.exit_code == 0, result.output
    site, wanted = tmp_path / "kg", triples(graph)
    assert sorted(map(str, dumped(site))) == sorted(map(str, wanted))
    assert triples(site / "dumps/graph.ttl.gz") == wanted
    turtle = gzip.decompress((site / "dumps/graph.ttl.gz").read_bytes())
    assert len(rdflib.Graph().parse(data=turtle, format="turtle")) == len(wanted)

    void = rdflib.Graph().parse(site / "void.ttl")
    dataset = void.value(None, rdflib.RDF.type, rdflib.DCAT.Dataset)
    subjects = {triple.subject.value for triple in wanted}
    counts = {
        rdflib.VOID.triples: len(wanted),
        rdflib.VOID.distinctSubjects: len(subjects),
        rdflib.VOID.properties: len({triple.predicate for triple in wanted}),
        rdflib.VOID.entities: sum(iri.startswith(f"{DEFAULT_BASE}resource/") for iri in subjects),
    }
    assert {name: int(void.value(dataset, name)) for name in counts} == counts
    assert str(void.value(dataset, rdflib.DCTERMS.license)) == LICENSE
    linksets = {
        str(void.value(void.value(each, rdflib.VOID.objectsTarget), rdflib.VOID.uriSpace)): int(
            void.value(each, rdflib.VOID.triples)
        )
        for each in void.subjects(rdflib.RDF.type, rdflib.VOID.Linkset)
    }
    assert linksets == {"http://dbpedia.org/resource/": 2, "http://yago-knowledge.org/resource/": 1}
    distributions = list(void.objects(dataset, rdflib.DCAT.distribution))
    assert len(distributions) == 2
    for each in distributions:
        file = site / void.value(each, rdflib.DCAT.downloadURL).removeprefix(DEFAULT_BASE)
        checksum = hashlib.sha256(file.read_bytes()).hexdigest()
        assert int(void.value(each, rdflib.DCAT.byteSize)) == file.stat().st_size
        assert f"{checksum}  {file.name}\n" in (site / "dumps/SHA256SUMS").read_text()
        assert checksum in (site / "void.ttl").read_text("utf-8")


def test_rebasing_moves_only_the_graphs_own_iris(write_graph, dumped, tmp_path):
    sentence = "See <https://a.example/resource/Norvik>."
    graph = write_graph(
        [("en", sentence, ("Norvik", "is", "here"))], url="https://a.example/news", base="https://a.example/"
    )
    publish(graph, tmp_path / "kg", base="https://b.example/kg")
    values = {term.value for triple in dumped(tmp_path / "kg") for term in triple}
    assert "https://b.example/kg/resource/Norvik" in values
    assert {value for value in values if "a.example" in value} == {sentence, "https://a.example/news"}


def test_users_text_stays_text(write_graph, tmp_path):
    text = '</script><!--<img src=x> href="./ & {{ 1 }}'
    graph = write_graph(
        [
            (
                "en",
                text,
                (text, text, text, {text: text, "speaker": text, "condition": text, "uncertain": True}),
            )
        ],
        title=text,
        links=[(text, "javascript:void(0)")],
    )
    publish(graph, tmp_path / "kg", title=text, description=text, creator=text)
    for page in (tmp_path / "kg").rglob("*.html"):
        assert not re.search('<img|<!--|href="javascript', page.read_text("utf-8")), page
    landing = (tmp_path / "kg/index.html").read_text("utf-8")
    markup = json.loads(re.search(r'ld\+json">(.*?)</script>', landing)[1])
    assert (markup["@type"], markup["name"], markup["description"]) == ("Dataset", text, text)
    assert rdflib.Literal(text) in set(rdflib.Graph().parse(tmp_path / "kg/void.ttl").objects())


def test_the_same_graph_gives_the_same_site(write_graph, news, tmp_path):
    def files(name):
        publish(write_graph(news, name=name), site := tmp_path / name)
        return {file.relative_to(site): file.read_bytes() for file in site.rglob("*") if file.is_file()}

    assert files("graph.ttl") == files("graph.trig")


def test_bad_input_names_the_remedy(write_graph, news, write, tmp_path):
    graph = write_graph(news)
    joined = graph.read_text("utf-8") + write_graph(news, base="https://b.example/").read_text("utf-8")
    for path, options, message in [
        (graph, {"license": "CC-BY"}, "--license https://"),
        (graph, {"license": "javascript:void(0)"}, "--license https://"),
        (graph, {"base": "data.example.org"}, "--base https://"),
        (graph, {"title": " "}, "--title is empty"),
        (write_graph(news, base="urn:kg:"), {}, "--base https://"),
        (write("empty.ttl", ""), {}, "describes no document"),
        (write("joined.ttl", joined), {}, "different bases"),
        (tmp_path / "absent.ttl", {}, "absent.ttl cannot be read"),
    ]:
        with pytest.raises(KgbuildError, match=message):
            publish(path, tmp_path / "kg", **options)
        assert not (tmp_path / "kg").exists()
