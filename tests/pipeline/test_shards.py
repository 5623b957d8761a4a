import gzip

import pytest

import kgbuild
from kgbuild.pipeline import graphs


def content(folder):
    return b"".join(gzip.decompress(shard.read_bytes()) for shard in sorted(folder.glob("*.nq.gz")))


def test_shards_are_replaced_as_a_whole_and_other_files_stay(run, write, tmp_path, monkeypatch):
    monkeypatch.setattr(graphs, "_SHARD_SENTENCES", 1)
    write("c/a.txt", "Norvik makes pumps.")
    second = write("c/b.txt", "Telda sells valves.")
    assert run("ingest", "c", "--out", "out/").exit_code == 0
    assert len(list(tmp_path.glob("out/part-*.nq.gz"))) == 2
    notes = write("out/notes.txt", "mine")
    second.unlink()
    run("ingest", "c", "--out", "out")
    run("ingest", "c", "--out", "g.nq")
    assert (content(tmp_path / "out"), notes.read_text()) == ((tmp_path / "g.nq").read_bytes(), "mine")
    with pytest.raises(kgbuild.KgbuildError, match="No statement"):
        kgbuild.ingest(write("none.txt", "Hello!"), tmp_path / "out")
    assert content(tmp_path / "out") == (tmp_path / "g.nq").read_bytes()


def test_links_reach_files_and_shards_alike(run, write, tmp_path):
    write("c/a.txt", "Marie Curie discovered polonium.")
    write("c/names.tsv", "Marie Curie\thttp://dbpedia.org/resource/Marie_Curie\n")
    for out in ("out/", "g.nq"):
        result = run("ingest", "c", "--out", out, "--link", "c/names.tsv")
        assert (result.exit_code, "1 link." in result.stderr) == (0, True)
    assert content(tmp_path / "out") == (tmp_path / "g.nq").read_bytes()
    assert content(tmp_path / "out").endswith(
        b"#sameAs> <http://dbpedia.org/resource/Marie_Curie> <http://example.org/kg/links> .\n"
    )
