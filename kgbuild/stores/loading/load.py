"""A load's guarantees, which are the same for every kind of store."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.report import counted
from kgbuild.rdf import vocabulary as v
from kgbuild.rdf.formats import graph_files
from kgbuild.stores.interface import graph_named
from kgbuild.stores.loading.destination import Destination, Graph
from kgbuild.stores.loading.folder import open_folder
from kgbuild.stores.loading.server import Server
from kgbuild.stores.loading.spool import Spool, spooled
from kgbuild.stores.targets import Location, is_url

Progress = Callable[[str, int, int | None], None]
"""Called with the step's name, the triples done and, if it is known, their total."""

_THREADS = 2
_THREE_IRIS = re.compile(rb"^<\S+> <\S+> <[^<\s]+> \.$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Loaded:
    graph: str | None
    """Its IRI, or None for the store's default graph."""
    triples: int
    """Distinct ones in the input."""
    before: int
    after: int
    """The graph's size."""


def load(
    source: Location,
    destination: Location,
    *,
    graph: str | None = None,
    replace: bool = False,
    append: bool = False,
    user: str | None = None,
    password: str | None = None,
    query_url: str | None = None,
    update_url: str | None = None,
    timeout: float = 300,
    progress: Progress = lambda step, done, total: None,
) -> Loaded:
    """Load a graph file or a folder of shards into one graph of a store folder or a Graph Store URL.

    If that graph holds another version of one of the documents, `replace` or `append` must say what to do.
    """
    if replace and append:
        raise KgbuildError("Give --replace or --append, not both.")
    for file in graph_files(Path(source)):
        with file.opened():
            pass  # a wrong path is reported before anything is made or asked
    name = graph_named(graph)
    opened: AbstractContextManager[Destination]
    if is_url(destination):
        urls = {"query_url": query_url, "update_url": update_url}
        opened = nullcontext(
            Server(str(destination), name, **urls, user=user, password=password, timeout=timeout)
        )
    elif re.match(r"[^/\\]+:\d+/", str(destination)):
        raise KgbuildError("The destination looks like a URL. Start it with http:// or https://.")
    else:
        opened = open_folder(Path(destination), name)
    with opened as store:
        before = store.graph.count()  # first, so that a wrong URL or password shows at once
        with spooled(Path(source), lambda done: progress("Reading", done, None)) as spool:
            if before and not (replace or append):
                _refuse_other_versions(store.graph, spool)
            with store.changing(replace) as changed:
                samples = _send(spool, changed, progress)
                progress("Checking", spool.lines, spool.lines)
                triples, after = spool.distinct(), changed.count()
                _check(spool, triples, 0 if replace else before, after)
                if before and not replace and not changed.holds(samples):
                    raise KgbuildError("The store accepted triples that it does not hold. Look at its log.")
                progress("Replacing" if replace else "Finishing", spool.lines, spool.lines)
    return Loaded(store.graph.name.value if store.graph.name else None, triples, before, after)


def _refuse_other_versions(graph: Graph, spool: Spool) -> None:
    """A document's IRI or its digest changes with what is said of it, while its dcterms:source stays."""

    def versions(holder: Graph | Spool) -> Iterator[tuple[Any, int]]:
        # Hashes, which are a fraction of the size of the terms.
        digests = Counter[int]()
        for document, digest in holder.pairs(v.DIGEST):
            digests[hash(document)] += hash(digest)  # --append may have left several
        for document, name in holder.pairs(v.SOURCE):
            if "document/" in str(document):
                yield name, hash((document, digests[hash(document)]))

    names, given = set(), set()
    for name, version in versions(spool):
        names.add(hash(name))
        given.add(version)
    stale = sorted(
        {name.value for name, held in versions(graph) if hash(name) in names and held not in given}
    )
    if stale:
        raise KgbuildError(
            f"The graph holds an older version of {counted(len(stale), 'document')}: "
            f"{', '.join(stale[:5])}{', …' if len(stale) > 5 else ''}. Nothing was loaded. "
            "Use --replace to make the graph hold only this input, or --append to keep both versions."
        )


def _send(spool: Spool, graph: Graph, progress: Progress) -> list[bytes]:
    """Returns a triple from each batch. A graph that had triples before cannot be checked by count alone."""
    samples, done = [], 0
    if spool.file.stat().st_size > graph.batch_bytes:
        # First, so that the next load recognises every document of which a failed one left a part.
        deque(_added(graph, spool.source_batches(graph.batch_bytes)), 0)
    progress("Loading", 0, spool.lines)
    for batch in _added(graph, spool.batches(graph.batch_bytes)):
        for start in (0, max(0, len(batch) - 2**12)):
            if sample := _THREE_IRIS.search(batch, start):
                samples.append(sample[0])
        done += batch.count(b"\n")
        progress("Loading", done, spool.lines)
    return samples


def _added(graph: Graph, batches: Iterable[bytes]) -> Iterator[bytes]:
    """Each batch once it is stored. Only a few are in memory, and none is still under way after a failure."""

    def add(batch: bytes) -> bytes:
        graph.add(batch)
        return batch

    pending: deque[Future[bytes]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for batch in batches:
            pending.append(pool.submit(add, batch))
            if len(pending) == _THREADS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _check(spool: Spool, triples: int, before: int, after: int) -> None:
    too_few = after < before or (after < triples and after < spool.distinct(merging_values=True))
    if too_few or after > before + triples:
        raise KgbuildError(
            f"The count is wrong: {counted(triples, 'triple')} went into a graph of {before:,}, "
            f"which now has {after:,}. Look at the store's log, and for another program that writes to it."
        )
