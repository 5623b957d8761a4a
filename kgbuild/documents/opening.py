"""Open a source for its format's reader, through gzip if need be."""

import gzip
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, BinaryIO, cast

from kgbuild.core.report import Report
from kgbuild.documents import limits
from kgbuild.documents.fields import Fields
from kgbuild.documents.plain_text import decoded, read_lines
from kgbuild.documents.source import Source

# Holds enough of a gzip bomb to know it before a first row is read.
_BUFFER = 2**18


@dataclass(frozen=True, slots=True)
class Opened:
    source: Source
    file: BinaryIO
    head: bytes
    """The file's first bytes."""
    done: Callable[[], float]
    """The share of the file that has been read."""
    fields: Fields
    report: Report

    @property
    def name(self) -> str:
        return self.source.name

    def data(self, most: int | None = None) -> bytes:
        limits.check_size(self.name, self.source.size, most)
        return limits.read_all(self.file, self.name, most)

    def text(self, most: int | None = None) -> str:
        return decoded(self.data(most), self.name)

    def lines(self) -> Iterator[tuple[str, float]]:
        return read_lines(self.file, self.name, self.done)

    def seekable(self) -> BinaryIO:
        """For a format that is not read from front to back."""
        return self.file if self.file.seekable() else io.BytesIO(self.data())


class _Unpacked(io.RawIOBase):
    def __init__(self, packed: BinaryIO, name: str) -> None:
        self._packed, self._name, self._gzip = packed, name, gzip.GzipFile(fileobj=packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._gzip.read1(min(len(buffer), _BUFFER))
        if self._packed.seekable():
            limits.check_ratio(self._name, self._packed.tell(), self._gzip.tell())
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def opened(source: Source, fields: Fields, report: Report) -> Iterator[Opened]:
    with source.open() as stored:
        packed = file = io.BufferedReader(cast(Any, stored), _BUFFER)
        if (head := packed.peek()).startswith(b"\x1f\x8b"):
            with suppress(EOFError), _Unpacked(io.BytesIO(head), source.name) as start:
                while start.read(_BUFFER):
                    pass
            file = io.BufferedReader(_Unpacked(packed, source.name), _BUFFER)

        def done() -> float:
            return min(packed.tell() / source.size, 1) if source.size else 0

        yield Opened(source, file, file.peek(), done, fields, report)
