"""The graph's things by how often they are mentioned: for the start page, and to rank search results."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from pyoxigraph import Literal, NamedNode

from kgbuild.rdf import vocabulary as v
from kgbuild.stores.interface import Target
from kgbuild.stores.searching import search
from kgbuild.stores.spelling import fold
from kgbuild.stores.statements import Value

_FAMOUS = 2000

# LATERAL makes each branch a look-up by statement.
_MENTIONS = """SELECT ?node (COUNT(DISTINCT ?statement) AS ?count) {
  { SELECT DISTINCT ?statement { ?statement rdf:singletonPropertyOf ?relation } }
  LATERAL {
    { ?node ?statement ?object } UNION { ?subject ?statement ?node } UNION
    { ?statement ?p ?node FILTER (?p IN (kg:circumstance, kg:speaker) || CONTAINS(STR(?p), "qualifier/")) }
  }
  FILTER (isIRI(?node) && ?node != kg:ANONYMOUS)
} GROUP BY ?node"""
_SIZES = {
    "statements": "?x rdf:singletonPropertyOf ?relation",
    "sentences": "?x nif:referenceContext ?document",
    "documents": "?x a kg:Document",
}


@dataclass(frozen=True, slots=True)
class Entry:
    thing: Value
    mentions: int
    other_name: str | None = None
    """The name that the search matched, if it is not the label."""
    file: str | None = None
    """For a phrase such as "the lab", the only document in which it means this thing."""


class Catalogue:
    def __init__(self, target: Target) -> None:
        self.target = target
        self.mentions = Counter({node.value: int(count.value) for node, count in target.select(_MENTIONS)})
        self.sizes = {"things": len(self.mentions)} | {
            name: int(target.select(f"SELECT (COUNT(DISTINCT ?x) AS ?n) {{ {pattern} }}").rows[0][0].value)
            for name, pattern in _SIZES.items()
        }
        shared = sorted((-count, iri) for iri, count in self.mentions.items() if not self._document(iri))
        self.famous = [
            Entry(thing, self.mentions[thing.iri or ""])
            for thing in self.named(iri for _, iri in shared[:_FAMOUS])
        ]

    def named(self, iris: Iterable[str]) -> list[Value]:
        """Each with its label or, lacking one, its IRI."""
        return [Value(label.value, iri, label.language) for iri in iris for label in [self._label(iri)]]

    def search(self, text: str, limit: int) -> list[Entry]:
        """Exact names first, then the most mentioned."""
        if not (key := fold(text)):
            return []
        # The index gives the names that are closest in spelling, which need not be the best known.
        found = {node.iri: node.label for node in search(self.target, text, 2 * limit)}
        found = {e.thing.iri or "": e.thing.text for e in self.famous if key in fold(e.thing.text)} | found

        def rank(iri: str) -> tuple[bool, bool, bool, int]:
            name = fold(found[iri])
            inside_word = key.isascii() and f" {key}" not in f" {name}"
            return bool(self._document(iri)), name != key, inside_word, -self.mentions[iri]

        best = sorted(found, key=rank)[:limit]
        return [
            Entry(
                thing, self.mentions[iri], None if key in fold(thing.text) else found[iri], self.file_of(iri)
            )
            for iri, thing in zip(best, self.named(best), strict=True)
        ]

    def file_of(self, iri: str) -> str | None:
        sources = self.target.match(self._document(iri), [v.SOURCE])
        return next((str(name.value) for _, _, name in sources), None)

    def _document(self, iri: str) -> list[NamedNode]:
        documents = f"{self.target.base}document/"
        document, below, _ = iri.removeprefix(documents).partition("/")
        return [NamedNode(documents + document)] if iri.startswith(documents) and below else []

    def _label(self, iri: str) -> Literal:
        labels = (name for _, _, name in self.target.match([NamedNode(iri)], [v.LABEL, v.SOURCE]))
        return min((name for name in labels if isinstance(name, Literal)), key=str, default=None) or Literal(
            self.short(iri)
        )

    def short(self, iri: str) -> str:
        """Relative to the base, or with a prefix."""
        if iri.startswith(self.target.base):
            return iri.removeprefix(self.target.base) or iri
        prefixes = self.target.prefixes.items()
        return next(
            (f"{name}:{iri.removeprefix(start)}" for name, start in prefixes if iri.startswith(start)), iri
        )
