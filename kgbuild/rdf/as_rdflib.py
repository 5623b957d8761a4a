"""Triples as an `rdflib.Graph`."""

from collections.abc import Iterable
from typing import Any

import rdflib
from pyoxigraph import Literal, Quad

from kgbuild.rdf.vocabulary import PREFIXES


def to_rdflib(quads: Iterable[Quad]) -> rdflib.Graph:
    graph = rdflib.Graph(bind_namespaces="core")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    graph.addN((_term(quad.subject), _term(quad.predicate), _term(quad.object), graph) for quad in quads)
    return graph


def _term(term: Any) -> rdflib.URIRef | rdflib.Literal:
    if not isinstance(term, Literal):
        return rdflib.URIRef(term.value)
    plain = term.language or term.datatype.value == str(rdflib.XSD.string)
    return rdflib.Literal(term.value, lang=term.language, datatype=None if plain else term.datatype.value)
