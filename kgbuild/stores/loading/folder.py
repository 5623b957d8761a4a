"""Load into a store folder.

The work is done on a copy, made of hard links, whose files then replace the folder's. So a failure
changes nothing, and readers never meet a half-written store.
"""

import re
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

import pyoxigraph
from pyoxigraph import DefaultGraph, NamedNode, Quad, QuerySolutions, RdfFormat, Store

from kgbuild.core.errors import KgbuildError
from kgbuild.rdf.formats import FORMATS
from kgbuild.stores.drafts import drafting
from kgbuild.stores.folders import INCOMING, NAME_INDEX, clone, current, is_store, store_files
from kgbuild.stores.loading.destination import Destination, Graph
from kgbuild.stores.name_index import NameIndex, names_in


class _Graph(Graph):
    batch_bytes = 2**25

    def __init__(self, store: Store, name: NamedNode | None) -> None:
        self.store, self.name, self._name = store, name, name or DefaultGraph()
        self.bytes_added = 0

    def add(self, ntriples: bytes) -> None:
        self.store.bulk_load(ntriples, RdfFormat.N_TRIPLES, to_graph=self._name, lenient=True)
        self.bytes_added += len(ntriples)

    def count(self) -> int:
        rows = self.store.query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }", default_graph=self._name)
        assert isinstance(rows, QuerySolutions)
        return int(next(rows)[0].value)

    def pairs(self, predicate: NamedNode) -> Iterable[tuple[Any, Any]]:
        found = self.store.quads_for_pattern(None, predicate, None, self._name)
        return ((quad.subject, quad.object) for quad in found)

    def holds(self, ntriples: list[bytes]) -> bool:
        quads = pyoxigraph.parse(b"\n".join(ntriples), RdfFormat.N_TRIPLES)
        return all(
            Quad(quad.subject, quad.predicate, quad.object, self._name) in self.store for quad in quads
        )

    def close(self) -> None:
        """Oxigraph lets go of a folder when nothing refers to its store."""
        vars(self).pop("store", None)


class _Folder(Destination):
    graph: _Graph

    def __init__(self, path: Path, draft: Path, name: NamedNode | None) -> None:
        self.path, self.draft = path, draft
        self._take_in()  # a killed load may have left that undone
        self.exists = is_store(path)
        # Open for writing, though nothing is written, for the lock that keeps other programs out.
        self.graph = _Graph(Store(path) if self.exists else Store(), name)

    @contextmanager
    def changing(self, replace: bool) -> Iterator[Graph]:
        if self.exists and not replace:
            self.graph.store.backup(self.draft)
        draft = _Graph(Store(self.draft), self.graph.name)
        try:
            if replace:
                self._copy_other_graphs(draft)
            yield draft
            # Compacting rewrites the whole store, which a small addition does not repay.
            if (
                replace
                or draft.bytes_added > sum(file.stat().st_size for file in self.path.glob("*.sst")) / 10
            ):
                draft.store.optimize()
            draft.store.flush()
            with closing(sqlite3.connect(self.draft / NAME_INDEX)) as database:
                NameIndex(database).add(names_in(draft.store))
        finally:
            draft.close()
        self.graph.close()
        self.draft.rename(self.path / INCOMING)
        with suppress(OSError):  # readers have the new store already, and the next load tries again
            self._take_in()

    def _copy_other_graphs(self, draft: _Graph) -> None:
        for name in (DefaultGraph(), *self.graph.store.named_graphs()):
            if name != (draft.name or DefaultGraph()):
                draft.store.add_graph(name)
                quads = self.graph.store.quads_for_pattern(None, None, None, name)
                while batch := list(islice(quads, 100_000)):
                    (draft.store.bulk_extend if len(batch) > 10_000 else draft.store.extend)(batch)

    def _take_in(self) -> None:
        if is_store(incoming := self.path / INCOMING):
            for file in store_files(self.path):
                file.unlink()
            clone(incoming, self.path, moving=True)
            incoming.rename(self.draft)
            shutil.rmtree(self.draft)


@contextmanager
def open_folder(path: Path, graph: NamedNode | None) -> Iterator[Destination]:
    busy = f"Another program is writing to {path}. Wait for its load to end, or stop its server."
    try:
        if not current(path) and path.exists() and not _is_empty(path):
            raise KgbuildError(f"{path} exists and is not a store. Give a store, or a new or empty folder.")
        if not path.exists() and FORMATS.keys() & set(path.suffixes[-2:]):
            raise KgbuildError(f"{path} is the name of a graph file. Give the graph first, then the store.")
        with drafting(path.resolve(), busy) as draft:
            folder = _Folder(draft.parent, draft, graph)
            with closing(folder.graph):
                yield folder
    except (OSError, RuntimeError, sqlite3.Error) as fault:
        if re.search(r"\block\b.*LOCK", str(fault)):
            raise KgbuildError(busy) from None
        raise KgbuildError(
            f"{path} cannot be written, and is as it was: {fault}. Choose another place, or make room."
        ) from None


def _is_empty(path: Path) -> bool:
    """But for what a killed load left, and what a new disk has."""
    return path.is_dir() and all(
        entry.name.startswith((".kgbuild-", "lost+found")) for entry in path.iterdir()
    )
