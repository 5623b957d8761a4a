"""Query a graph file or a store folder, on embedded Oxigraph."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyoxigraph import (
    DefaultGraph,
    Literal,
    NamedNode,
    QueryBoolean,
    QueryResultsFormat,
    QuerySolutions,
    RdfFormat,
    Store,
)

from kgbuild.core.errors import KgbuildError
from kgbuild.rdf.formats import graph_files
from kgbuild.rdf.iris import DEFAULT_BASE
from kgbuild.stores.folders import NAME_INDEX
from kgbuild.stores.results import Result, Rows, Triples
from kgbuild.stores.sparql import Outline, check_syntax, syntax_error
from kgbuild.stores.target import Match, Target, Terms

if TYPE_CHECKING:
    from kgbuild.stores.name_index import NameIndex


class EmbeddedTarget(Target):
    def __init__(self, path: Path, graph: NamedNode | None = None) -> None:
        self.path, self.graph = path, graph

    @property
    @abstractmethod
    def store(self) -> Store: ...

    @property
    @abstractmethod
    def _default_graph(self) -> NamedNode | DefaultGraph | None:
        """None for all graphs."""

    def query(self, sparql: str) -> Result:
        dataset: dict[str, Any] = {}
        if "FROM" not in Outline(sparql).keywords:
            graph = self._default_graph
            dataset = {"use_default_graph_as_union": True} if graph is None else {"default_graph": graph}
        try:
            result = self.store.query(sparql, base_iri=self.base, prefixes=self.prefixes, **dataset)
            if isinstance(result, QueryBoolean):
                return bool(result)
            if isinstance(result, QuerySolutions):
                return Rows(result.serialize(format=QueryResultsFormat.TSV) or b"")
            lines = (result.serialize(format=RdfFormat.N_TRIPLES) or b"").splitlines(keepends=True)
            return Triples(b"".join(dict.fromkeys(lines)))
        except (SyntaxError, UnicodeError) as fault:
            raise syntax_error(sparql, fault) from None
        except (OSError, RuntimeError) as fault:
            raise KgbuildError(f"The query failed on {self.path}: {fault}") from None

    def match(
        self, subjects: Terms = None, predicates: Terms = None, objects: Terms = None
    ) -> Iterator[Match]:
        store, graph = self.store, self._default_graph
        places: list[Any] = [[None] if terms is None else terms for terms in (subjects, predicates, objects)]
        try:
            for subject, predicate, value in product(*places):
                for quad in store.quads_for_pattern(subject, predicate, value, graph):
                    yield quad.subject, quad.predicate, quad.object
        except (OSError, RuntimeError) as fault:
            raise KgbuildError(f"{self.path} cannot be read: {fault}") from None

    def labels(self, key: str, whole: bool) -> Iterable[Literal]:
        return self._names.find(key, whole)

    @cached_property
    def _names(self) -> "NameIndex":
        from kgbuild.stores.name_index import NameIndex

        return NameIndex.in_memory(self.store)


class FileTarget(EmbeddedTarget):
    """A graph file or a folder of shards, held in memory."""

    def __init__(self, path: Path, graph: NamedNode | None = None) -> None:
        super().__init__(path, graph)
        self.files = graph_files(path)

    @cached_property
    def store(self) -> Store:
        store = Store()
        for file in self.files:
            with file.opened() as data:
                store.bulk_load(data, file.format)
        # Oxigraph's own union repeats a triple for each graph that holds it, so make a true one.
        store.update("INSERT { ?s ?p ?o } WHERE { GRAPH ?g { ?s ?p ?o } }")
        return store

    @property
    def _default_graph(self) -> NamedNode | DefaultGraph:
        return self.graph or DefaultGraph()

    def query(self, sparql: str) -> Result:
        if "store" not in vars(self):
            check_syntax(sparql, DEFAULT_BASE)  # a typo should not cost the reading of a large file
        return super().query(sparql)


class FolderTarget(EmbeddedTarget):
    @cached_property
    def store(self) -> Store:
        try:
            return Store.read_only(str(self.path))
        except (OSError, RuntimeError) as fault:
            raise KgbuildError(
                f"The store {self.path} cannot be opened: {fault}. Load the graph into a new folder."
            ) from None

    @property
    def _default_graph(self) -> NamedNode | None:
        return self.graph

    @cached_property
    def _names(self) -> "NameIndex":
        from kgbuild.stores.name_index import NameIndex

        file = self.path / NAME_INDEX
        return NameIndex.at(file) if file.exists() else NameIndex.in_memory(self.store)
