"""Find the files of a local source, and read each by its extension."""

import bz2
import csv
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.linking import dumps, tables
from kgbuild.linking.entries import Entry

_COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_EXTENSIONS = (*dumps.FORMATS, *tables.EXTENSIONS)
_KINDS = f"{', '.join(_EXTENSIONS)}, plain or as {', '.join(_COMPRESSED)}"


def files_of(source: Path) -> list[Path]:
    if source.is_dir():
        found = [path for path in sorted(source.rglob("[!.]*")) if is_readable(path) and path.is_file()]
        if not found:
            raise KgbuildError(f"{source} holds no dump or name table. Give a folder with files in {_KINDS}.")
        return found
    if not source.exists():
        raise KgbuildError(
            f"{source} does not exist. Link to a dump, a name table, a folder of them, "
            "or a SPARQL endpoint's whole address, such as https://dbpedia.org/sparql"
        )
    if not is_readable(source):
        raise KgbuildError(f"{source} is no dump or name table. Unpack or save it as {_KINDS}.")
    return [source]


def read_entries(path: Path) -> Iterator[Entry]:
    syntax = dumps.FORMATS.get(_extension(path))
    try:
        with _COMPRESSED.get(path.suffix.lower(), open)(path, "rb") as raw:
            file = io.BufferedReader(raw, 2**16)  # its lines come faster than a decompressor's own
            yield from dumps.read_dump(file, path, syntax) if syntax else tables.read_table(file, path)
    except (OSError, EOFError, SyntaxError, zlib.error, lzma.LZMAError, csv.Error) as fault:
        raise KgbuildError(f"{path} cannot be read: {fault}. Download or save it again.") from None


def is_readable(path: Path) -> bool:
    return _extension(path) in _EXTENSIONS


def _extension(path: Path) -> str:
    return (path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path).suffix.lower()
