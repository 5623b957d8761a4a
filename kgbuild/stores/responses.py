"""Read a server's answer, and undo Virtuoso's departures from the standard."""

import json
import re
from typing import Any
from urllib.parse import quote

import httpx
import pyoxigraph
from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat

from kgbuild.rdf import vocabulary as v
from kgbuild.rdf.iris import DEFAULT_BASE
from kgbuild.stores.results import Rows, Triples


def read_rows(response: httpx.Response) -> Rows | bool:
    if "xml" in response.headers.get("Content-Type", ""):
        parsed = pyoxigraph.parse_query_results(response.content, pyoxigraph.QueryResultsFormat.XML)
        answer = json.loads(parsed.serialize(format=pyoxigraph.QueryResultsFormat.JSON) or b"")
    else:
        answer = json.loads(response.content, strict=False)
    if "boolean" in answer:
        return bool(answer["boolean"])
    columns, bindings = answer["head"]["vars"], answer["results"]["bindings"]
    if columns == ["__ASK_RETVAL"]:
        return bool(bindings)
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
    if datatype == v.term("xsd:gYear"):
        value = value.zfill(5 if value.startswith("-") else 4)
    return Literal(value, datatype=datatype)


def read_triples(response: httpx.Response) -> Triples:
    format = RdfFormat.from_media_type(response.headers.get("Content-Type", "")) or RdfFormat.TURTLE
    triples = dict.fromkeys(quad.triple for quad in pyoxigraph.parse(response.content, format, lenient=True))
    return Triples(pyoxigraph.serialize(triples, format=RdfFormat.N_TRIPLES) or b"")
