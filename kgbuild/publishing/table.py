"""A graph's distinct triples, sorted on disk, so that memory does not grow with the graph.

Terms are kept as Turtle tokens. One mark stands for the base, which makes rebasing a replacement.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, Triple

from kgbuild.core.errors import KgbuildError
from kgbuild.publishing.paths import KINDS, hostable
from kgbuild.rdf import vocabulary as v
from kgbuild.stores.interface import Match, Terms
from kgbuild.stores.statements import Fact, read_facts

Row = tuple[str, str, str]

BASE = "\x01"
"""No IRI holds a control character, and a literal's token escapes it."""
OWN = f"<{BASE}"
FOLDED = {
    f"<{namespace}{name}>": f"{prefix}:{name}"
    for node in vars(v).values()
    if isinstance(node, NamedNode)
    for prefix, namespace in v.PREFIXES.items()
    if (name := node.value.removeprefix(namespace)) != node.value
}
UNFOLDED = {short: whole for whole, short in FOLDED.items()}

_RECENT = 50_000
_BATCH = 200
_BY_RELATION = f"p >= '{OWN}relation/' AND p < '{OWN}relation0'"
_BY_OBJECT = f"p IN ('rdf:type', 'kg:baseRelation') AND o >= '{OWN}' AND o < '<\x02'"


def path_of(token: str) -> str:
    return token[2:-1]


def token_of(path: str) -> str:
    return f"{OWN}{path}>"


def below(start: str) -> tuple[str, str]:
    """The bounds of the tokens whose paths start so."""
    return OWN + start, f"{OWN}{start}\U0010ffff"


def text_of(literal: str) -> str:
    # N-Triples' canonical escapes are JSON's.
    return str(json.loads(literal[: literal.rindex('"') + 1]))


def language_of(literal: str) -> str:
    tail = literal.rpartition('"')[2]
    return tail[1:].partition("--")[0] if tail.startswith("@") else ""


def turtle(rows: Iterable[Row]) -> Iterator[str]:
    """A block for each run of one subject, with the base's mark still in it."""
    for subject, said in groupby(rows, itemgetter(0)):
        yield f"{subject} " + " ;\n\t".join([f"{p} {o}" for _, p, o in said]) + " .\n"


class Table:
    def __init__(self, file: Path, base: str) -> None:
        """`base` is the graph's own. Terms that come out are below it too."""
        self.base, self.respelled = base, set[str]()
        self._own = tuple(f"<{base}{kind}" for kind in KINDS)
        self.term = lru_cache(_RECENT)(self._term)
        self.sql = sqlite3.connect(file)
        self.sql.executescript(
            """PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE;
            PRAGMA page_size = 16384; PRAGMA cache_size = -200000;
            CREATE TABLE triples (s, p, o, PRIMARY KEY (s, p, o)) WITHOUT ROWID;"""
        )

    def close(self) -> None:
        self.sql.close()

    def load(self, quads: Iterable[Quad]) -> None:
        token = lru_cache(_RECENT)(self._hostable_token)
        rows = ((token(s), token(p), str(o) if type(o) is Literal else token(o)) for s, p, o, _ in quads)
        self.sql.executemany("INSERT OR IGNORE INTO triples VALUES (?, ?, ?)", rows)
        self.sql.executescript(
            f"""CREATE INDEX by_relation ON triples (p) WHERE {_BY_RELATION};
            CREATE INDEX by_object ON triples (o) WHERE {_BY_OBJECT};"""
        )
        self.list_statements()

    def list_statements(self) -> None:
        """Number them in reading order."""
        self.sql.executescript(
            """DROP TABLE IF EXISTS statements;
            CREATE TABLE statements AS
            SELECT said.s AS statement, source.o AS sentence, context.o AS document
            FROM triples said
            LEFT JOIN triples source ON source.s = said.s AND source.p = 'prov:wasDerivedFrom'
            LEFT JOIN triples context ON context.s = source.o AND context.p = 'nif:referenceContext'
            LEFT JOIN triples start ON start.s = source.o AND start.p = 'nif:beginIndex'
            WHERE said.p = 'rdf:singletonPropertyOf'
            GROUP BY said.s
            ORDER BY document, CAST(substr(start.o, 2) AS INTEGER), sentence, statement;
            CREATE UNIQUE INDEX by_statement ON statements (statement);"""
        )

    def rows(self) -> Iterator[Row]:
        return self.sql.execute("SELECT * FROM triples ORDER BY s, p, o")

    def about(self, subject: str) -> list[Row]:
        return self.sql.execute("SELECT * FROM triples WHERE s = ?", (subject,)).fetchall()

    def using(self, relation: str) -> list[Row]:
        return self.sql.execute(
            f"SELECT * FROM triples WHERE p = ? AND {_BY_RELATION}", (relation,)
        ).fetchall()

    def members(self, node: str) -> Iterator[str]:
        """A class's things, or a relation's denied, uncertain and reported forms."""
        return (
            s for (s,) in self.sql.execute(f"SELECT s FROM triples WHERE o = ? AND {_BY_OBJECT}", (node,))
        )

    def count(self, query: str, *values: object) -> int:
        return int(self.sql.execute(f"SELECT count(*) FROM ({query})", values).fetchone()[0])

    def facts(self, statements: Iterable[str]) -> Iterator[tuple[str, Fact]]:
        remaining = iter(statements)
        while batch := {self.term(token).value: token for token in islice(remaining, _BATCH)}:
            yield from ((batch[fact.iri], fact) for fact in read_facts(self, list(batch)))

    def match(
        self, subjects: Terms = None, predicates: Terms = None, objects: Terms = None
    ) -> Iterator[Match]:
        """As much of a store's `match` as reading statements needs: by subject, or by statement."""
        if subjects is None:
            rows = [row for predicate in predicates or () for row in self.using(self._token(predicate))]
        elif predicates is None:
            rows = [row for subject in subjects for row in self.about(self._token(subject))]
        else:
            query = "SELECT * FROM triples WHERE s = ? AND p = ?"
            pairs = [(self._token(s), self._token(p)) for s in subjects for p in predicates]
            rows = [row for pair in pairs for row in self.sql.execute(query, pair)]
        term = self.term
        return ((term(s), term(p), term(o)) for s, p, o in rows)

    def _token(self, term: object) -> str:
        text = str(term)
        return OWN + text[len(self.base) + 1 :] if text.startswith(self._own) else FOLDED.get(text, text)

    def _hostable_token(self, term: object) -> str:
        if isinstance(term, Triple):
            raise KgbuildError("The graph has RDF 1.2 triple terms, which kgbuild never writes. Remove them.")
        token = self._token(term)
        if token.startswith(OWN) and (path := hostable(path_of(token))) != path_of(token):
            self.respelled.add(token := token_of(path))
        return token

    def _term(self, token: str) -> Any:
        if token[0] == '"':
            if token[-1] == ">":
                return Literal(text_of(token), datatype=NamedNode(token[token.rindex("<") + 1 : -1]))
            return Literal(text_of(token), language=language_of(token) or None)
        if token[0] == "_":
            return BlankNode(token[2:])
        return NamedNode(UNFOLDED.get(token, token)[1:-1].replace(BASE, self.base))
