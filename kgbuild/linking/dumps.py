"""Read an RDF dump, passing over the few malformed lines that published dumps have."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from pyoxigraph import Quad, RdfFormat, parse

from kgbuild.core.errors import KgbuildError
from kgbuild.linking.entries import LEADING, PREDICATES, Entry, Kind, entries_of
from kgbuild.linking.spelling import title_of

FORMATS = {
    ".nt": RdfFormat.TURTLE,
    ".ttl": RdfFormat.TURTLE,
    ".nq": RdfFormat.N_QUADS,
    ".tql": RdfFormat.N_QUADS,
    ".rdf": RdfFormat.RDF_XML,
    ".owl": RdfFormat.RDF_XML,
}

_BLOCK_LINES = 2000
_LONGEST_STATEMENT = 100_000  # lines
_STATEMENT_END = re.compile(rb"^\s*[^#\s].*\.\s*$|^\s*\.\s*$")


def read_dump(file: BinaryIO, path: Path, syntax: RdfFormat) -> Iterator[Entry]:
    quads = parse(file, syntax) if syntax == RdfFormat.RDF_XML else _Lines(path, syntax).quads(file)
    last = None
    for quad in quads:
        if (kind := PREDICATES.get(quad.predicate.value)) is None:
            continue
        for entry in entries_of(quad.subject, kind, quad.object):
            yield entry
            # These pages are found by their titles, since not every release gives them labels.
            if kind in LEADING and entry.iri != last:
                yield Entry(entry.iri, Kind.NAME, title_of(entry.iri))
                last = entry.iri


class _Lines:
    """Parses a block of lines at a time. Left to itself, the parser loses the lines after an open quote."""

    def __init__(self, path: Path, syntax: RdfFormat) -> None:
        self.path, self.syntax = path, syntax
        self.prefixes = b""
        self.base: str | None = None
        self.good = self.bad = 0
        self.first_fault = ""

    def quads(self, file: BinaryIO) -> Iterator[Quad]:
        start = 1
        for block in _statements(file, _BLOCK_LINES):
            if start == 1:
                block[0] = block[0].removeprefix(b"\xef\xbb\xbf")
            yield from self._salvaged(block, start)
            start += len(block)
            if self.bad > max(self.good, 20):
                break
        if self.bad > self.good:
            raise KgbuildError(
                f"{self.path} is not {self.syntax.name}: {self.first_fault}. "
                "Check that its extension names its format, and that it is in UTF-8."
            )

    def _salvaged(self, lines: list[bytes], start: int) -> Iterator[Quad]:
        parser = parse(self.prefixes + b"".join(lines), self.syntax, base_iri=self.base)
        try:
            quads = list(parser)
        except SyntaxError as fault:
            if len(lines) == 1:
                self.bad += 1
                self.first_fault = self.first_fault or f"line {start:,}: {fault.msg.partition(': ')[2]}"
                return
            parts = list(_statements(lines, 1))
            for part in parts if len(parts) > 1 else ([line] for line in lines):
                yield from self._salvaged(part, start)
                start += len(part)
        else:
            self.prefixes = "".join(f"@prefix {p}: <{iri}> . " for p, iri in parser.prefixes.items()).encode()
            self.base = parser.base_iri
            self.good += len(quads)
            yield from quads


def _statements(lines: Iterable[bytes], least: int) -> Iterator[list[bytes]]:
    """Runs of at least so many lines that end where a statement does."""
    run: list[bytes] = []
    in_long_string = False
    for line in lines:
        run.append(line)
        if b'"""' in line:
            in_long_string ^= line.replace(b'\\"', b"").count(b'"""') % 2 == 1
        ended = len(run) >= least and not in_long_string and _STATEMENT_END.match(line)
        if ended or len(run) >= _LONGEST_STATEMENT:
            yield run
            run, in_long_string = [], False
    if run:
        yield run
