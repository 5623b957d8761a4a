import pytest
import rdflib
from pyoxigraph import QueryResultsFormat, Store, parse_query_results
from SPARQLWrapper import JSON, POST, SPARQLWrapper

from kgbuild.serving.negotiation import TABLE_TYPES, NotAcceptable, Wish
from kgbuild.stores.facts import facts

LABEL = "SELECT ?name { resource:한빛전자 rdfs:label ?name }"
CONSTRUCT = "CONSTRUCT { resource:Norvik ?p ?o } { VALUES ?twice { 1 2 } resource:Norvik ?p ?o }"
DIRECT = {"content-type": "Application/SPARQL-Query; charset=UTF-8"}


def values(response):
    assert response.status_code == 200, response.text
    return sorted(cell["value"] for row in response.json()["results"]["bindings"] for cell in row.values())


def test_get_and_both_posts_answer_alike(server):
    assert values(server.get("/sparql", params={"query": LABEL})) == ["한빛전자"]
    assert values(server.post("/sparql", data={"query": LABEL})) == ["한빛전자"]
    assert values(server.post("/sparql", content=LABEL, headers=DIRECT)) == ["한빛전자"]
    assert values(server.post("/sparql", content="\ufeff" + LABEL, headers=DIRECT)) == ["한빛전자"]


@pytest.mark.parametrize("media_type", list(TABLE_TYPES)[:4])
def test_select_and_ask_come_in_the_accepted_format(server, media_type):
    select, ask = (
        server.get("/sparql", params={"query": query}, headers={"accept": media_type})
        for query in (LABEL, "ASK {}")
    )
    assert select.headers["content-type"].startswith(media_type) and select.headers["vary"] == "Accept"
    if media_type == "text/csv":
        assert (select.text.split(), ask.text) == (["name", "한빛전자"], "true")
    else:
        format = QueryResultsFormat.from_media_type(media_type)
        assert [row[0].value for row in parse_query_results(select.content, format)] == ["한빛전자"]
        assert parse_query_results(ask.content, format)


@pytest.mark.parametrize(
    "media_type", ["text/turtle", "application/n-triples", "application/ld+json", "application/rdf+xml"]
)
def test_construct_comes_in_the_accepted_format(server, media_type):
    response = server.get("/sparql", params={"query": CONSTRUCT}, headers={"accept": media_type})
    assert len(rdflib.Graph().parse(data=response.content, format=media_type)) == 9
    assert response.text.count("Northern Pumps") == 1


def test_rdf_xml_is_not_offered_for_predicates_that_it_cannot_hold(server):
    query = {"query": "CONSTRUCT { <a> <relation/d1/buy#1> <b> } {}"}
    assert server.get("/sparql", params=query, headers={"accept": "application/rdf+xml"}).status_code == 406
    response = server.get("/sparql", params=query, headers={"accept": "application/rdf+xml, */*;q=0.1"})
    assert response.headers["content-type"].startswith("text/turtle")


@pytest.mark.parametrize(
    ("accept", "chosen"),
    [
        ("", "application/sparql-results+json"),
        ("*/*", "application/sparql-results+json"),
        ("TEXT/CSV; charset=utf-8", "text/csv"),
        ("text/csv, */*", "text/csv"),
        ("text/*, text/csv;q=0", "text/tab-separated-values"),
        ("text/csv;q=0.2, application/sparql-results+xml ; q=.5", "application/sparql-results+xml"),
    ],
)
def test_weights_decide(accept, chosen):
    assert Wish(accept).choose(TABLE_TYPES) == chosen


@pytest.mark.parametrize("accept", ["image/png", "*/*;q=0", ";;,q="])
def test_nothing_acceptable_names_the_choices(accept):
    with pytest.raises(NotAcceptable, match="text/csv"):
        Wish(accept).choose(TABLE_TYPES)


