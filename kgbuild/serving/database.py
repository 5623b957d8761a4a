"""The graph as a database on disk, which a new process opens at once."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pyoxigraph import DefaultGraph, NamedNode, Quad, Store

from kgbuild.core.errors import KgbuildError
from kgbuild.rdf.formats import graph_files
from kgbuild.stores.embedded import FolderTarget
from kgbuild.stores.folders import current
from kgbuild.stores.results import Result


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
    def _default_graph(self) -> DefaultGraph | None:
        return DefaultGraph() if self.is_copy else None

    def run(self, query: Query, megabytes: int) -> Result:
        """With the protocol's dataset, and a limit on the result's size."""
        dataset = {"default_graph": list(query.default_graphs), "named_graphs": list(query.named_graphs)}
        return self.answer(query.sparql, _Bounded(megabytes), **dataset if any(dataset.values()) else {})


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
    if current(path):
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
