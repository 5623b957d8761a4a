"""Mentions and corrections from text to graph, with the shipped models."""

import csv
import io

import pytest

import kgbuild
from kgbuild.stores.targets import open_target

TEXTS = {
    "a.txt": "Lena Ortiz founded Norvik, which makes pumps. She lives in Bergen.",
    "b.txt": "She lives in Lima. Pumps move water. The lab studies metals.",
    "c.txt": "Lena Ortiz joined Norvik. Ms. Ortiz leads the lab. Amy Jordan visited Jordan.",
    "d.txt": 'Tom "Ace" Reyes founded 100% Juice (Asia) Ltd. He teaches C#, C++ and C.',
    "e.txt": "王敏租了一间仓库。她住在四川成都。",
    "f.txt": "김민수 대표는 한빛전자를 설립했다. 김 대표는 공장을 세웠다. 그는 배터리를 개발했다.",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mentions")
    for name, text in TEXTS.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def graph(folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("graph") / "graph.ttl"
    kgbuild.ingest(folder, path)
    return path


def objects(graph, subject):
    query = f"SELECT ?name {{ ?s rdfs:label ?label ; ?p ?o . ?p rdf:singletonPropertyOf ?r . ?o rdfs:label ?name FILTER(STR(?label) = '{subject}') }}"  # noqa: E501
    return {name.value for (name,) in open_target(graph).select(query)}


def rows(result):
    assert result.exit_code == 0
    return [tuple(row) for row in csv.reader(io.StringIO(result.stdout))]


def test_everything_about_a_thing_is_on_its_node(graph):
    assert objects(graph, "Lena Ortiz") == {"Norvik", "Bergen", "the lab"}
    assert objects(graph, "Norvik") == {"pumps"}
    assert objects(graph, "She") == {"Lima"}
    assert objects(graph, "Amy Jordan") == {"Jordan"}
    assert objects(graph, 'Tom "Ace" Reyes') >= {"100% Juice (Asia) Ltd.", "C#", "C++", "C"}
    assert objects(graph, "王敏") == {"一间仓库", "四川成都"}
    assert objects(graph, "김민수") >= {"한빛전자", "공장", "배터리"}


def test_the_table_lists_names_counts_and_documents(run, graph):
    table = rows(run("entities", graph))
    assert table[0] == ("name", "node", "document", "mentions", "was")
    assert ("Ms. Ortiz", "Lena Ortiz", "", "", "Lena Ortiz") in table
    assert ("pumps", "pumps", "", "2", "pumps") in table
    assert [row[2] for row in table if row[0] == "the lab"] == ["b.txt", "c.txt"]
    assert not [row for row in table if row[0] == "She"]


def test_the_unedited_table_changes_nothing(run, folder, graph, tmp_path):
    assert run("entities", graph, "--out", "names.tsv").exit_code == 0
    assert run("ingest", folder, "--aliases", "names.tsv", "--out", "again.ttl").exit_code == 0
    assert (tmp_path / "again.ttl").read_bytes() == graph.read_bytes()


def test_corrections_apply_and_are_kept(run, write, folder, graph, tmp_path):
    table = run("entities", graph).stdout.replace("\n王敏,王敏,", "\n王敏,Lena Ortiz,")
    write("names.csv", table)
    run("ingest", folder, "--aliases", "names.csv", "--out", "first.ttl")
    assert objects(tmp_path / "first.ttl", "Lena Ortiz") >= {"Bergen", "四川成都"}

    refused = run("entities", "first.ttl", "--out", "names.csv")
    assert (refused.exit_code, "holds corrections" in refused.stderr) == (1, True)
    assert run("entities", "first.ttl", "--aliases", "names.csv", "--out", "names.csv").exit_code == 0
    run("ingest", folder, "--aliases", "names.csv", "--out", "second.ttl")
    assert (tmp_path / "second.ttl").read_bytes() == (tmp_path / "first.ttl").read_bytes()
