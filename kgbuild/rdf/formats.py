"""Graph files. The suffix picks the format."""

import gzip
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, cast

import pyoxigraph
from pyoxigraph import Quad, RdfFormat

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import replacing
from kgbuild.rdf.vocabulary import PREFIXES

FORMATS = {
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    ".trig": RdfFormat.TRIG,
    ".jsonld": RdfFormat.JSON_LD,
    ".rdf": RdfFormat.RDF_XML,
    ".xml": RdfFormat.RDF_XML,
}
SHARDS = "part-*.nq.gz"


@dataclass(frozen=True, slots=True)
class GraphFile:
    path: Path
    format: RdfFormat
    gzipped: bool

    @classmethod
    def at(cls, path: Path) -> "GraphFile":
        name = path.name.lower()
        suffix = Path(name.removesuffix(".gz")).suffix
        if suffix not in FORMATS or path.is_dir():
            raise KgbuildError(
                f"{path} is not a graph file. "
                f"Give a file name that ends in {', '.join(FORMATS)}, with or without .gz."
            )
        return cls(path, FORMATS[suffix], name.endswith(".gz"))

    @property
    def has_named_graphs(self) -> bool:
        return self.format in (RdfFormat.N_QUADS, RdfFormat.TRIG)

    def write(self, quads: Iterable[Quad], drafts: Path | None = None) -> None:
        """Stream into a draft, which replaces the file only once it is whole."""
        with (
            replacing(self.path, drafts) as file,
            # No name and no time in the header: the same graph gives the same bytes.
            gzip.GzipFile("", "wb", 6, file, mtime=0) if self.gzipped else nullcontext(file) as output,
        ):
            # The graph's own IRIs get no prefix: Virtuoso misreads backslash escapes in prefixed names.
            pyoxigraph.serialize(quads, cast(IO[bytes], output), self.format, prefixes=PREFIXES)

    def read(self) -> Iterator[Quad]:
        with self.opened() as file:
            yield from pyoxigraph.parse(file, self.format, rename_blank_nodes=True)

    @contextmanager
    def opened(self) -> Iterator[IO[bytes]]:
        """The file's bytes, for a parser. A fault inside the block is reported as the file's."""
        try:
            with (gzip.open if self.gzipped else open)(self.path, "rb") as file:
                if file.read(len(BOM_UTF8)) != BOM_UTF8:
                    file.seek(0)
                yield cast(IO[bytes], file)
        except (SyntaxError, ValueError, OSError, EOFError, zlib.error) as fault:
            cause = getattr(fault, "strerror", None) or getattr(fault, "msg", fault)
            raise KgbuildError(
                f"{self.path} cannot be read as {self.format.name}: {cause}. "
                "Check the path, or build it again."
            ) from None


def graph_files(path: Path) -> list[GraphFile]:
    """A graph file, or the shards that `ingest --out DIR/` wrote."""
    if not path.is_dir():
        return [GraphFile.at(path)]
    if shards := sorted(path.glob(SHARDS)):
        return [GraphFile.at(shard) for shard in shards]
    raise KgbuildError(
        f"{path} holds no shards ({SHARDS}). Give a graph file, or the folder that ingest wrote."
    )


def read_graph(path: Path) -> Iterator[Quad]:
    """Stream a graph file or a folder of shards. A triple comes once for each named graph that holds it."""
    return chain.from_iterable([file.read() for file in graph_files(path)])