def test_csv_is_safe_in_a_spreadsheet(server):
    response = server.get("/sparql", params={"query": 'SELECT ("=1+1" AS ?x) {}', "format": "csv"})
    assert response.text.split() == ["x", "'=1+1"]


def test_other_clients_can_ask(server, served_graph):
    url = str(server.base_url.join("/sparql"))
    client = SPARQLWrapper(url, returnFormat=JSON)
    client.setMethod(POST)
    names = " ".join(f'"회사 {n}"@ko' for n in range(500))
    client.setQuery(f'SELECT ?name {{ VALUES ?name {{ {names} "공장"@ko }} ?x rdfs:label ?name }}')
    assert [row["name"]["value"] for row in client.queryAndConvert()["results"]["bindings"]] == ["공장"]
    assert facts(url, "Norvik") == facts(served_graph, "Norvik")


@pytest.mark.parametrize("as_store", [False, True])
def test_the_request_chooses_the_dataset(serve, write, tmp_path, as_store):
    graph = write("graph.nq", "".join(f'<x:s> <x:p> "{name}" <x:{name}> .\n' for name in "abc"))
    if as_store:
        Store(str(tmp_path / "store")).bulk_load(path=graph)
    server = serve(tmp_path / "store" if as_store else graph)

    def ask(query, **graphs):
        dataset = {f"{kind}-graph-uri": iris for kind, iris in graphs.items()}
        return "".join(values(server.post("/sparql", params=dataset, content=query, headers=DIRECT)))

    plain, named = "SELECT ?o { ?s ?p ?o }", "SELECT ?o { GRAPH ?g { ?s ?p ?o } }"
    assert ask(plain) == ask(named) == ask(plain, default="") == "abc"
    assert ask(plain, default=["x:a", "x:c"]) == "ac"
    assert ask(named, named="x:b") == "b"
    assert ask(plain, named="x:b") == ask(named, default="x:a") == ""
    assert ask("SELECT ?o FROM <x:b> { ?s ?p ?o }") == "b"
    assert ask("SELECT ?o FROM <x:b> { ?s ?p ?o }", default="x:c") == "c"


@pytest.mark.parametrize("as_store", [False, True])
def test_a_triple_in_two_graphs_is_one_triple_of_their_union(serve, write, tmp_path, as_store):
    graph = write("graph.trig", '<x:a> { <x:s> <x:p> "o" } <x:b> { <x:s> <x:p> "o" }')
    if as_store:
        Store(str(tmp_path / "store")).bulk_load(path=graph)
    server = serve(tmp_path / "store" if as_store else graph)
    assert values(server.get("/sparql", params={"query": "SELECT ?o { ?s ?p ?o }"})) == ["o"]


@pytest.mark.parametrize(
    ("sent", "status", "message"),
    [
        ({"data": {"other": "1"}}, 400, "Give one query"),
        ({"data": {"query": ["ASK {}", "ASK {}"]}}, 400, "Give one query"),
        ({"data": {"query": "SELECT *\n{ ?s ?p }"}}, 400, "error at 2:"),
        ({"data": {"query": "SELECT (<x:f>(1) AS ?x) {}"}}, 400, "x:f"),
        ({"data": {"query": "ASK {}", "default-graph-uri": "not an iri"}}, 400, "is no IRI"),
        ({"content": 'ASK { ?s ?p "é" }'.encode("cp1252"), "headers": DIRECT}, 400, "UTF-8"),
        ({"content": "ASK {}", "headers": {"content-type": "text/plain"}}, 415, "application/sparql-query"),
        ({"data": {"query": "ASK {}"}, "headers": {"accept": "image/png"}}, 406, "text/csv"),
        ({"content": "ASK {}" + " " * 2_000_000, "headers": DIRECT}, 413, "Too Large"),
    ],
)
def test_a_bad_request_is_told_why(server, sent, status, message):
    response = server.post("/sparql", **sent)
    assert response.status_code == status and message in response.text
