"""What the docs show must be what kgbuild does."""

import re
import shutil
import subprocess
import sys

import rdflib

from kgbuild.cli import main
from kgbuild.rdf.iris import DEFAULT_BASE
from kgbuild.rdf.vocabulary import PREFIXES

CONFIDENCE = re.compile(r"(?:kg:confidence )?0\.\d+(?: ;)?")  # its last digit may differ between processors


def blocks(path, kind):
    return re.findall(rf"```{kind}\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL)


def test_the_readmes_commands_print_what_it_shows(root, examples_graph):
    sessions = blocks(root / "README.md", "console")
    assert sessions
    for session in sessions:
        command, shown = re.fullmatch(r"\$ (.*\n(?: {2,}.*\n)*)((?s:.*))", session).groups()
        command = command.replace("kgbuild ", f"{sys.executable} -m kgbuild ", 1)
        printed = subprocess.check_output(command, shell=True, cwd=examples_graph.parent, text=True)
        assert CONFIDENCE.sub("", printed).strip() == CONFIDENCE.sub("", shown).strip()


def test_the_readmes_rdf_is_in_the_graph(root, examples_graph):
    (turtle,) = blocks(root / "README.md", "turtle")
    prefixes = "".join(f"@prefix {name}: <{iri}> ." for name, iri in PREFIXES.items())
    shown = rdflib.Graph().parse(data=prefixes + CONFIDENCE.sub("", turtle), publicID=DEFAULT_BASE)
    assert len(shown) > 5
    assert set(shown) <= set(rdflib.Graph().parse(examples_graph))


def test_the_python_example_runs(root, tmp_path, monkeypatch):
    shutil.copytree(root / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    (code,) = blocks(root / "docs/usage.md", "python")
    exec(code)
    assert (tmp_path / "graph.ttl").exists()


def test_every_command_is_documented_and_every_link_leads_somewhere(root):
    pages = {
        page: page.read_text(encoding="utf-8")
        for page in (root / "README.md", *(root / "docs").rglob("*.md"))
    }
    assert [
        name
        for name in main.list_commands(None)
        if not any(f"kgbuild {name}" in text for text in pages.values())
    ] == []
    links = [
        page.parent / link for page, text in pages.items() for link in re.findall(r"\]\(([\w./]+)[#)]", text)
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
