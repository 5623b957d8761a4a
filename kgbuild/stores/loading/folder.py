"""Load into a store folder.

The work is done on a copy, made of hard links, which then takes the folder's place. So a failure changes
nothing, and readers never meet a half-written store.
"""

import re
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import filelock
import pyoxigraph
from pyoxigraph import DefaultGraph, NamedNode, Quad, QuerySolutions, RdfFormat, Store

from kgbuild.core.errors import KgbuildError
from kgbuild.rdf.formats import FORMATS
from kgbuild.stores.folders import NAME_INDEX, beside, current, is_store
from kgbuild.stores.loading.destination import Destination, Graph
from kgbuild.stores.name_index import NameIndex, names_in

_STORE_FILE = re.compile(
    r"\d+\.(sst|log|blob|dbtmp)|(MANIFEST|OPTIONS)-\d+.*|CURRENT|IDENTITY|LOCK|LOG(\.old\.\d+)?|kgbuild-names-.*"
)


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

    def __init__(self, path: Path, name: NamedNode | None) -> None:
        self.path, self.draft, self.previous = path, beside(path, "draft"), beside(path, "previous")
        self.clean_up()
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
        self._take_place()

    def _copy_other_graphs(self, draft: _Graph) -> None:
        for name in (DefaultGraph(), *self.graph.store.named_graphs()):
            if name != (draft.name or DefaultGraph()):
                draft.store.add_graph(name)
                quads = self.graph.store.quads_for_pattern(None, None, None, name)
                while batch := list(islice(quads, 100_000)):
                    (draft.store.bulk_extend if len(batch) > 10_000 else draft.store.extend)(batch)

    def _take_place(self) -> None:
        self.graph.close()
        if self.path.exists():
            shutil.copytree(
                self.path, self.draft, True, self._store_files, dirs_exist_ok=True
            )  # the user's own
            self.path.rename(self.previous)
        self.draft.rename(self.path)

    def _store_files(self, folder: str, names: list[str]) -> list[str]:
        return list(filter(_STORE_FILE.fullmatch, names)) if Path(folder) == self.path else []

    def clean_up(self) -> None:
        if is_store(self.previous) and not is_store(self.path):  # a load stopped between its two renames
            self.previous.rename(self.path)
        for folder in (self.draft, self.previous):
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def open_folder(given: Path, graph: NamedNode | None) -> Iterator[Destination]:
    path = given.resolve()
    try:
        if not current(path) and path.exists() and (path.is_file() or any(path.iterdir())):
            raise KgbuildError(f"{given} exists and is not a store. Give a store, or a new or empty folder.")
        if not path.exists() and FORMATS.keys() & set(path.suffixes[-2:]):
            raise KgbuildError(f"{given} is the name of a graph file. Give the graph first, then the store.")
        if path.is_mount():
            raise KgbuildError(
                f"{given} is a mount point. Load into a folder inside it, like {path / 'store'}"
            )
        path.parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(beside(path, "lock"), blocking=False):
            folder = _Folder(path, graph)
            try:
                yield folder
            finally:
                folder.graph.close()
                folder.clean_up()
    except (OSError, RuntimeError, sqlite3.Error) as fault:
        if isinstance(fault, filelock.Timeout) or re.search(r"\block\b.*LOCK", str(fault)):
            raise KgbuildError(
                f"Another program is writing to {given}. Wait for its load to end, or stop its server."
            ) from None
        raise KgbuildError(
            f"{given} cannot be written, and is as it was: {fault}. Choose another place, or make room."
        ) from None
