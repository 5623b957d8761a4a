"""The whole graph, for download."""

import gzip
import hashlib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pyoxigraph import RdfFormat

from kgbuild.publishing.table import BASE, UNFOLDED, Row, Table, turtle
from kgbuild.rdf.vocabulary import PREFIXES

TURTLE_HEADER = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items()) + "\n"
_FORMATS = {"dumps/graph.nt.gz": RdfFormat.N_TRIPLES, "dumps/graph.ttl.gz": RdfFormat.TURTLE}
_BATCH = 20_000


@dataclass(frozen=True, slots=True)
class Dump:
    path: str
    format: RdfFormat
    size: int
    sha256: str


def write_dumps(table: Table, site: Path, base: str) -> list[Dump]:
    (site / "dumps").mkdir()
    with ExitStack() as stack:
        # No name and no time in the header: the same graph gives the same bytes.
        files = [
            stack.enter_context(gzip.GzipFile("", "wb", 6, stack.enter_context((site / path).open("wb")), 0))
            for path in _FORMATS
        ]
        files[1].write(TURTLE_HEADER.encode())
        # zlib releases the interpreter, so one batch is compressed while the next is spelled.
        threads, rows = stack.enter_context(ThreadPoolExecutor(len(files))), table.rows()
        writing: Iterator[int] = iter(())
        while batch := list(islice(rows, _BATCH)):
            texts = ["".join(spell(batch)).replace(BASE, base).encode() for spell in (_n_triples, turtle)]
            list(writing)
            writing = threads.map(gzip.GzipFile.write, files, texts)
        list(writing)
    dumps = [_measured(site, path) for path in _FORMATS]
    checksums = "".join(f"{dump.sha256}  {Path(dump.path).name}\n" for dump in dumps)
    (site / "dumps/SHA256SUMS").write_bytes(checksums.encode())
    return dumps


def _n_triples(rows: Iterable[Row]) -> list[str]:
    whole = UNFOLDED.get
    return [f"{whole(s, s)} {whole(p, p)} {whole(o, o)} .\n" for s, p, o in rows]


def _measured(site: Path, path: str) -> Dump:
    with (site / path).open("rb") as file:
        return Dump(
            path,
            _FORMATS[path],
            (site / path).stat().st_size,
            hashlib.file_digest(file, "sha256").hexdigest(),
        )
