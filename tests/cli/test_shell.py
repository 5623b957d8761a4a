"""The commands that read a graph, in a pipe and in a locale that knows only ASCII."""

import os
import subprocess
import sys

import pytest

KGBUILD = [sys.executable, "-m", "kgbuild"]
ALL = "SELECT * { ?s ?p ?o }"


@pytest.mark.parametrize(
    "arguments",
    [
        ["query", ALL],
        ["query", ALL, "--format", "csv"],
        ["facts", "Warsaw"],
        ["facts", "Warsaw", "--format", "json"],
        ["facts", "Warsaw", "--format", "tsv"],
        ["entities"],
    ],
)
def test_a_reader_that_leaves_early_causes_no_complaint(examples_graph, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [*KGBUILD, arguments[0], examples_graph, *arguments[1:]]
    said = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=environment).stderr
    os.close(writer)
    assert said == b""


def test_the_locale_does_not_matter(examples_graph, tmp_path):
    def run(*arguments):
        environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        return subprocess.check_output([*KGBUILD, *arguments], env=environment, cwd=tmp_path).decode()

    run("load", examples_graph, "store", "--graph", "urn:图")
    assert "훈민정음" in run("facts", "store", "세종", "--relation", "창제하", "--graph", "urn:图")
    assert "屠呦呦" in run("query", "store", "SELECT ?name { resource:屠呦呦 rdfs:label ?name }")
    assert "屠呦呦" in run("entities", examples_graph)
    run("publish", examples_graph, "-o", "site", "--title", "知识")
    assert "知识" in (tmp_path / "site/resource/屠呦呦/index.html").read_text(encoding="utf-8")
