import html
import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.rdf.iris import Iris
from kgbuild.serving.addresses import Addresses

KG = rdflib.Namespace("http://example.org/kg/")
HTML = {"accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}


@pytest.mark.parametrize(
    "media_type", ["text/turtle", "application/n-triples", "application/ld+json", "application/rdf+xml"]
)
def test_a_resource_comes_with_its_statements_whole(server, media_type):
    response = server.get("/kg/resource/Telda", headers={"accept": media_type})
    graph = rdflib.Graph().parse(data=response.content, format=media_type)
    [(statement, negated, source)] = graph.query(
        """PREFIX kg: <https://w3id.org/kgbuild/ontology#> PREFIX prov: <http://www.w3.org/ns/prov#>
        SELECT ?statement ?negated ?source {
            ?s ?statement ?o ; rdfs:label "Norvik"@en . ?o rdfs:label "Telda"@en .
            ?statement kg:negated ?negated ; prov:wasDerivedFrom ?source ;
                rdf:singletonPropertyOf/kg:baseRelation ?plain }"""
    )
    assert (statement, negated.value) == (KG["relation/not/buy/d1-3"], True)
    assert (source, None, rdflib.Literal("Norvik did not buy Telda.", lang="en")) in graph
    assert (KG["resource/Orsa"], None, None) not in graph


def test_browsers_get_a_page_and_programs_get_turtle(server):
    assert "<h1" in server.get("/kg/resource/Norvik", headers=HTML).text
    for path in ("/kg/resource/Norvik", "/resource/Norvik", f"/about?iri={KG}resource/Norvik"):
        assert server.get(path).headers["content-type"] == "text/turtle; charset=utf-8"
    assert server.head("/kg/resource/Norvik").status_code == 200
    assert server.get("/kg/resource/Norvik", headers={"accept": "image/png"}).status_code == 406
    assert server.get("/sparql", headers=HTML).headers["location"] == "/query"


@pytest.mark.parametrize(
    "path", ["/kg/resource/Nobody", "/kg/%00%ff", "/about", "/about?iri=<i>", "/static/%2E%2E/app.py"]
)
def test_the_unknown_is_not_found(server, path):
    response = server.get(path, headers=HTML)
    assert response.status_code == 404 and "<i>" not in response.text


def test_each_name_is_at_the_path_of_its_iri(server, awkward_names):
    for name in [*awkward_names, "한빛전자"]:
        iri = Iris().resource(name).value
        graph = rdflib.Graph().parse(data=server.get(urlsplit(iri).path).content, format="turtle")
        assert graph.value(rdflib.URIRef(iri), rdflib.RDFS.label).value == name


@given(
    st.text(st.sampled_from("./%#?\\2Fe_") | st.characters(codec="utf-8"), min_size=1),
    st.sampled_from(
        ["http://example.org/kg/", "https://example.org/", "urn:kg:", "http://x/数/%20/", "http://x/query/"]
    ),
)
def test_every_link_leads_back_to_its_iri(name, base):
    iri, addresses = Iris(base).resource(name).value, Addresses(base)
    link = urlsplit(addresses.link(iri))
    assert not link.netloc and not link.fragment and not {".", ".."} & set(unquote(link.path).split("/"))
    assert (parse_qs(link.query)["iri"][0] if link.query else addresses.iri_at(unquote(link.path))) == iri


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("nor", "Norvik"),
        ("ＮＯＲＶＩＫ", "Norvik"),
        ("pumps", "Norvik"),
        ("禾公", "青禾公司"),
        ("빛전", "한빛전자"),
    ],
)
def test_search_finds_any_name_by_a_part(server, typed, first):
    page = server.get("/search", params={"q": typed}).text
    assert re.search(r'class="name"[^>]*>([^<]*)', page)[1].strip() == first


def test_a_misspelling_gets_similar_names(server):
    assert 'href="/search?q=Norvik"' in server.get("/search?q=Norvic").text


@pytest.mark.parametrize("page", ["0", "-1", "x", "²", pytest.param("9" * 5000, id="huge")])
def test_an_odd_page_number_gives_the_nearest_page(server, page):
    response = server.get("/kg/resource/Hub", params={"facts": page}, headers=HTML)
    assert f"Page {34 if '9' in page else 1} of 34" in response.text


def test_every_link_and_example_works_on_a_fresh_graph(serve, examples_graph):
    server = serve(examples_graph)
    seen, waiting = set(), {"/"}
    while waiting:
        seen.add(address := waiting.pop())
        response = server.get(address, headers=HTML)
        assert response.status_code == 200, address
        if address.startswith("/query?"):
            assert "<td" in response.text, address
        waiting |= set(map(html.unescape, re.findall(r'(?:href|src)="(/[^"]*)"', response.text))) - seen
    assert {"/kg/resource/Marie_Curie", "/kg/relation/discover"} < seen


def test_an_empty_graph_is_served(serve, write):
    server = serve(write("empty.nt", ""))
    assert {server.get(path).status_code for path in ("/", "/search?q=a", "/query?query=ASK{}")} == {200}
