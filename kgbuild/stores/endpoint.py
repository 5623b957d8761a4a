"""Query a SPARQL endpoint."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any
from urllib.parse import quote

import httpx
import pyoxigraph
from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat
from SPARQLWrapper import JSON, POST, SPARQLWrapper

from kgbuild.core.errors import KgbuildError
from kgbuild.rdf import vocabulary as v
from kgbuild.rdf.iris import DEFAULT_BASE
from kgbuild.stores.http import ServerError, Session, parse_url, shown
from kgbuild.stores.results import Result, Rows, Triples
from kgbuild.stores.sparql import OWN_PREFIXES, Outline, check_syntax, prefixes_for, term, values
from kgbuild.stores.spelling import NAMING, QUOTES
from kgbuild.stores.target import Match, Target, Terms, graph_named

_VALUES = 200
_ROWS = "application/sparql-results+json, application/sparql-results+xml;q=0.5"
_TRIPLES = "application/n-triples, text/turtle;q=0.8, application/rdf+xml;q=0.5"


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
        try:
            response = self._send(self._prologue(outline) + sparql, outline)
        except ServerError as fault:
            if fault.status == 400 and not {"bif", "sql"} & outline.undeclared:
                check_syntax(sparql, DEFAULT_BASE)  # servers seldom give the column
            raise
        try:
            result = _triples(response) if outline.form in ("CONSTRUCT", "DESCRIBE") else _rows(response)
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

    def _send(self, sparql: str, outline: Outline) -> httpx.Response:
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
        accept = _TRIPLES if outline.form in ("CONSTRUCT", "DESCRIBE") else _ROWS
        headers = {"Content-Type": request.get_header("Content-type"), "Accept": accept}
        return self.session.post(self.url, request.data, headers)

    def _check_whole(self, headers: httpx.Headers, result: Result, sparql: str) -> None:
        if headers.get("X-SQL-State") == "S1TAT":
            raise CutShort(f"{shown(self.url)} ran out of time, and sent only a part. Narrow the query.")
        most = headers.get("X-SPARQL-MaxRows")
        limit = re.search(r"\bLIMIT\s+(\d+)(?:\s+OFFSET\s+\d+)?\s*\Z", sparql, re.IGNORECASE)
        if most and not (limit and isinstance(result, Rows) and len(result) == int(limit[1])):
            raise CutShort(
                f"{shown(self.url)} cut the answer short at {most} rows. "
                "Narrow the query, page it with LIMIT and OFFSET, or raise the server's ResultSetMaxRows."
            )

    def match(
        self, subjects: Terms = None, predicates: Terms = None, objects: Terms = None
    ) -> Iterator[Match]:
        given = {"s": subjects, "p": predicates, "o": objects}
        for blocks in product(*(_blocks(name, terms) for name, terms in given.items() if terms is not None)):
            yield from self._all_rows(f"{' '.join(blocks)} ?s ?p ?o")

    def _all_rows(self, pattern: str, share: str = "") -> Iterable[Any]:
        """Past the server's limit, ask for shares by hash: Virtuoso cannot page far through sorted rows."""
        within = f'FILTER (STRSTARTS(MD5(CONCAT(STR(?s), STR(?p))), "{share}"))' if share else ""
        try:
            return self.select(f"SELECT ?s ?p ?o {{ {pattern} {within} }}")
        except CutShort:
            if len(share) == 3:
                raise
            return [row for digit in "0123456789abcdef" for row in self._all_rows(pattern, share + digit)]

    def labels(self, key: str, whole: bool) -> Iterable[Literal]:
        gap = f"[{QUOTES}＂＇ 　_]*"
        letters = gap.join(map(_any_form, key.replace(" ", "")))
        pattern = term(f"^{gap}{letters}{gap}$" if whole else letters)
        names = " UNION ".join(f"{{ ?node {naming} ?name }}" for naming in NAMING)
        where = f'{names} FILTER (CONTAINS(STR(?node), "resource/") && REGEX(STR(?name), {pattern}))'
        return [name for (name,) in self.select(f"SELECT DISTINCT ?name {{ {where} }} LIMIT {_VALUES}")]

    def _a_document(self) -> Any:
        rows = self.select(f"SELECT ?document {{ ?document a {v.DOCUMENT} }} LIMIT 1").rows
        return rows[0][0] if rows else None


def _blocks(variable: str, terms: Iterable[NamedNode | Literal]) -> list[str]:
    listed = list(terms)
    return [values(variable, listed[start : start + _VALUES]) for start in range(0, len(listed), _VALUES)]


def _any_form(letter: str) -> str:
    forms = {letter, letter.upper()}
    forms |= {chr(ord(form) + 0xFEE0) for form in forms if "!" <= form <= "~" and len(form) == 1}
    return "(" + "|".join(re.sub(r"[.\\?*+{}()\[\]^$|]", r"\\\g<0>", form) for form in sorted(forms)) + ")"


def _rows(response: httpx.Response) -> Rows | bool:
    if "xml" in response.headers.get("Content-Type", ""):
        parsed = pyoxigraph.parse_query_results(response.content, pyoxigraph.QueryResultsFormat.XML)
        answer = json.loads(parsed.serialize(format=pyoxigraph.QueryResultsFormat.JSON) or b"")
    else:
        answer = json.loads(response.content, strict=False)
    if "boolean" in answer:
        return bool(answer["boolean"])
    columns, bindings = answer["head"]["vars"], answer["results"]["bindings"]
    return Rows.of(
        columns, ([_term(row[name]) if name in row else None for name in columns] for row in bindings)
    )


def _term(binding: dict[str, Any]) -> Any:
    """More forgiving than Oxigraph's parser, which refuses Virtuoso's blank nodes and DBpedia's odd IRIs."""
    kind, value = binding["type"], binding["value"]
    if kind == "triple":
        return f"<<( {' '.join(str(_term(value[place])) for place in ('subject', 'predicate', 'object'))} )>>"
    if kind == "bnode":
        return BlankNode(re.sub(r"[^A-Za-z0-9]", "_", value))
    if kind == "uri":
        try:
            return NamedNode(value)
        except ValueError:
            return NamedNode(quote(value, ":/") if ":" in value else DEFAULT_BASE + quote(value))
    if binding.get("xml:lang") or "datatype" not in binding:
        return Literal(value, language=binding.get("xml:lang") or None)
    datatype = NamedNode(binding["datatype"])
    if datatype == v.term("xsd:boolean"):
        return Literal(value in ("1", "true"))
    return Literal(value, datatype=datatype)


def _triples(response: httpx.Response) -> Triples:
    format = RdfFormat.from_media_type(response.headers.get("Content-Type", "")) or RdfFormat.TURTLE
    triples = dict.fromkeys(quad.triple for quad in pyoxigraph.parse(response.content, format, lenient=True))
    return Triples(pyoxigraph.serialize(triples, format=RdfFormat.N_TRIPLES) or b"")
