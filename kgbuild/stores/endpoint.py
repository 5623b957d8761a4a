"""Query a SPARQL endpoint."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product
from typing import Any

import httpx
from pyoxigraph import Literal, NamedNode
from SPARQLWrapper import JSON, POST, SPARQLWrapper

from kgbuild.core.errors import KgbuildError
from kgbuild.rdf import vocabulary as v
from kgbuild.rdf.iris import DEFAULT_BASE
from kgbuild.stores.http import ServerError, Session, parse_url, shown
from kgbuild.stores.interface import NAMING, Match, Target, Terms, graph_named
from kgbuild.stores.responses import read_rows, read_triples
from kgbuild.stores.results import Result, Rows, Triples
from kgbuild.stores.sparql import OWN_PREFIXES, Outline, check_syntax, prefixes_for, term, values

_VALUES = 200
_LETTERS = 24
_XML = "application/sparql-results+xml"
_ROWS = f"application/sparql-results+json, {_XML};q=0.5"
_TRIPLES = "application/n-triples, text/turtle;q=0.8, application/rdf+xml;q=0.5"
_BIT = re.compile(rb'"[01]"\^\^<[^>]*#integer>')
# Spaces and quotation marks, roughly, once percent-encoded.
_GAP = "(%2[027]|%60|%5F|%C2%..|%E2%80%..|%E3%80%..|%EF%BC%8[27]|['_+])*"


class CutShort(KgbuildError):
    """The server sent only a part of the answer."""


class Endpoint(Target):
    has_name_index = False

    def __init__(
        self,
        url: str,
        *,
        graph: str | None = None,
        user: str | None = None,
        password: str | None = None,
        timeout: float = 60,
        retries: int = 3,
        union: bool = True,
    ) -> None:
        """`union` asks Oxigraph for what Virtuoso does anyway: to search all graphs by default."""
        self.url, self.graph, self.union = parse_url(url), graph_named(graph), union
        self.session = Session(self.url, user, password, timeout, retries)

    def query(self, sparql: str) -> Result:
        outline = Outline(sparql)
        text = self._prologue(outline) + sparql
        try:
            response = self._send(text, outline)
        except ServerError as fault:
            if fault.status == 400 and not {"bif", "sql"} & outline.undeclared:
                check_syntax(sparql, DEFAULT_BASE)  # servers seldom give the column
            raise
        result = self._read(response, outline, sparql)
        if "Virtuoso" in response.headers.get("Server", ""):
            result = self._correct_virtuoso(result, text, outline)
        return result.in_order(outline.star) if isinstance(result, Rows) else result

    def _correct_virtuoso(self, result: Result, sparql: str, outline: Outline) -> Result:
        if outline.form == "DESCRIBE" and "DEFINE" not in outline.keywords:
            # By default it describes nothing unless the query names a graph.
            result = self._read(
                self._send(f'DEFINE sql:describe-mode "CBD" {sparql}', outline), outline, sparql
            )
        if isinstance(result, Triples) and len(result) > 1:
            # It cuts triples without a word, but owns up to its limit when asked for as many rows.
            probe = f"SELECT (1 AS ?n) {{ ?s ?p ?o . ?a ?b ?c }} LIMIT {len(result)}"
            self._check_whole(self._send(probe, Outline(probe)).headers, result, sparql)
        if isinstance(result, Rows) and "COUNT" not in outline.keywords and _BIT.search(result.tsv):
            with suppress(KgbuildError):  # its JSON has 1 for true, but its XML cannot hold every text
                return self._read(self._send(sparql, outline, _XML), outline, sparql)
        return result

    def _read(self, response: httpx.Response, outline: Outline, sparql: str) -> Result:
        try:
            result = read_triples(response) if outline.gives_triples else read_rows(response)
        except (SyntaxError, ValueError, KeyError, TypeError):
            kind = response.headers.get("Content-Type", "no type")
            raise KgbuildError(
                f"{shown(self.url)} sent an answer ({kind}) that is cut short or is no SPARQL result. "
                "Check that the URL is a query endpoint, such as /query or /sparql."
            ) from None
        self._check_whole(response.headers, result, sparql)
        return result

    def _prologue(self, outline: Outline) -> str:
        """Only what the query needs, and on its first line, so that the server's line numbers hold."""
        relative = outline.has_relative_iris and "BASE" not in outline.keywords
        base = self.base if relative or outline.undeclared.intersection(OWN_PREFIXES) else DEFAULT_BASE
        needed = [(name, iri) for name, iri in prefixes_for(base).items() if name in outline.undeclared]
        return (f"BASE <{base}> " if relative else "") + "".join(f"PREFIX {n}: <{iri}> " for n, iri in needed)

    def _send(self, sparql: str, outline: Outline, accept: str = _ROWS) -> httpx.Response:
        wrapper = SPARQLWrapper(shown(self.url), returnFormat=JSON)
        wrapper.setMethod(POST)
        wrapper.setOnlyConneg(True)
        wrapper.queryString = sparql  # setQuery would guess the form, and can take a query for an update
        if "FROM" not in outline.keywords and "default-graph-uri" not in self.url.params:
            if self.graph:
                wrapper.addParameter("default-graph-uri", self.graph.value)
            elif self.union:
                wrapper.addParameter("union-default-graph", "")
        # Its own sending would install a login for the whole process, and only for a realm known beforehand.
        request: Any = wrapper._createRequest()
        accept = _TRIPLES if outline.gives_triples else accept
        headers = {"Content-Type": request.get_header("Content-type"), "Accept": accept}
        return self.session.post(self.url, request.data, headers)

    def _check_whole(self, headers: httpx.Headers, result: Result, sparql: str) -> None:
        if headers.get("X-SQL-State") == "S1TAT":
            raise CutShort(f"{shown(self.url)} ran out of time, and sent only a part. Narrow the query.")
        most = headers.get("X-SPARQL-MaxRows")
        limit = re.search(r"(?i)\bLIMIT\s+(\d+)(?:\s+OFFSET\s+\d+)?(?:\s|#.*+)*+\Z", sparql)
        if most and not (limit and not isinstance(result, bool) and len(result) == int(limit[1])):
            raise CutShort(
                f"{shown(self.url)} cut the answer short at {most} rows. "
                "Narrow the query, page it with LIMIT and OFFSET, or raise the server's ResultSetMaxRows."
            )

    def match(
        self, subjects: Terms = None, predicates: Terms = None, objects: Terms = None
    ) -> Iterator[Match]:
        places = zip("spo", (subjects, predicates, objects), strict=True)
        given = {place: list(terms) for place, terms in places if terms is not None}
        # Only one place gets VALUES: with two Oxigraph scans, and with pairs Virtuoso loses rows.
        widest = max(given, key=lambda place: (len(given[place]), place != "p"), default=None)
        blocks = _blocks(widest, given.pop(widest)) if widest else [""]
        for block, *constants in product(blocks, *(map(term, terms) for terms in given.values())):
            fixed = dict(zip(given, constants, strict=True))
            pattern = " ".join(fixed.get(place, f"?{place}") for place in "spo")
            bound = " ".join(f"BIND ({constant} AS ?{place})" for place, constant in fixed.items())
            yield from self.all_triples(f"{block} {pattern} {bound}")

    def all_triples(self, pattern: str, share: str = "") -> Iterable[Any]:
        """Every ?s ?p ?o of a pattern.

        Past the server's limit they come in shares by hash: Virtuoso cannot page far through sorted rows.
        """
        within = f'FILTER (STRSTARTS(MD5(CONCAT(STR(?s), STR(?p))), "{share}"))' if share else ""
        try:
            return self.select(f"SELECT ?s ?p ?o {{ {pattern} {within} }}")
        except CutShort:
            if len(share) == 3:
                raise
            return [row for digit in "0123456789abcdef" for row in self.all_triples(pattern, share + digit)]

    def labels(self, key: str, whole: bool) -> Iterable[Literal]:
        # Matched percent-encoded, since Virtuoso's regular expressions go wrong beyond ASCII.
        letters = _GAP.join(map(_any_form, key.replace(" ", "")[:_LETTERS]))
        pattern = term(f"^{_GAP}{letters}{f'{_GAP}$' * (len(key) <= _LETTERS)}" if whole else letters)
        names = " UNION ".join(f"{{ ?node {naming} ?name }}" for naming in NAMING)
        fits = f'CONTAINS(STR(?node), "resource/") && REGEX(ENCODE_FOR_URI(STR(?name)), {pattern}, "i")'
        where = f"{names} FILTER ({fits})"
        return [name for (name,) in self.select(f"SELECT DISTINCT ?name {{ {where} }} LIMIT {_VALUES}")]

    def _a_document(self) -> Any:
        rows = self.select(f"SELECT ?document {{ ?document a {v.DOCUMENT} }} LIMIT 1").rows
        return rows[0][0] if rows else None


def _blocks(variable: str, terms: list[NamedNode | Literal]) -> list[str]:
    return [values(variable, terms[start : start + _VALUES]) for start in range(0, len(terms), _VALUES)]


def _any_form(letter: str) -> str:
    forms = {letter, letter.upper()}
    forms |= {chr(ord(form) + 0xFEE0) for form in forms if "!" <= form <= "~" and len(form) == 1}
    encoded = {"".join(f"%{byte:02X}" for byte in form.encode()) for form in forms}
    plain = {
        form if form.isalnum() else f"[{form}]" for form in forms if re.fullmatch(r"[\w.~!*()-]", form, re.A)
    }
    return f"({'|'.join(sorted(encoded | plain))})"
