"""Publish a graph: read it, sort it, and write the dumps, their description and the pages."""

import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from urllib.parse import urlsplit

from markupsafe import Markup
from pyoxigraph import NamedNode, parse

from kgbuild.core.errors import KgbuildError
from kgbuild.core.report import counted
from kgbuild.publishing.description import Counts, Dataset
from kgbuild.publishing.dumps import write_dumps
from kgbuild.publishing.folders import replacing_site
from kgbuild.publishing.look import STYLESHEET, environment
from kgbuild.publishing.pages import Pages
from kgbuild.publishing.paths import page_file
from kgbuild.publishing.shelves import Role, Shelves
from kgbuild.publishing.table import OWN, Table, token_of
from kgbuild.publishing.withholding import withhold_text
from kgbuild.rdf import vocabulary as v
from kgbuild.rdf.formats import read_graph
from kgbuild.rdf.iris import Iris
from kgbuild.resolution.tables import ONTOLOGIES
from kgbuild.stores.iri_kinds import base_of

FORWARDS_BY_DEFAULT = 50_000
"""Up to so many statements, each statement and sentence has a file that forwards to its document."""


@dataclass(frozen=True, slots=True)
class Site:
    base: str
    counts: Counts
    pages: int
    forwards: bool
    """Whether statements and sentences have files. If not, 404.html forwards them."""
    respelled: int
    """IRIs that changed because no folder can have their name."""
    shared: int
    """Pages that hold several things, because the disk takes their names for one."""


def publish(
    graph: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    title: str = "Knowledge graph",
    license: str | None = None,
    description: str | None = None,
    creator: str | None = None,
    base: str | None = None,
    without_text: bool = False,
    forwards: bool | None = None,
    log: Callable[[str], None] = lambda message: None,
) -> Site:
    """Write a graph file, or a folder of shards, as a static linked-data site in the folder `out`.

    `base` is the address at which the site will be hosted, and becomes the base of the graph's IRIs.
    """
    graph, out = Path(graph), Path(out)
    for option, text in {"--title": title, "--description": description, "--creator": creator}.items():
        if text is not None and (not text.strip() or text.encode(errors="replace").decode() != text):
            raise KgbuildError(f"{option} is empty, or is not valid Unicode. Give it some text.")
    if license is not None:
        _check_address(license, "--license https://creativecommons.org/licenses/by/4.0/")
    own_base = _own_base(graph)
    _check_address(base or own_base, "--base https://data.example.org/kg/")
    base = Iris(base or own_base).base
    try:
        with replacing_site(out, graph) as site, closing(Table(site.parent / "triples", own_base)) as table:
            log("Sorting the triples")
            table.load(read_graph(graph))
            if table.count(f"SELECT 1 FROM statements WHERE statement NOT GLOB '{OWN}*' LIMIT 1"):
                raise KgbuildError(f"{graph} joins graphs with different bases. Ingest them with one --base.")
            if without_text:
                log("Taking out the text")
                withhold_text(table)
            log("Writing the dumps")
            counts = Counts.of(table)
            description = description or _description(counts, without_text)
            dataset = Dataset(
                base, title, description, license, creator, counts, write_dumps(table, site, base)
            )
            forwards = counts.statements <= FORWARDS_BY_DEFAULT if forwards is None else forwards
            pages = _write_pages(table, dataset, site, forwards, log)
    except sqlite3.OperationalError as fault:
        raise KgbuildError(
            f"{graph} cannot be sorted: {fault}. Make room in {out} and in the temporary folder."
        ) from None
    return Site(base, counts, pages.count, forwards, len(table.respelled), pages.shared)


def _write_pages(
    table: Table, dataset: Dataset, site: Path, forwards: bool, log: Callable[[str], None]
) -> Pages:
    (site / "void.ttl").write_bytes(dataset.void())
    (site / ".nojekyll").touch()  # or GitHub Pages leaves out names that start with _ or .
    shutil.copyfile(STYLESHEET, site / "style.css")
    shutil.copyfile(ONTOLOGIES / "kgbuild.ttl", site / "ontology.ttl")
    jinja = environment()
    jinja.globals.update(site=dataset.title, dataset=dataset, Role=Role, page_file=page_file)

    log(f"Laying out {counted(dataset.counts.statements, 'statement')}")
    shelves = Shelves(table, jinja)
    log("Writing the pages")
    pages = Pages(table, shelves, jinja, site, dataset.base)
    if forwards:
        pages.write_forwards()
    pages.write_nodes(ignores_case=_ignores_case(site))
    pages.write_indexes()
    pages.write("ontology", "ontology.html", terms=_terms())

    busiest = {
        kind: list(
            islice(
                (n for n in pages.names("count DESC, key, href", kind) if n.count and "(" not in n.text[:1]),
                24,
            )
        )
        for kind in ("thing", "relation", "class")
    }
    tokens = [token_of((name.href or "")[2:-1]) for name in busiest["thing"][:6]]
    samples = dict.fromkeys(shown.html for token in tokens for shown in shelves.under(token, 1))
    pages.write(
        "", "landing.html", busiest=busiest, kinds=pages.kinds(), samples=Markup("".join(islice(samples, 3)))
    )
    missing = jinja.get_template("missing.html").render(root=urlsplit(dataset.base).path, shared=pages.shared)
    (site / "404.html").write_bytes(missing.encode())
    return pages


def _ignores_case(site: Path) -> bool:
    return (site / "STYLE.CSS").exists()


def _own_base(graph: Path) -> str:
    for subject, predicate, value, _ in read_graph(graph):
        if predicate == v.TYPE and value == v.DOCUMENT and (base := base_of(subject.value)):
            return base
    raise KgbuildError(f"{graph} describes no document. Give a graph that `kgbuild ingest` wrote.")


def _check_address(address: str, example: str) -> None:
    try:
        if NamedNode(address).value.startswith(("http://", "https://")) and address.split("/")[2]:
            return
    except ValueError:
        pass
    raise KgbuildError(f"{address!r} is no web address. Give one like {example}")


def _description(counts: Counts, without_text: bool) -> str:
    return (
        f"A knowledge graph of {counted(counts.statements, 'statement')}, extracted from "
        f"{counted(counts.documents, 'document')}. "
        + (
            "The documents' sentences are left out."
            if without_text
            else "Each keeps the sentence that it came from."
        )
    )


def _terms() -> dict[str, str]:
    """The ontology's definitions."""
    return {
        f"kg:{quad.subject.value.removeprefix(v.PREFIXES['kg'])}": quad.object.value
        for quad in parse(path=ONTOLOGIES / "kgbuild.ttl")
        if quad.predicate == v.term("rdfs:comment") and quad.subject.value.startswith(v.PREFIXES["kg"])
    }
