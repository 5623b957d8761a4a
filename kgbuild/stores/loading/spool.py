"""A graph as N-Triples in a temporary file. Making it proves the input sound before a store is touched."""

import hashlib
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyoxigraph
from pyoxigraph import BlankNode, NamedNode, Quad, RdfFormat, Triple

from kgbuild.core.errors import KgbuildError
from kgbuild.rdf import vocabulary as v
from kgbuild.rdf.formats import read_graph

_STEP = 20_000
_TYPED_VALUE = re.compile(rb' "[^"\n]*"\^\^<[^>\n]*> \.$', re.MULTILINE)


class Spool:
    def __init__(self, folder: Path) -> None:
        self.folder, self.file = folder, folder / "graph.nt"
        self.lines = 0
        self._sources = folder / "sources.nt"

    def fill(self, graph: Path, progress: Callable[[int], None]) -> None:
        if not self._write(map(attrgetter("triple"), read_graph(graph)), progress, unless_blank=True):
            self._write(_skolemised(graph), progress, unless_blank=False)
        if not self.lines:
            raise KgbuildError(f"{graph} holds no triples. Check the path, or build it again.")

    def _write(self, triples: Iterator[Triple], progress: Callable[[int], None], unless_blank: bool) -> bool:
        needles = [f"> {predicate} ".encode() for predicate in (v.DIGEST, v.SOURCE)]
        self.lines = 0
        with self.file.open("wb") as file, self._sources.open("wb") as sources:
            while text := pyoxigraph.serialize(islice(triples, _STEP), None, RdfFormat.N_TRIPLES):
                if unless_blank and b"_:" in text and any(map(_has_blank_node, _parsed(text))):
                    return False
                file.write(text)
                sources.writelines(line for needle in needles for line in _lines_with(needle, text))
                self.lines += text.count(b"\n")
                progress(self.lines)
        return True

    def batches(self, size: int) -> Iterator[bytes]:
        """Whole lines, of about `size` bytes."""
        return _batches(self.file, size)

    def source_batches(self, size: int) -> Iterator[bytes]:
        """Only the triples that give a document's file and digest."""
        return _batches(self._sources, size)

    def pairs(self, predicate: NamedNode) -> Iterator[tuple[Any, Any]]:
        """As `Graph.pairs`, for those two predicates."""
        quads = (quad for batch in self.source_batches(2**20) for quad in _parsed(batch))
        return ((quad.subject, quad.object) for quad in quads if quad.predicate == predicate)

    def distinct(self, merging_values: bool = False) -> int:
        """With `merging_values`, the fewest that a store may keep: Virtuoso takes 1, 1.0 and true for one."""
        with tempfile.TemporaryFile(dir=self.folder) as file:
            for batch in self.batches(2**22):
                lines = (_TYPED_VALUE.sub(b"", batch) if merging_values else batch).splitlines()
                file.write(np.fromiter(map(hash, lines), np.int64, len(lines)).tobytes())
            file.flush()
            return _count_distinct(file)


@contextmanager
def spooled(graph: Path, progress: Callable[[int], None]) -> Iterator[Spool]:
    with tempfile.TemporaryDirectory(prefix="kgbuild-") as folder:
        spool = Spool(Path(folder))
        try:
            spool.fill(graph, progress)
        except OSError as fault:
            raise KgbuildError(
                f"A working copy of {graph} cannot be written: {fault.strerror}. "
                "Make room, or set TMPDIR to another folder."
            ) from None
        yield spool


def _batches(path: Path, size: int) -> Iterator[bytes]:
    with path.open("rb") as file:
        while batch := file.read(size):
            yield batch + file.readline()


def _parsed(text: bytes) -> Iterator[Quad]:
    return pyoxigraph.parse(text, RdfFormat.N_TRIPLES)


def _lines_with(needle: bytes, text: bytes) -> Iterator[bytes]:
    end = 0
    while (found := text.find(needle, end)) >= 0:
        end = text.index(b"\n", found) + 1
        yield text[text.rfind(b"\n", 0, found) + 1 : end]


def _count_distinct(file: IO[bytes]) -> int:
    hashes = np.memmap(file, np.int64, "r+")  # on disk, since there is one for each triple
    hashes.sort()
    steps = (hashes[start : start + 2**20 + 1] for start in range(0, len(hashes), 2**20))
    return 1 + sum(int(np.count_nonzero(step[1:] != step[:-1])) for step in steps)


def _has_blank_node(quad: Quad) -> bool:
    return isinstance(quad.subject, BlankNode) or isinstance(quad.object, BlankNode)


def _skolemised(graph: Path) -> Iterator[Triple]:
    """A store would make a new node of a blank node in each batch, and in each load. kgbuild writes none."""
    digest = hashlib.sha256()
    for triple in _named(graph, "urn:blank:"):
        digest.update(str(triple).encode())
    return _named(graph, f"urn:kgbuild:blank:{digest.hexdigest()[:16]}:")


def _named(graph: Path, prefix: str) -> Iterator[Triple]:
    numbers: dict[BlankNode, int] = {}

    def name(term: Any) -> Any:
        if not isinstance(term, BlankNode):
            return term
        return NamedNode(f"{prefix}{numbers.setdefault(term, len(numbers))}")

    return (Triple(name(quad.subject), quad.predicate, name(quad.object)) for quad in read_graph(graph))
