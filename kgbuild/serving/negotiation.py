"""Choose an answer's format by what the request accepts."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from kgbuild.core.errors import KgbuildError
from kgbuild.stores.results import Result, Triples, serialize

# From media types, in order of preference, to the formats of `serialize`.
TABLE_TYPES = {
    "application/sparql-results+json": "json",
    "application/sparql-results+xml": "xml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "json",
    "application/xml": "xml",
}
RDF_TYPES = {
    "text/turtle": "turtle",
    "application/n-triples": "ntriples",
    "application/ld+json": "jsonld",
    "application/rdf+xml": "rdfxml",
    "application/json": "jsonld",
    "application/xml": "rdfxml",
}

_WEIGHT = re.compile(r";\s*q\s*=\s*(\d+\.?\d*|\.\d+)")
# The predicates of --hash-predicates end in a number, which is no XML name.
_NUMBERED_PREDICATE = re.compile(rb"^\S+ <\S*[#/]\d+> ", re.MULTILINE)


class NotAcceptable(KgbuildError):
    pass


@dataclass(frozen=True, slots=True)
class Wish:
    accept: str = ""
    format: str | None = None
    """For links, which cannot set a header."""

    def choose(self, offers: Mapping[str, str]) -> str:
        """As in RFC 9110, the most specific range that matches a media type gives its weight."""
        if named := [offer for offer, format in offers.items() if format == self.format]:
            return named[0]
        weights = {
            item.partition(";")[0].strip(): float(found[1]) if (found := _WEIGHT.search(item)) else 1.0
            for item in (self.accept.strip().lower() or "*/*").split(",")
        }

        def rank(offer: str) -> tuple[float, bool]:
            ranges = (offer, f"{offer.partition('/')[0]}/*", "*/*")
            return next((weights[name] for name in ranges if name in weights), 0.0), offer in weights

        best = max(offers, key=rank)
        if not rank(best)[0]:
            raise NotAcceptable(f"This answer comes as {', '.join(offers)}. Accept one of those.")
        return best

    def encode(self, result: Result) -> tuple[bytes, str]:
        """The body and its media type."""
        offers = RDF_TYPES if isinstance(result, Triples) else TABLE_TYPES
        if isinstance(result, Triples) and _NUMBERED_PREDICATE.search(result.ntriples):
            offers = {offer: format for offer, format in offers.items() if format != "rdfxml"}
        media_type = self.choose(offers)
        return serialize(result, offers[media_type]), media_type
