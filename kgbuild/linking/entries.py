"""What a source says, in the one form that dumps, tables and endpoints share."""

import re
from collections.abc import Collection, Iterator
from enum import IntEnum
from typing import NamedTuple, Protocol

from pyoxigraph import Literal, NamedNode

from kgbuild.linking.spelling import title_of
from kgbuild.rdf.vocabulary import PREFIXES
from kgbuild.stores.sparql import LINKED_PREFIXES


class Kind(IntEnum):
    """The numbers are stored in indexes and caches."""

    NAME = 0
    ALIAS = 1
    REDIRECT = 2
    MEANING = 3  # one of those that a disambiguation page lists
    DESCRIPTION = 4
    TYPE = 5


NAMING = (Kind.NAME, Kind.ALIAS)
LEADING = (Kind.REDIRECT, Kind.MEANING)


class Entry(NamedTuple):
    iri: str
    kind: Kind
    value: str
    uses: float = 0
    """How often a name means this IRI, where the source says."""


class Source(Protocol):
    def named(self, names: Collection[str]) -> dict[str, list[Entry]]:
        """For each name, the names and aliases that match it."""

    def about(self, iris: Collection[str]) -> dict[str, list[Entry]]:
        """For each IRI, its entries of the other kinds."""

    def close(self) -> None: ...


_RDF, _RDFS, _SKOS = (PREFIXES[prefix] for prefix in ("rdf", "rdfs", "skos"))
_DBO = LINKED_PREFIXES["dbo"]
_SCHEMA = {"name": Kind.NAME, "alternateName": Kind.ALIAS, "description": Kind.DESCRIPTION}

PREDICATES = {
    f"{_RDFS}label": Kind.NAME,
    f"{_SKOS}prefLabel": Kind.NAME,
    f"{_SKOS}altLabel": Kind.ALIAS,
    f"{_DBO}wikiPageRedirects": Kind.REDIRECT,
    f"{_DBO}wikiPageDisambiguates": Kind.MEANING,
    f"{_RDFS}comment": Kind.DESCRIPTION,
    f"{_DBO}abstract": Kind.DESCRIPTION,
    f"{_DBO}description": Kind.DESCRIPTION,
    f"{_RDF}type": Kind.TYPE,
    **{
        f"{scheme}://schema.org/{name}": kind
        for scheme in ("http", "https")
        for name, kind in _SCHEMA.items()
    },
}

LONGEST_NAME = 200
LONGEST_DESCRIPTION = 400

LANGUAGES = ("", "en", "zh", "ko", "mul")
_CAMEL_CASE = re.compile("(?<=[a-z])(?=[A-Z0-9])")


def entries_of(subject: object, kind: Kind, value: object) -> Iterator[Entry]:
    """What one triple says, if anything."""
    if not isinstance(subject, NamedNode):
        return
    if isinstance(value, NamedNode):
        if kind is Kind.TYPE:
            yield Entry(subject.value, kind, _CAMEL_CASE.sub(" ", title_of(value.value)))
        elif kind in LEADING:
            yield Entry(subject.value, kind, value.value)
    elif isinstance(value, Literal) and (value.language or "").partition("-")[0] in LANGUAGES:
        if kind is Kind.DESCRIPTION:
            yield Entry(subject.value, kind, value.value[:LONGEST_DESCRIPTION])
        elif kind in NAMING and len(value.value) <= LONGEST_NAME:
            yield Entry(subject.value, kind, value.value)
