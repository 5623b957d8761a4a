"""What one of a graph's IRIs stands for. Telling by its form spares a look-up."""

import re

from kgbuild.rdf import vocabulary as v

_STATEMENT = re.compile(r"relation/.+(?:/[^/]*-|#)\d+$")
_SCHEMA = re.compile(r"[/:](?:relation|qualifier|class|document)/")


def is_statement(iri: str) -> bool:
    return bool(_STATEMENT.search(iri))


def is_qualifier(iri: str) -> bool:
    return iri == v.CIRCUMSTANCE.value or ("qualifier/" in iri and not is_statement(iri))


def is_thing(iri: str) -> bool:
    """Statements, relations, qualifiers, classes and amounts have labels too."""
    return "resource/" in iri or not _SCHEMA.search(iri)


def base_of(document: str) -> str:
    return document.rpartition("document/")[0]
