import json
import os
import pty
import resource
import subprocess
import sys

import pytest

from kgbuild import KgbuildError, ingest
from kgbuild.extraction.dualoie.extractor import DualOIE

COMMAND = [sys.executable, "-m", "kgbuild"]


def test_the_summary_counts_what_was_built_and_skipped(run, write, tmp_path):
    write("c/mixed.txt", "Norvik makes pumps. 青禾公司生产水泵。한빛전자는 펌프를 만든다.")
    write("c/french.txt", "Le conseil municipal a voté le budget.\nLes travaux commencent en mai.")
    write("c/list.txt", "\n\nNorvik supplies " + ", ".join(f"Plant {n}" for n in range(2000)) + ".")
    write("c/digits.txt", "(1[2" * 50_000)
    write("c/empty.txt", "")
    result = run("ingest", "c", "--out", "new/graph.ttl")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "5 documents, 3 sentences (en 1, ko 1, zh 1), 3 statements" in result.stderr
    assert "Skipped 2 sentences in another language (fr): french.txt:1, french.txt:2" in result.stderr
    assert "Skipped 2 sentences of over 3,000 characters: digits.txt:1, list.txt:3" in result.stderr
    assert "Skipped 1 file with no text: empty.txt" in result.stderr
    assert "conseil" not in (tmp_path / "new/graph.ttl").read_text(encoding="utf-8")


def test_lang_overrides_detection(run, write):
    write("a.txt", "Le conseil municipal a voté le budget. Norvik makes pumps.")
    assert "2 sentences (en 2)" in run("ingest", "a.txt", "--out", "g.ttl", "--lang", "en").stderr


def test_the_status_and_the_report_tell_whole_from_partial_and_failed(run, write, tmp_path):
    def build():
        result = run("ingest", "c", "--out", "c/g.ttl", "--report", "c/report.json")
        return result, json.loads((tmp_path / "c/report.json").read_bytes())

    good = write("c/a.txt", "Norvik makes pumps.\n\n東京は日本の首都です。")
    build()
    result, report = build()
    assert result.exit_code == 0
    assert report == {
        **{"status": "whole", "error": None, "files": 1, "documents": 1, "sentences": {"en": 1}},
        **{"cached": 1, "statements": 1, "links": 0, "failures": []},
        "skipped": [
            {"unit": "sentence", "reason": "in another language (ja)", "count": 1, "places": ["a.txt:3"]}
        ],
    }

    write("c/b.pdf", "%PDF-1.4")
    result, report = build()
    assert (result.exit_code, report["status"]) == (3, "partial")
    assert report["failures"][0].startswith("b.pdf")
    assert report["failures"][0] in result.stderr
    assert "Norvik" in (tmp_path / "c/g.ttl").read_text()

    good.unlink()
    result, report = build()
    assert (result.exit_code, report["status"]) == (1, "failed")
    assert report["error"] in result.stderr


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", [], "no readable text"),
        ("Les travaux commencent au mois de mai.", [], "every sentence was skipped"),
        ("Hello!", [], "state no fact"),
        ("Norvik makes pumps.", ["missing.txt"], "missing.txt: No such file"),
        ("Norvik makes pumps.", ["--device", "cuda:63"], "Use --device cpu"),
        ("Norvik makes pumps.", ["--device", "gpu"], "Unknown device"),
        ("Norvik makes pumps.", ["--report", "g.rdf"], "a file of its own"),
        ("Norvik makes pumps.", ["--base", "no iri"], "is no IRI"),
        ("Norvik makes pumps.", ["--model", "."], "cannot be loaded"),
        ("Norvik makes pumps.", ["--hash-predicates"], "RDF/XML cannot hold"),
        ("Norvik makes pumps.", ["--out", "g.json"], ".jsonld"),
        ("Norvik makes pumps.", ["--out", "a.txt/g.ttl"], "a.txt/g.ttl cannot be written"),
    ],
)
def test_a_failed_run_says_why_and_leaves_the_old_graph(run, write, tmp_path, text, options, message):
    write("a.txt", text)
    old = write("g.rdf", "old")
    result = run("ingest", "a.txt", "--out", "g.rdf", *options)
    assert result.exit_code == 1
    assert message in result.stderr
    assert old.read_text() == "old"
    assert not list(tmp_path.rglob("*.tmp"))


def test_ctrl_c_leaves_the_old_graph(run, write, tmp_path, monkeypatch):
    def interrupt(self, texts):
        raise KeyboardInterrupt

    monkeypatch.setattr(DualOIE, "extract", interrupt)
    write("a.txt", "Norvik makes pumps.")
    old = write("g.ttl", "old")
    assert run("ingest", "a.txt", "--out", "g.ttl", "--no-cache").exit_code == 1
    assert (old.read_text(), len(list(tmp_path.iterdir()))) == ("old", 2)


