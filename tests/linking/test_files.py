import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.linking.entries import Entry, Kind
from kgbuild.linking.files import read_entries
from kgbuild.linking.spelling import key, title_of
from kgbuild.rdf.iris import spell

DBR = "http://dbpedia.org/resource/"
LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>"
ROWS = [("Paris, Texas", f"{DBR}Paris,_Texas"), ("Zürich", f"{DBR}Zurich"), ('The "Rock"', f"{DBR}Q1")]


def names(path):
    return [(entry.value, entry.iri) for entry in read_entries(path) if entry.kind is Kind.NAME]


def saved(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


@given(
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    order=st.permutations(range(4)),
    width=st.integers(2, 4),
    above=st.sampled_from([[], [["Our names"], []]]),
    header=st.booleans(),
)
def test_a_table_reads_the_same_however_it_is_saved(
    folder, separator, encoding, quoting, ending, order, width, above, header
):
    rows = [["Name", "IRI", "Count", "Description"]] * header
    rows += [[*row, "1200", "a place; known to many, and old"] for row in ROWS]
    rows = [*above, *([row[i] for i in order if i < width] for row in rows), [], ["", ""]]
    text = saved(rows, delimiter=separator, quoting=quoting, lineterminator=ending)
    (folder / "names.csv").write_bytes(text.encode(encoding))
    assert names(folder / "names.csv") == ROWS


@pytest.mark.parametrize(
    ("encoding", "rows"),
    [
        ("gb18030", ["北京大学", "中华人民共和国"]),
        ("cp949", ["서울대학교", "대한민국"]),
        ("big5", ["臺灣大學", "中華民國"]),
    ],
)
def test_a_spreadsheet_in_its_own_encoding(write, encoding, rows):
    rows = [(name, f"{DBR}Q{i}") for i, name in enumerate(rows)]
    assert names(write("names.csv", saved(rows), encoding)) == rows


@pytest.mark.parametrize(
    "text",
    [
        "{0}\n{1}\n",
        "<{0}>\n<{1}>",
        "7\t{0}\n8\t{1}\n",
        'iri\n"{0}"\n{1}\n',
        "id,iri\n7,{0}\n8,{1}\n",
        "dbr:Paris,_Texas\ndbr:AC/DC\n",
    ],
)
def test_bare_iris_name_themselves(write, text):
    iris = f"{DBR}Paris,_Texas", f"{DBR}AC/DC"
    assert list(read_entries(write("iris.txt", text.format(*iris)))) == [
        Entry(iris[0], Kind.NAME, "Paris, Texas"),
        Entry(iris[1], Kind.NAME, "AC/DC"),
    ]


def test_a_header_says_what_each_column_holds(write):
    table = f"id,homepage,Label,URI,aliases,country,count\n3,http://a.example,Oslo,{DBR}Oslo,A|B,Norway,1 200"
    assert list(read_entries(write("names.csv", table))) == [
        Entry(f"{DBR}Oslo", Kind.NAME, "Oslo", 1200),
        Entry(f"{DBR}Oslo", Kind.ALIAS, "A"),
        Entry(f"{DBR}Oslo", Kind.ALIAS, "B"),
    ]


def test_an_open_quote_in_a_tsv_swallows_nothing(write):
    assert names(write("names.tsv", f'"Ace\t{DBR}A\nBo\t{DBR}B\n')) == [
        ('"Ace', f"{DBR}A"),
        ("Bo", f"{DBR}B"),
    ]


MALFORMED = [
    f'<{DBR}a b> {LABEL} "x"@en .',
    f'<{DBR}a> {LABEL} "open .',
    f'<{DBR}a> {LABEL} "\\q"@en .',
    f'<{DBR}a> {LABEL} "no stop"@en',
    f'<{DBR}a> {LABEL} """x"@en .',
    f'<{DBR}a> {LABEL} "\udcff"@en .',
    f"<{DBR}cut",
]


@given(st.lists(st.tuples(st.integers(0, 9), st.sampled_from(MALFORMED)), max_size=4))
def test_a_malformed_line_costs_no_other(folder, faults):
    lines = [f'<{DBR}N{i}> {LABEL} "N{i}"@en .' for i in range(9)]
    for place, line in faults:
        lines.insert(place, line)
    text = "\n".join(["# started 2016-10-01", *lines]).encode(errors="surrogateescape")
    (folder / "labels.ttl.gz").write_bytes(gzip.compress(text))
    assert names(folder / "labels.ttl.gz") == [(f"N{i}", f"{DBR}N{i}") for i in range(9)]


def test_turtle_is_read_across_blocks(write):
    statement = ':N{0} a :Thing ;\n  rdfs:comment """One.\nTwo.\n""" ;\n  rdfs:label "N{0}"@en , "M"@fr .\n'
    body = [statement.format(i) for i in range(1000)]
    body.insert(500, ":broken rdfs:label .\n")
    prefixes = f"\ufeff@prefix : <{DBR}> .\nPREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>\n"
    assert names(write("a.ttl", prefixes + "".join(body))) == [(f"N{i}", f"{DBR}N{i}") for i in range(1000)]


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="_"), max_size=20))
def test_an_iri_spells_its_name(name):
    assert key(title_of(DBR + spell(name))) == key(name)


@pytest.mark.parametrize("padding", range(3))
@pytest.mark.parametrize("name", ["Oslo", "北京大学" * 9])
def test_a_table_longer_than_its_sample(write, name, padding):
    text = "x" * padding + f"{name},{DBR}Q1\n" * 8000 + f"서울,{DBR}Q2"
    assert names(write("names.csv", text))[-2:] == [(name, f"{DBR}Q1"), ("서울", f"{DBR}Q2")]
