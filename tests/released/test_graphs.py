"""A graph that a release wrote opens, whole, in every later one."""

import gzip
from pathlib import Path

import pytest

import kgbuild
from kgbuild.rdf.formats import read_graph


@pytest.mark.parametrize("graph", sorted(Path(__file__).parent.glob("*.ttl")), ids=lambda path: path.stem)
def test_every_command_reads_it(graph, run, tmp_path):
    triples = len(set(read_graph(graph)))
    assert kgbuild.load(graph, tmp_path / "store").after == triples
    for target in (graph, "store"):
        assert run("facts", target, "Norvik").stdout.startswith("Ada Lind | found | Norvik | in 1911")
        assert run("query", target, "ASK { resource:青禾公司 ?p resource:水泵 }").stdout == "true\n"
    assert "한빛전자" in run("entities", graph).stdout
    run("publish", graph, "--out", "site", "--title", "Firms", "--license", "https://example.org/licence")
    assert len(gzip.decompress((tmp_path / "site/dumps/graph.nt.gz").read_bytes()).splitlines()) == triples
