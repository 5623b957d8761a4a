"""When two spellings are one name, and which IRIs stand for what."""

import re
import unicodedata

from kgbuild.rdf import vocabulary as v

NAMING = (v.LABEL, v.term("skos:altLabel"))
_QUOTES = "\"'`‘’‚‛“”„‟«»‹›「」『』《》〈〉〝〞〟"
_UNQUOTED = str.maketrans("_", " ", _QUOTES)

_STATEMENT = re.compile(r"relation/.+(?:/[^/]*-|#)\d+$")
_SCHEMA = re.compile(r"[/:](?:relation|qualifier|class|document)/")


def fold(name: str) -> str:
    """The same for spellings that differ in case, width, spacing or quotation marks."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().translate(_UNQUOTED).split())


def is_statement(iri: str) -> bool:
    """By its form, which spares a look-up for each of a busy node's triples."""
    return bool(_STATEMENT.search(iri))


def is_qualifier(iri: str) -> bool:
    return iri == v.CIRCUMSTANCE.value or ("qualifier/" in iri and not is_statement(iri))


def is_thing(iri: str) -> bool:
    """Statements, relations, qualifiers, classes and amounts have labels too."""
    return "resource/" in iri or not _SCHEMA.search(iri)
