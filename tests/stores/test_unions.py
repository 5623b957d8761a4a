"""A triple that several graphs of a store folder hold is one triple of their union."""

import os
from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pyoxigraph import DefaultGraph, NamedNode, Quad, Store

from kgbuild.rdf.formats import GraphFile
from kgbuild.stores import unions
from kgbuild.stores.loading.load import load
from kgbuild.stores.targets import open_target, query

ALL = "SELECT * { ?s ?p ?o }"
QUERIES = [
    ALL,
    "SELECT * { ?a ?p ?b . ?b ?p ?c }",
    "SELECT * { GRAPH ?g { ?s ?p ?o } }",
    "SELECT * { ?s ?p ?o GRAPH <urn:g:1> { ?s ?p ?x } }",
    "SELECT * { { ?s ?p ?o } UNION { ?s ?p ?o } }",
]


def quad(number, graph):
    name = NamedNode(f"urn:g:{graph}") if graph else DefaultGraph()
    return Quad(NamedNode(f"urn:n:{number}"), NamedNode("urn:p"), NamedNode(f"urn:n:{number + 1}"), name)


@settings(max_examples=12)
@given(st.lists(st.sets(st.integers(0, 9)), min_size=2, max_size=4))
@example([{0, 9}, set(range(8)), {1, 8}])
@example([set(range(8)), {1, 8}, {8}])
def test_a_folder_answers_as_a_file_does(tmp_path_factory, graphs):
    """Another program has the store open, and its writes are still in the log."""
    folder = tmp_path_factory.mktemp("union")
    quads = [quad(number, graph) for graph, numbers in enumerate(graphs) for number in numbers]
    GraphFile.at(folder / "g.nq").write(quads)
    store = Store(folder / "store")
    store.extend(quads)
    kept, file = open_target(folder / "store"), open_target(folder / "g.nq")
    assert len(kept.query(ALL)) == len(set().union(*graphs))
    for sparql in QUERIES:
        assert Counter(kept.query(sparql)) == Counter(file.query(sparql)), sparql


@pytest.fixture
def path(tmp_path, document):
    for graph in ("urn:g:1", "urn:g:2"):
        load(document("a.txt", 1), tmp_path / "store", graph=graph)
    return tmp_path / "store"


def test_the_union_follows_loads_and_other_programs(path, document):
    target = open_target(path)
    assert len(target.query(ALL)) == 4
    load(document("b.txt", 2), path)
    assert len(target.query(ALL)) == 8
    Store(path).add(quad(0, 1))
    assert len(target.query(ALL)) == 9
    assert len(Store.read_only(str(path))) == 13
    assert len(list(path.glob(".*/*/"))) == 1


def test_it_is_made_once(path, monkeypatch):
    query(path, ALL)
    monkeypatch.delattr(unions, "_unite")
    assert len(query(path, ALL)) == 4


def test_a_read_only_store_keeps_it_in_the_users_cache(path, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere
    monkeypatch.setattr(unions, "user_cache_path", lambda name: tmp_path / "cache")
    assert len(query(path, ALL)) == 4
    assert (list(path.glob(".*")), (tmp_path / "cache").exists()) == ([], True)
