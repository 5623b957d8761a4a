"""The graph as a database on disk, which a new process opens at once."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pyoxigraph import (
    DefaultGraph,
    NamedNode,
    Quad,
    QueryBoolean,
    QueryResultsFormat,
    QuerySolutions,
    RdfFormat,
    Store,
)

from kgbuild.core.errors import KgbuildError
from kgbuild.rdf.formats import graph_files
from kgbuild.stores.embedded import FolderTarget
from kgbuild.stores.folders import is_store
from kgbuild.stores.results import Result, Rows, Triples
from kgbuild.stores.sparql import Outline, syntax_error


class OverLimit(KgbuildError):
    """A valid query that was stopped."""


@dataclass(frozen=True, slots=True)
class Query:
    sparql: str
    default_graphs: tuple[NamedNode, ...] = ()
    named_graphs: tuple[NamedNode, ...] = ()


class Database(FolderTarget):
    def __init__(self, path: Path, is_copy: bool) -> None:
        """A copy holds the union of its graphs as its default graph."""
        super().__init__(path)
        self.is_copy = is_copy

    @property
    def _default_graph(self) -> Any:
        return DefaultGraph() if self.is_copy else None

    def answer(self, query: Query, megabytes: int) -> Result:
        """Like `query`, with the protocol's dataset and a limit on the result's size."""
        dataset: dict[str, Any] = {"default_graph": self._default_graph}
        has_dataset = "FROM" in Outline(query.sparql).keywords
        if query.default_graphs or query.named_graphs:
            dataset = {"default_graph": list(query.default_graphs), "named_graphs": list(query.named_graphs)}
        elif has_dataset or not self.is_copy:
            dataset = {"use_default_graph_as_union": not has_dataset}
        output = _Bounded(megabytes)
        try:
            result = self.store.query(query.sparql, base_iri=self.base, prefixes=self.prefixes, **dataset)
            if isinstance(result, QueryBoolean):
                return bool(result)
            if isinstance(result, QuerySolutions):
                result.serialize(output, QueryResultsFormat.TSV)
                return Rows(output.getvalue())
            result.serialize(output, RdfFormat.N_TRIPLES)
            output.seek(0)
            return Triples(b"".join(dict.fromkeys(output)))
        except SyntaxError as fault:
            raise syntax_error(query.sparql, fault) from None
        except (OSError, RuntimeError) as fault:
            raise KgbuildError(f"The query failed: {fault}") from None


class _Bounded(io.BytesIO):
    def __init__(self, megabytes: int) -> None:
        self.megabytes = megabytes

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > self.megabytes * 10**6:
            raise OverLimit(
                f"The query was stopped, as its result is over {self.megabytes} MB. "
                "Add a LIMIT, or serve with a higher --max-result."
            )
        return super().write(data)


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    """A store folder as it is; a graph file or a folder of shards as a temporary copy."""
    if is_store(path):
        yield Database(path, is_copy=False)
        return
    with TemporaryDirectory(prefix="kgbuild-serve-", ignore_cleanup_errors=True) as folder:
        try:
            _copy(path, folder)
        except OSError as fault:
            raise KgbuildError(
                f"{path} cannot be copied to {folder}: {fault}. Set TMPDIR to a folder with more room."
            ) from None
        yield Database(Path(folder), is_copy=True)


def _copy(path: Path, folder: str) -> None:
    store = Store(folder)
    for file in graph_files(path):
        with file.opened() as data:
            store.bulk_load(data, file.format)
    named = (
        quad for graph in store.named_graphs() for quad in store.quads_for_pattern(None, None, None, graph)
    )
    store.bulk_extend(Quad(quad.subject, quad.predicate, quad.object) for quad in named)
    store.flush()
