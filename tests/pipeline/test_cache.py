import gzip
import random
import resource
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

import kgbuild
from kgbuild.documents.formats import html
from kgbuild.extraction.folders import SHIPPED

INGEST = [sys.executable, "-m", "kgbuild", "ingest"]
CACHE = ".g.nq.kgbuild/cache"


@pytest.fixture
def build(tmp_path):
    """Build with the cache, check the graph against a fresh one, and count the sentences extracted."""

    def build(**options):
        report = kgbuild.ingest(tmp_path / "c", tmp_path / "g.nq", **options)
        kgbuild.ingest(tmp_path / "c", tmp_path / "fresh.nq", cache=False, **options)
        assert (tmp_path / "g.nq").read_bytes() == (tmp_path / "fresh.nq").read_bytes()
        return report.sentences.total() - report.cached

    return build


def test_a_rebuild_extracts_only_what_changed(build, write):
    write("c/a.txt", "Norvik makes pumps. Telda sells valves.")
    second = write("c/b.txt", "青禾公司生产水泵。")
    assert (build(), build()) == (3, 0)
    write("c/a.txt", "Orsa builds boats. Norvik makes pumps. Telda sells valves.")
    second.rename(second.with_name("moved.txt"))
    assert build() == 1
    assert build(min_confidence=0.5, base="https://example.com/", direct=True) == 0
    assert build(lang="en") == 1


def test_another_model_does_not_get_the_first_ones_statements(build, write, tmp_path):
    write("c/a.txt", "Norvik makes pumps. 青禾公司生产水泵。")
    model = shutil.copytree(SHIPPED / "en", tmp_path / "model")
    (model / "model.json").write_text((model / "model.json").read_text() + "\n")
    assert (build(), build(models=model), build(models=model)) == (2, 1, 0)


def test_a_deleted_document_leaves_the_graph_and_the_cache(build, write, tmp_path):
    def kept():
        return b"".join(file.read_bytes() for file in (tmp_path / CACHE).iterdir())

    write("c/a.txt", "Norvik makes pumps.")
    secret = write("c/b.txt", "Telda bribed Zorblat.")
    build()
    assert b"Zorblat" in kept()
    secret.unlink()
    assert build() == 0
    assert b"Zorblat" not in kept()


def test_a_run_on_the_wrong_folder_keeps_the_cache(build, write, tmp_path):
    write("c/a.txt", "Norvik makes pumps.")
    build()
    with pytest.raises(kgbuild.KgbuildError, match="no readable text"):
        kgbuild.ingest(write("empty/a.txt", ""), tmp_path / "g.nq")
    assert build() == 0


def test_with_nothing_changed_no_model_is_loaded(root, tmp_path):
    kgbuild.ingest(root / "examples", tmp_path / "g.nq")
    script = "import kgbuild, sys; kgbuild.ingest(*sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, root / "examples", tmp_path / "g.nq"])
    assert {b"onnxruntime", b"transformers", b"kiwipiepy", b"tokenizers"}.isdisjoint(loaded.split())


def test_a_file_that_is_slow_to_parse_is_parsed_only_when_it_changes(write, tmp_path, monkeypatch):
    def build(**options):
        parses.clear()
        kgbuild.ingest(tmp_path / "c", tmp_path / "g.nq", **options)
        return (tmp_path / "g.nq").read_bytes()

    parses, parse = [], html.parsed
    monkeypatch.setattr(html, "parsed", lambda text: parses.append(text) or parse(text))
    page = "<title>Pumps</title><link rel=canonical href='https://example.org/a'><p>Norvik makes {}."
    write("c/a.html.gz", gzip.compress(page.format("pumps").encode()))
    write("c/b.html", page.format("boats"))
    fresh = build(cache=False)
    assert (build(), len(parses), build(), len(parses)) == (fresh, 2, fresh, 0)
    write("c/b.html", page.format("ovens"))
    assert (b"ovens" in build(), len(parses)) == (True, 1)
    assert not any(b"boats" in file.read_bytes() for file in (tmp_path / CACHE).iterdir())


def test_no_cache_leaves_only_the_graph(run, write, tmp_path):
    write("a.txt", "Norvik makes pumps.")
    assert run("ingest", "a.txt", "--out", "g.ttl", "--no-cache").exit_code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.txt", "g.ttl"]


def test_a_damaged_cache_is_rebuilt(build, write, tmp_path):
    write("c/a.txt", "Norvik makes pumps. Telda sells valves.")
    build()
    file = tmp_path / CACHE / "statements.sqlite"
    whole, chance = file.read_bytes(), random.Random(0)
    for damaged in (b"", b"junk" * 5000, whole[:5000], whole.replace(b"packed", b"pocked")):
        file.write_bytes(damaged)
        assert (build(), build()) == (2, 0)
    file.write_bytes(whole.replace(b"pumps", b"bumps"))
    assert (build(), build()) == (1, 0)
    in_use = [place for place, byte in enumerate(whole) if byte]
    for place in chance.sample(in_use, 60):
        file.write_bytes(
            whole[:place] + bytes([whole[place] ^ 1 << chance.randrange(8)]) + whole[place + 1 :]
        )
        build()


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_killed_run_leaves_the_old_graph_and_resumes(corpus, fresh, write, tmp_path, wait_until, how):
    old = write("g.nq", "old")
    with subprocess.Popen([*INGEST, corpus, "--out", old, "--workers", "2"]) as process:
        wait_until(lambda: any(draft.stat().st_size for draft in tmp_path.glob(".*/drafts/*")))
        workers = psutil.Process(process.pid).children()
        process.send_signal(how)
    assert old.read_text() == "old"
    assert len(workers) >= 2
    wait_until(lambda: not any(map(is_alive, workers)))
    assert 0 < kgbuild.ingest(corpus, old).cached < 2000
    assert old.read_bytes() == fresh
    assert not list(tmp_path.rglob("*.tmp"))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(("room", "full"), [(30_000, "statements.sqlite"), (400_000, "g.nq")])
def test_a_full_disk_leaves_the_old_graph_and_resumes(few, write, room, full):
    (files, fresh), old = few, write("g.nq", "old")
    result = subprocess.run(
        [*INGEST, *files, "--out", old, "--lang", "en"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (result.returncode, old.read_text()) == (1, "old")
    assert f"{full} cannot be written" in result.stderr
    assert "Traceback" not in result.stderr
    assert bool(kgbuild.ingest(files, old).cached) == (full == "g.nq")
    assert old.read_bytes() == fresh


def test_a_second_run_waits_for_the_first(few, tmp_path, wait_until):
    (files, fresh), out, told = few, tmp_path / "g.nq", []
    with subprocess.Popen([*INGEST, *files, "--out", out]) as first:
        wait_until((tmp_path / CACHE).exists)
        report = kgbuild.ingest(files, out, report=kgbuild.Report(notify=told.append))
    assert told == [f"Waiting for another run that is writing {out}."]
    assert (first.returncode, report.cached, out.read_bytes()) == (0, 300, fresh)
