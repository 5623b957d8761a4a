"""What a graph file, a store folder and an endpoint have in common."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import Any, Protocol

from pyoxigraph import Literal, NamedNode

from kgbuild.core.errors import KgbuildError
from kgbuild.rdf import vocabulary as v
from kgbuild.rdf.iris import DEFAULT_BASE
from kgbuild.stores.iri_kinds import base_of
from kgbuild.stores.results import Result, Rows
from kgbuild.stores.sparql import prefixes_for

NAMING = (v.LABEL, v.ALT_LABEL)

Terms = Collection[NamedNode | Literal] | None
Match = tuple[Any, Any, Any]


class Matching(Protocol):
    def match(self, subjects: Terms, predicates: Terms, objects: Terms, /) -> Iterator[Match]: ...


class Target(ABC):
    has_name_index = True
    """Whether `labels` is a look-up rather than a scan."""

    @abstractmethod
    def query(self, sparql: str) -> Result:
        """The base and the prefixes are declared already, and the default graph is the union of all."""

    @abstractmethod
    def match(
        self, subjects: Terms = None, predicates: Terms = None, objects: Terms = None
    ) -> Iterator[Match]:
        """The triples with any of the given terms in each place, by index. One may come more than once."""

    @abstractmethod
    def labels(self, key: str, whole: bool) -> Iterable[Literal]:
        """Candidates for the names that fold to `key` or, if not `whole`, have it at a word's start."""

    def select(self, sparql: str) -> Rows:
        result = self.query(sparql)
        if not isinstance(result, Rows):
            raise KgbuildError("The answer has no rows. Give a SELECT query.")
        return result

    def _a_document(self) -> Any:
        return next((node for node, _, _ in self.match(None, [v.TYPE], [v.DOCUMENT])), None)

    @cached_property
    def base(self) -> str:
        document = self._a_document()
        return (base_of(document.value) if document else "") or DEFAULT_BASE

    @property
    def prefixes(self) -> dict[str, str]:
        return prefixes_for(self.base)


def graph_named(iri: str | None) -> NamedNode | None:
    try:
        return None if iri is None else NamedNode(iri)
    except ValueError as fault:
        raise KgbuildError(
            f"The graph name {iri!r} is no IRI: {fault}. Give one like http://example.org/graphs/news"
        ) from None
