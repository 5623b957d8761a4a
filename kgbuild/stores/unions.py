"""The union of a store folder's graphs. Oxigraph's own repeats a triple for each graph that holds it.

A clone of the store gets, as its default graph, all that the largest graph lacks. Those two are then the
union, so a large graph such as DBpedia is not copied. The clone is kept until the store changes.
"""

import hashlib
import os
import shutil
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path
from pyoxigraph import DefaultGraph, NamedNode, Quad, Store

from kgbuild.stores.folders import clone, is_store, store_files

_VERSION = 1
_LARGEST = "largest-graph"
_BATCH = 100_000


def union_of(folder: Path, current: Path) -> tuple[Store, list[Any]]:
    """A store with the same named graphs, and those of its graphs that hold each triple once.

    `current` is where the folder's store is now.
    """
    home = folder / ".kgbuild-union"
    if not os.access(folder, os.W_OK):
        home = user_cache_path("kgbuild") / "unions" / _digest([folder.resolve()])
    data = ((file.name, file.stat()) for file in store_files(current) if file.suffix in (".sst", ".log"))
    state = _digest((name, stat.st_size, stat.st_mtime_ns) for name, stat in data if stat.st_size)
    union = home / f"v{_VERSION}-{state}"
    if not union.exists():
        with FileLock(home / "lock"):
            if not union.exists():
                for stale in home.glob("*/"):
                    shutil.rmtree(stale, ignore_errors=True)
                with TemporaryDirectory(dir=home) as scratch:
                    clone(current, draft := Path(scratch, "draft"))
                    _unite(draft)
                    draft.rename(union)
    largest = (union / _LARGEST).read_text(encoding="utf-8")
    return Store.read_only(str(union)), [DefaultGraph(), *([NamedNode(largest)] if largest else [])]


def _unite(folder: Path) -> None:
    if not is_store(folder):
        raise OSError("a load is replacing the store")
    store = Store(folder)
    named = list(store.named_graphs())
    largest = _largest(store, [DefaultGraph(), *(graph for graph in named if isinstance(graph, NamedNode))])

    def in_largest(quad: Quad) -> bool:
        return Quad(quad.subject, quad.predicate, quad.object, largest) in store

    if isinstance(largest, NamedNode):
        for quad in filter(in_largest, store.quads_for_pattern(None, None, None, DefaultGraph())):
            store.remove(quad)
    others = (store.quads_for_pattern(None, None, None, graph) for graph in named if graph != largest)
    lacking = (Quad(*quad.triple) for quads in others for quad in quads if not in_largest(quad))
    while batch := list(islice(lacking, _BATCH)):
        store.bulk_extend(batch)
    store.flush()
    (folder / _LARGEST).write_text(largest.value if isinstance(largest, NamedNode) else "", encoding="utf-8")


def _largest(store: Store, graphs: list[Any]) -> Any:
    """Roughly. No graph is read much further than the second largest goes."""
    size = 1
    while len(graphs) > 1:
        longer = [g for g in graphs if any(islice(store.quads_for_pattern(None, None, None, g), size, None))]
        graphs, size = longer or graphs[:1], 4 * size
    return graphs[0]


def _digest(parts: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(parts)).encode()).hexdigest()[:16]
