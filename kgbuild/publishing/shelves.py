"""Show each statement once, and shelve it under every node whose page lists it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby
from operator import itemgetter
from typing import Any

from jinja2 import Environment
from markupsafe import escape

from kgbuild.publishing.paths import page_file, sentence_offsets
from kgbuild.publishing.table import OWN, Row, Table, below, path_of, turtle

PER_PAGE = 250
HERE = 'href="./'
"""Starts a link from the site's root. Users' text cannot spell it, since its quotation marks are escaped."""


class Role(IntEnum):
    SUBJECT = 0
    OBJECT = 1
    CIRCUMSTANCE = 2
    SOURCE = 3
    USE = 4
    """Of a relation or a qualifier."""


@dataclass(frozen=True, slots=True)
class Shown:
    role: Role
    html: str
    turtle: str


class Shelves:
    def __init__(self, table: Table, jinja: Environment) -> None:
        self.table, self.sql = table, table.sql
        self._show: Any = jinja.get_template("facts.html").module.fact  # type: ignore[attr-defined]
        self._sentences: dict[str, str] = {}
        self.sql.executescript(
            """CREATE TABLE shown (id INTEGER PRIMARY KEY, anchors, html, turtle);
            CREATE TABLE shelved (node, role, marked, id, PRIMARY KEY (node, role, marked, id)) WITHOUT ROWID;
            CREATE TABLE forwards (path, address);"""
        )
        self._count = 0
        listed = self.sql.execute("SELECT document, statement FROM statements ORDER BY rowid")
        for document, run in groupby(listed, itemgetter(0)):
            self._add_document(document or "", (statement for _, statement in run))

    def count(self, node: str) -> int:
        return self.table.count("SELECT 1 FROM shelved WHERE node = ?", node)

    def under(self, node: str, limit: int = -1) -> Iterator[Shown]:
        """By role. Within each, what is asserted comes first, except on a document's page."""
        rows = self.sql.execute(
            f"SELECT role, iif(role = {Role.SOURCE:d}, anchors || html, html), turtle"
            " FROM shelved JOIN shown USING (id) WHERE node = ? ORDER BY role, marked, id LIMIT ?",
            (node, limit),
        )
        return (Shown(*row) for row in rows)

    def forwards(self) -> Iterator[tuple[str, str]]:
        """The path of each IRI that has no page, and its place on its document's page."""
        return self.sql.execute("SELECT * FROM forwards")

    def _add_document(self, document: str, statements: Iterator[str]) -> None:
        """Long documents have several pages, so `_sentences` keeps the address of each sentence so far."""
        self._sentences = {}
        home = f"{path_of(document)}/" if document.startswith(OWN) else ""
        for position, (statement, fact) in enumerate(self.table.facts(statements)):
            page = home + (page_file(position // PER_PAGE + 1) if position >= PER_PAGE else "")
            anchors = [path_of(statement)]
            offsets = sentence_offsets((fact.sentence_iri or "").removeprefix(self.table.base))
            if offsets and offsets not in self._sentences:
                self._sentences[offsets] = f"{page}#{offsets}"
                anchors.append(offsets)
            self._count += 1
            rows = self.table.using(statement) + self.table.about(statement)
            html = (
                "".join(f'<a id="{escape(anchor)}"></a>' for anchor in anchors),
                self._show(fact, self._link),
            )
            self.sql.execute(
                "INSERT INTO shown VALUES (?, ?, ?, ?)", (self._count, *map(str, html), "".join(turtle(rows)))
            )
            marked = fact.status != "asserted"
            shelves = [(node, int(role), marked, self._count) for node, role in _roles(rows).items()]
            shelves.append((document, int(Role.SOURCE), False, self._count))
            self.sql.executemany("INSERT INTO shelved VALUES (?, ?, ?, ?)", shelves)
            if statement.startswith(OWN):
                self.sql.execute("INSERT INTO forwards VALUES (?, ?)", (anchors[0], f"{page}#{anchors[0]}"))
        if home:
            parts = self.sql.execute("SELECT DISTINCT s FROM triples WHERE s BETWEEN ? AND ?", below(home))
            places = ((path_of(token), sentence_offsets(path_of(token))) for (token,) in parts)
            forwards = ((path, self._sentences.get(offsets, home)) for path, offsets in places if offsets)
            self.sql.executemany("INSERT INTO forwards VALUES (?, ?)", forwards)

    def _link(self, iri: str) -> str | None:
        path = iri.removeprefix(self.table.base)
        if path == iri:
            return None
        if offsets := sentence_offsets(path):
            return f"./{self._sentences[offsets]}" if path.endswith(f"/{offsets}") else None
        return f"./{path}/"


def _roles(rows: list[Row]) -> dict[str, Role]:
    """The first role that each node has in a statement: its triple, then the triples about it."""
    found = [(rows[0][0], Role.SUBJECT), (rows[0][2], Role.OBJECT)]
    for _, predicate, value in rows[1:]:
        if predicate == "rdf:singletonPropertyOf":
            found.append((value, Role.USE))
        elif predicate.startswith(OWN) or predicate in ("kg:circumstance", "kg:speaker"):
            found += [(predicate, Role.USE), (value, Role.CIRCUMSTANCE)]
    return {node: role for node, role in reversed(found) if node.startswith(OWN)}