def test_a_write_that_fails_half_way_leaves_the_old_graph(write, tmp_path):
    source, old = write("a.txt", "한빛전자는 펌프를 만든다. " * 100), write("g.ttl", "old")
    result = subprocess.run(
        [*COMMAND, "ingest", source, "--out", old, "--no-cache"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert result.stderr.startswith(f"Error: {old} cannot be written: File too large")
    assert (old.read_text(), len(list(tmp_path.iterdir()))) == ("old", 2)


def test_a_replaced_graph_keeps_its_permissions(run, write):
    write("a.txt", "Norvik makes pumps.")
    old = write("g.ttl", "old")
    old.chmod(0o600)
    run("ingest", "a.txt", "--out", "g.ttl")
    assert (old.stat().st_mode & 0o777, "Norvik" in old.read_text()) == (0o600, True)


def test_base_and_hash_predicates(run, write, tmp_path):
    write("a.txt", "Norvik makes pumps.")
    run("ingest", "a.txt", "--out", "g.nt", "--base", "https://data.example.com/x", "--hash-predicates")
    graph = (tmp_path / "g.nt").read_text()
    assert "<https://data.example.com/x/resource/Norvik> <https://data.example.com/x/relation/d" in graph
    assert "/make#1> <https://data.example.com/x/resource/pumps>" in graph


def test_a_terminal_shows_progress(write, tmp_path):
    screen, terminal = pty.openpty()
    command = [*COMMAND, "ingest", write("a.txt", "한빛전자는 펌프를 만든다."), "--out", tmp_path / "g.ttl"]
    with subprocess.Popen(command, stderr=terminal, env={**os.environ, "TERM": "xterm"}):
        os.close(terminal)
        shown = b""
        while b"Wrote" not in shown:
            shown += os.read(screen, 65536)
    os.close(screen)
    assert b"100%" in shown


@pytest.mark.parametrize("report", ["c/a.txt", "c/a.txt/report.json", "c", "names.tsv"])
def test_a_bad_place_for_the_report_is_refused_before_any_work(run, write, tmp_path, report):
    files = {"c/a.txt": "Norvik makes pumps.", "names.tsv": "Norvik\thttp://example.com/Norvik\n"}
    for name, text in files.items():
        write(name, text)
    result = run("ingest", "c", "--out", "g.ttl", "--link", "names.tsv", "--report", report)
    assert (result.exit_code, report in result.stderr, (tmp_path / "g.ttl").exists()) == (1, True, False)
    assert {name: (tmp_path / name).read_text() for name in files} == files


def test_a_report_is_not_whole_while_the_run_lasts(run, write, tmp_path, monkeypatch):
    def look(self, texts):
        raise KgbuildError(json.loads(report.read_text())["status"])

    monkeypatch.setattr(DualOIE, "extract", look)
    write("a.txt", "Norvik makes pumps.")
    report = write("report.json", '{"status": "whole"}')
    assert run("ingest", "a.txt", "--out", "g.ttl", "--report", report).stderr == "Error: failed\n"


@pytest.mark.parametrize(("pipe", "word"), [("g.nt", "Norvik"), ("report.json", '"whole"')])
def test_a_pipe_is_written_to_and_not_replaced(run, write, tmp_path, pipe, word):
    write("a.txt", "Norvik makes pumps.")
    os.mkfifo(tmp_path / pipe)
    with open(os.open(tmp_path / pipe, os.O_RDONLY | os.O_NONBLOCK)) as end:  # noqa: PTH123
        assert run("ingest", "a.txt", "--out", "g.nt", "--report", "report.json").exit_code == 0
        assert (word in end.read(), (tmp_path / pipe).is_fifo()) == (True, True)


def test_a_report_to_an_open_descriptor_is_added_to_its_file(run, write):
    write("a.txt", "Norvik makes pumps.")
    with (log := write("log", "earlier\n")).open("a") as file:
        run("ingest", "a.txt", "--out", "g.nt", "--report", f"/dev/fd/{file.fileno()}")
    assert json.loads(log.read_text().removeprefix("earlier\n"))["status"] == "whole"
    assert log.read_text().startswith("earlier")


@pytest.mark.parametrize("command", [["ingest", "-o", "g.ttl"], ["ingest", "-o", "shards/"], ["extract"]])
def test_a_fault_of_the_system_is_not_blamed_on_the_output(run, write, monkeypatch, command):
    def fail(self, texts):
        raise OSError(24, "Too many open files")

    monkeypatch.setattr(DualOIE, "extract", fail)
    result = run(*command, write("a.txt", "Norvik makes pumps."))
    assert "Too many open files" in result.stderr and "cannot be written" not in result.stderr


def test_link_sources_may_come_from_an_iterator(write, tmp_path):
    write("names.tsv", "Marie Curie\thttp://dbpedia.org/resource/Marie_Curie\n")
    source = write("a.txt", "Marie Curie discovered polonium.")
    assert ingest(source, tmp_path / "g.ttl", link=tmp_path.glob("*.tsv")).links == 1
