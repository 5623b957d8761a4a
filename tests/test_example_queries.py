"""Each query in examples/queries answers its question."""

import csv
import io

import pytest

import kgbuild

# Rows that must be there, in this order, and words that no row may hold.
ANSWERS = {
    "about": (
        ["be awarded|Nobel Prize in Chemistry|1911", "discover|radium|1898", "move to|Paris|1891"],
        "patent",
    ),
    "by-name": (
        [
            "Marie Curie|discovered|polonium",
            "polonium|is named after|Poland",
            "polonium|is|radioactive metal",
        ],
        "radium",
    ),
    "timeline": (
        [
            "1443|세종|창제하|훈민정음",
            "1898|Marie Curie|discovered|radium",
            "1930-12-30|屠呦呦|出生于|宁波",
            "2024-05-02|다온에너지|준공하|배터리 공장",
        ],
        "900",
    ),
    "amounts": (
        ["Halden Marine|employ|900|person|900 people", "다온에너지|reported 채용하|300|employee|직원 300명"],
        "routes",
    ),
    "classes": (["company|Halden Marine", "metal|polonium", "药物|青蒿素", "왕|세종"], "Curie"),
    "not-facts": (
        [
            "Brightwater Yards|reported lose|money|analysts|",
            "Halden Marine|maybe order|third ferry||the county extends the contract",
            "云岭茶业|not 关闭|老工厂||",
        ],
        "discover",
    ),
    "sources": (
        ["出生于|zh/屠呦呦.txt|5|屠呦呦1930年12月30日出生于宁波。", "没有|zh/屠呦呦.txt|94|她没有博士学位。"],
        "茶",
    ),
    "births": (["세종|한양|1397", "Marie Curie|Warsaw|1867", "屠呦呦|宁波|1930"], "Pierre"),
}


@pytest.fixture(scope="module")
def direct_graph(root, tmp_path_factory):
    path = tmp_path_factory.mktemp("direct") / "graph.ttl"
    kgbuild.ingest(root / "examples", path, direct=True)
    return path


@pytest.fixture
def queries(root):
    return {path.stem: path for path in (root / "examples/queries").rglob("*.rq")}


def answer(run, graph, query):
    printed = run("query", graph, query, "--format", "csv").stdout
    return ["|".join(row) for row in csv.reader(io.StringIO(printed))][1:]


@pytest.mark.parametrize("name", ANSWERS)
def test_answer(run, queries, examples_graph, direct_graph, name):
    expected, unwanted = ANSWERS[name]
    rows = answer(run, direct_graph, queries[name])
    assert [row for row in rows if row in expected] == expected
    assert unwanted not in "".join(rows)
    # Plain triples add to a graph, and change no other answer.
    plain = answer(run, examples_graph, queries[name])
    assert sorted(plain) == ([] if queries[name].parent.name == "direct" else sorted(rows))


def test_every_query_has_an_answer_here(queries):
    assert set(queries) == set(ANSWERS)
