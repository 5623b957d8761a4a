"""A page and a Turtle file for each thing, relation, qualifier, class and document, at its IRI's path."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, islice
from math import ceil
from operator import itemgetter
from pathlib import Path
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from kgbuild.publishing.dumps import TURTLE_HEADER
from kgbuild.publishing.paths import folder, page_file, sentence_offsets
from kgbuild.publishing.shelves import HERE, PER_PAGE, Shelves
from kgbuild.publishing.table import BASE, OWN, Row, Table, below, language_of, path_of, text_of, turtle

KINDS = {
    "thing": "things",
    "relation": "relations",
    "class": "classes",
    "qualifier": "qualifiers",
    "document": "documents",
}
_EXAMPLES = 50
"""Of a relation or a qualifier, whose pages would otherwise repeat the whole graph."""
_NAMES_PER_PAGE = 600
_PROPERTIES = {
    "rdfs:label": "Also called",
    "skos:altLabel": "Also called",
    "rdf:type": "Is a",
    "owl:sameAs": "Same as",
    "kg:baseRelation": "A form of",
    "dcterms:source": "File",
    "dcterms:date": "Date",
    "schema:url": "Address",
}


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    lang: str = ""
    href: str | None = None
    count: int = 0


@dataclass(frozen=True, slots=True)
class Node:
    token: str
    kind: str
    name: Name
    rows: list[Row]
    properties: dict[str, list[Name]]
    members: list[Name]
    member_count: int

    @property
    def path(self) -> str:
        return path_of(self.token)

    @property
    def listed(self) -> int:
        """How many statements its pages show."""
        most = {"relation": _EXAMPLES, "qualifier": _EXAMPLES, "class": 0}
        return min(self.name.count, most.get(self.kind, self.name.count))


class Pages:
    def __init__(self, table: Table, shelves: Shelves, jinja: Environment, site: Path, base: str) -> None:
        self.table, self.shelves, self.jinja, self.site, self.base = table, shelves, jinja, site, base
        self.count = self.shared = 0
        table.sql.execute("CREATE TABLE names (kind, key, text, lang, href, count)")

    def write_nodes(self, ignores_case: bool) -> None:
        """Nodes that the disk gives one folder, such as Apple and apple on macOS, share its page."""

        def place(token: str) -> str:
            name = folder(path_of(token))
            return unicodedata.normalize("NFD", name).casefold() if ignores_case else name

        self.table.sql.create_function("place", 1, place)
        self.table.sql.create_function("in_sentence", 1, lambda token: bool(sentence_offsets(path_of(token))))
        nodes = self.table.sql.execute(
            "SELECT place(s), s FROM (SELECT DISTINCT s FROM triples WHERE s BETWEEN ? AND ?)"
            " WHERE s NOT IN (SELECT statement FROM statements) AND NOT in_sentence(s) ORDER BY 1, 2",
            below(""),
        )
        for _, run in groupby(nodes, itemgetter(0)):
            self._write_place([self._node(token) for _, token in run], ignores_case)

    def write_forwards(self) -> None:
        template = self.jinja.get_template("forward.html")
        for path, address in self.shelves.forwards():
            place = folder(path)
            html = template.render(root="../" * (place.count("/") + 1), address=address)
            self._write(f"{place}/index.html", html)

    def write_indexes(self) -> None:
        for kind, plural in self.kinds().items():
            total = self.table.count("SELECT 1 FROM names WHERE kind = ?", kind)
            names = self.names("key, href", kind)
            # The first name of each page stands for it in the list of pages.
            starts = [
                name.text[:2] for name in islice(self.names("key, href", kind), 0, None, _NAMES_PER_PAGE)
            ]
            for number in range(1, len(starts) + 1):
                self.write(
                    f"browse/{plural}",
                    "names.html",
                    number,
                    heading=plural.capitalize(),
                    names=list(islice(names, _NAMES_PER_PAGE)),
                    total=total,
                    starts=starts,
                    nearby=_nearby(number, len(starts)),
                )

    def kinds(self) -> dict[str, str]:
        present = {kind for (kind,) in self.table.sql.execute("SELECT DISTINCT kind FROM names")}
        return {kind: plural for kind, plural in KINDS.items() if kind in present}

    def names(self, order: str, kind: str) -> Iterator[Name]:
        query = f"SELECT text, lang, href, count FROM names WHERE kind = ? ORDER BY {order}"
        return (Name(*row) for row in self.table.sql.execute(query, (kind,)))

    def write(self, place: str, template: str, number: int = 1, **values: Any) -> None:
        root = "../" * (place.count("/") + 1) if place else "./"
        html = self.jinja.get_template(template).render(values, root=root, number=number)
        self._write(f"{place or '.'}/{page_file(number)}", html.replace(HERE, f'href="{root}'))
        self.count += 1

    def _write(self, path: str, text: str) -> None:
        self._file(path).write_bytes(text.encode())

    def _file(self, path: str) -> Path:
        file = self.site / os.fsdecode(path.encode())  # a host looks for UTF-8 names, whatever the locale
        file.parent.mkdir(parents=True, exist_ok=True)
        return file

    def _write_place(self, nodes: list[Node], ignores_case: bool) -> None:
        place = folder(nodes[0].path)
        if len(nodes) > 1:
            self.shared += 1
            # That is where 404.html looks, on a host that minds case.
            place = place.lower() if ignores_case else place
        shown = ((node, each) for node in nodes for each in self.shelves.under(node.token, node.listed))
        last = ceil(sum(node.listed for node in nodes) / PER_PAGE) or 1
        with self._file(f"{place}/index.ttl").open("wb") as rdf:

            def describe(blocks: Iterable[str]) -> None:
                rdf.write("".join(blocks).replace(BASE, self.base).encode())

            describe(chain([TURTLE_HEADER], *(turtle(self._triples(node)) for node in nodes)))
            for number in range(1, last + 1):
                page = list(islice(shown, PER_PAGE))
                describe(each.turtle for _, each in page)
                sections = [
                    (node, role, Markup("".join(each.html for _, each in run)))
                    for (node, role), run in groupby(page, lambda pair: (pair[0], pair[1].role))
                ]
                self.write(place, "node.html", number, nodes=nodes, sections=sections, last=last)
        names = [
            (n.kind, n.name.text.casefold(), n.name.text, n.name.lang, n.name.href, n.name.count)
            for n in nodes
        ]
        self.table.sql.executemany("INSERT INTO names VALUES (?, ?, ?, ?, ?, ?)", names)

    def _triples(self, node: Node) -> Iterable[Row]:
        """A document's file also describes its sentences, and what lies in them."""
        if node.kind != "document":
            return node.rows
        query = (
            "SELECT * FROM triples WHERE s BETWEEN ? AND ? AND p NOT IN (SELECT statement FROM statements)"
        )
        return chain(node.rows, self.table.sql.execute(query, below(f"{node.path}/")))

    def _node(self, token: str) -> Node:
        path = path_of(token)
        kind = path.partition("/")[0]
        kind = "thing" if kind == "resource" or (kind == "document" and path.count("/") > 1) else kind
        query = "SELECT * FROM triples WHERE s = ? AND p NOT IN (SELECT statement FROM statements)"
        rows: list[Row] = self.table.sql.execute(query, (token,)).fetchall()
        name = self._name(token, self.shelves.count(token), rows)
        properties: dict[str, list[Name]] = {}
        for _, predicate, value in rows:
            if (
                predicate in _PROPERTIES
                and value[0] in '"<'
                and (other := self._name(value)).text != name.text
            ):
                properties.setdefault(_PROPERTIES[predicate], []).append(other)
        members = self.table.members(token) if kind in ("class", "relation") else iter(())
        first = [self._name(member) for member in islice(members, _NAMES_PER_PAGE)]
        total = len(first) + sum(1 for _ in members)
        if kind == "class":
            name = Name(name.text, name.lang, name.href, total)
        return Node(token, kind, name, rows, properties, first, total)

    def _name(self, token: str, count: int = 0, rows: list[Row] | None = None) -> Name:
        if token.startswith('"'):
            return Name(text_of(token), language_of(token))
        if not token.startswith(OWN):
            iri = token[1:-1]
            return Name(iri, href=iri if iri.startswith(("http://", "https://")) else None)
        path = path_of(token)
        if rows is None:
            rows = self.table.sql.execute(
                "SELECT * FROM triples WHERE s = ? AND p = 'rdfs:label'", (token,)
            ).fetchall()
        labels = (
            o
            for naming in ("rdfs:label", "dcterms:title", "dcterms:source")
            for _, p, o in rows
            if p == naming
        )
        label = next((each for each in labels if each.startswith('"')), None)
        href = None if sentence_offsets(path) else f"./{path}/"
        return Name(text_of(label) if label else path, language_of(label or ""), href, count)


def _nearby(number: int, last: int) -> list[int]:
    """Pages at doubling distances, so that any is a few clicks away and the list stays short."""
    steps = [0, 3, *(2**power for power in range(last.bit_length() + 1))]
    return sorted({min(max(number + way * step, 1), last) for step in steps for way in (-1, 1)})
