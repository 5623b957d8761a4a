import pytest

DBR = "http://dbpedia.org/resource/"
LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>"


@pytest.fixture
def endpoint(server, write):
    def endpoint(triples):
        server.load(write("source.nt", triples))
        return f"{server.endpoint}?default-graph-uri={server.graph}"

    return endpoint


def test_an_endpoint_gives_the_links_of_its_dump(link, endpoint, dbpedia, cases, tmp_path):
    url = endpoint("".join(dbpedia.values()))
    found = [(text, name, dict(link([url], text, cache=tmp_path)).get(name)) for text, name, _ in cases]
    assert found == cases


def test_a_qualified_title_is_found_without_its_disambiguation_page(link, endpoint):
    url = endpoint("".join(f'<{DBR}Io_({kind})> {LABEL} "Io ({kind})"@en .\n' for kind in ("moon", "opera")))
    assert link([url], "Io | is | a volcanic moon") == [("Io", "Io_(moon)")]


def test_a_name_stays_text_in_a_query(link, endpoint):
    url = endpoint(f'<{DBR}Q1> {LABEL} "Tom \\"Ace\\" O\'Hara \\\\u0022 }} #1" .\n')
    name = 'Tom "Ace" O\'Hara \\u0022 } #1'
    assert link([url], f"{name} | met | Ann") == [(name, "Q1")]


def test_an_answer_past_the_row_limit_is_asked_for_in_parts(link, endpoint, server):
    kind = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
    labels = [f'<{DBR}Q{i}> {LABEL} "Firm{i}"@en .\n' for i in range(10)]
    types = [f"<{DBR}Q{i % 10}> {kind} <{DBR}T{i}> .\n" for i in range(server.max_rows + 100)]
    found = link([endpoint("".join(labels + types))], *(f"Firm{i} | hired | Ann" for i in range(10)))
    assert found == [(f"Firm{i}", f"Q{i}") for i in range(10)]
