"""What the docs show must be what kgbuild does.

Blocks marked sh, console and python are run. Those marked shell need a server or the reader's own data.
"""

import os
import re
import runpy
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
import rdflib

from kgbuild.cli import main
from kgbuild.rdf.iris import DEFAULT_BASE
from kgbuild.rdf.vocabulary import PREFIXES

ROOT = Path(__file__).parents[1]
PAGES = {
    str(page.relative_to(ROOT)): page.read_text(encoding="utf-8")
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))
}
CONFIDENCE = re.compile(r"(?:kg:confidence )?0\.\d+(?: ;)?")  # its last digit may differ between processors


def blocks(page, kinds):
    return re.findall(rf"```({kinds})\n(.*?)```", PAGES[page], re.DOTALL)


def shell(commands):
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    return subprocess.check_output(
        ["bash", "-ec", commands], env={**os.environ, "PATH": path}, encoding="utf-8"
    )


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh|console|python")])
def test_a_pages_commands_run_and_print_what_it_shows(page, examples_graph, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(examples_graph, tmp_path)
    monkeypatch.chdir(tmp_path)
    for kind, block in blocks(page, "sh|console|python"):
        if kind == "python":
            exec(block, {})
        elif kind == "sh":
            shell(re.sub(r".*pip install.*", "", block))  # .ci/run installs
        else:
            for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                command, shown = re.fullmatch(r"(.*\n(?: {2,}.*\n)*)((?s:.*))", step).groups()
                assert CONFIDENCE.sub("", shell(command)).split() == CONFIDENCE.sub("", shown).split()


def test_every_command_line_in_the_docs_has_real_options():
    lines = re.findall(r"kgbuild (\w+)((?:\\\n|[^\n`|;&])*)", "\n".join(PAGES.values()))
    used = {(name, option) for name, rest in lines for option in re.findall(r" (--[\w-]+)", rest)}
    known = {
        (name, option)
        for name in main.list_commands(None)
        for parameter in main.get_command(None, name).params
        for option in (*parameter.opts, *parameter.secondary_opts, "--help")
    }
    assert len(used) > 20
    assert used - known == set()


def test_the_command_reference_is_current():
    assert PAGES["docs/commands.md"] == runpy.run_path(ROOT / "docs/reference.py")["reference"]() + "\n"


def test_the_readmes_rdf_is_in_the_graph(examples_graph):
    ((_, turtle),) = blocks("README.md", "turtle")
    prefixes = "".join(f"@prefix {name}: <{iri}> ." for name, iri in PREFIXES.items())
    shown = rdflib.Graph().parse(data=prefixes + CONFIDENCE.sub("", turtle), publicID=DEFAULT_BASE)
    assert len(shown) > 5
    assert set(shown) <= set(rdflib.Graph().parse(examples_graph))


def test_every_command_is_explained():
    manual = "".join(text for page, text in PAGES.items() if page != "docs/commands.md")
    assert [name for name in main.list_commands(None) if f"kgbuild {name}" not in manual] == []


def test_every_link_leads_somewhere():
    links = [
        ((ROOT / page).parent / (file or Path(page).name), anchor)
        for page, text in PAGES.items()
        for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", text)
    ]
    assert len(links) > 20
    assert [link for link in links if not link[0].exists()] == []
    for file, anchor in filter(all, links):
        headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
