"""Query a graph file or a store folder, on embedded Oxigraph."""

import io
import time
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice, product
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
from kgbuild.stores.folders import NAME_INDEX, current
from kgbuild.stores.interface import Match, Target, Terms
from kgbuild.stores.results import Result, Rows, Triples
from kgbuild.stores.sparql import Outline, check_syntax, syntax_error

if TYPE_CHECKING:
    from kgbuild.stores.name_index import NameIndex

_ATTEMPTS = 5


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
        return self.answer(sparql, io.BytesIO())

    def answer(self, sparql: str, output: io.BytesIO, **dataset: Any) -> Result:
        """The result passes through `output`. `dataset` is pyoxigraph's, and wins over the query's FROM."""
        outline = Outline(sparql)
        try:
            store = self.store
            if not dataset and "FROM" not in outline.keywords:
                store, dataset["default_graph"] = self._by_default()
            result = store.query(sparql, base_iri=self.base, prefixes=self.prefixes, **dataset)
            if isinstance(result, QueryBoolean):
                return bool(result)
            if isinstance(result, QuerySolutions):
                result.serialize(output, QueryResultsFormat.TSV)
                return Rows(output.getvalue()).in_order(outline.star)
            result.serialize(output, RdfFormat.N_TRIPLES)
            output.seek(0)
            return Triples(b"".join(dict.fromkeys(output)))
        except (SyntaxError, UnicodeError) as fault:
            raise syntax_error(sparql, fault) from None
        except (OSError, RuntimeError) as fault:
            raise KgbuildError(f"The query failed: {fault}") from None

    def _by_default(self) -> tuple[Store, Any]:
        """The store and its default graphs, for a query that names none."""
        return self.store, self._default_graph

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

    def _with_graph(self, store: Store) -> Store:
        if self.graph and not store.contains_named_graph(self.graph):
            known = ", ".join(str(name.value) for name in islice(store.named_graphs(), 5)) or "none"
            raise KgbuildError(f"{self.path} has no graph {self.graph}. Its first named graphs: {known}.")
        return store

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
        return self._with_graph(store)

    @property
    def _default_graph(self) -> NamedNode | DefaultGraph:
        return self.graph or DefaultGraph()

    def query(self, sparql: str) -> Result:
        if "store" not in vars(self):
            check_syntax(sparql, DEFAULT_BASE)  # a typo should not cost the reading of a large file
        return super().query(sparql)


class FolderTarget(EmbeddedTarget):
    """It takes no lock, and follows the folder when a load puts a new store in its place."""

    _opened: tuple[object, Store, Path] | None = None

    @property
    def store(self) -> Store:
        return self._open()[1]

    def _open(self) -> tuple[object, Store, Path]:
        cause: object = "it keeps changing"
        for _ in range(_ATTEMPTS):
            try:
                folder = current(self.path) or self.path
                stamp = _stamp(folder)
                if not self._opened or self._opened[0] != stamp:
                    store = Store.read_only(str(folder))
                    if _stamp(folder) != stamp:
                        continue
                    self._opened = stamp, self._with_graph(store), folder
                    for cached in ("_names", "_union", "base"):
                        vars(self).pop(cached, None)
                return self._opened
            except (OSError, RuntimeError) as fault:
                cause = fault
                time.sleep(0.05)
        raise KgbuildError(
            f"The store {self.path} cannot be opened: {cause}. Load the graph into a new folder."
        )

    def query(self, sparql: str) -> Result:
        for _ in range(_ATTEMPTS):
            opened = self._open()
            try:
                return super().query(sparql)
            except KgbuildError:
                if self._open() is opened:  # or else a load took away files that were yet to be read
                    raise
        return super().query(sparql)

    @property
    def _default_graph(self) -> NamedNode | DefaultGraph | None:
        return self.graph

    def _by_default(self) -> tuple[Store, Any]:
        return self._union if self._default_graph is None else super()._by_default()

    @cached_property
    def _union(self) -> tuple[Store, Any]:
        _, store, folder = self._open()
        graphs = chain([DefaultGraph()], store.named_graphs())
        filled = list(islice((g for g in graphs if any(store.quads_for_pattern(None, None, None, g))), 2))
        if len(filled) < 2:
            return store, filled
        from kgbuild.stores.unions import union_of  # slow to import

        for _ in range(_ATTEMPTS):
            with suppress(FileNotFoundError):  # a program that opens the store removes its obsolete files
                return union_of(self.path, folder)
        return union_of(self.path, folder)

    @cached_property
    def _names(self) -> "NameIndex":
        from kgbuild.stores.name_index import NameIndex

        _, store, folder = self._open()
        file = folder / NAME_INDEX
        return NameIndex.at(file) if file.exists() else NameIndex.in_memory(store)


def _stamp(folder: Path) -> object:
    """It changes whenever the database is opened for writing, or replaced."""
    pointer = folder / "CURRENT"
    status = pointer.stat()
    return folder, status.st_ino, status.st_mtime_ns, pointer.read_bytes()
