"""A file's entries in SQLite, built once and found again by the file's fingerprint."""

import hashlib
import sqlite3
import zlib
from collections.abc import Collection, Iterator
from contextlib import closing
from pathlib import Path

from filelock import FileLock

from kgbuild.core.errors import KgbuildError
from kgbuild.linking.entries import NAMING, Entry, Kind
from kgbuild.linking.files import read_entries
from kgbuild.linking.spelling import key, split_title

VERSION = 2
"""Raise it when the table changes, or how files are read, or `spelling.key`."""

_CHUNK = 2**20


class Index:
    """One table, searched by a hash: of the name for a name or alias, of the IRI for the other kinds."""

    def __init__(self, source: Path, folder: Path) -> None:
        try:
            path = _ready(source, folder)
        except (OSError, sqlite3.Error) as fault:
            raise KgbuildError(
                f"{source} cannot be indexed in {folder}: {fault}. "
                "Check that the one can be read, and that the other can be written and has room."
            ) from None
        self._db = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)

    def has_names(self) -> bool:
        return bool(self._db.execute("SELECT 1 FROM entries WHERE kind IN (?, ?)", NAMING).fetchone())

    def named(self, names: Collection[str]) -> dict[str, list[Entry]]:
        return {
            name: [e for e in self._find(wanted) if e.kind in NAMING and wanted in _keys(e.value)]
            for name in names
            if (wanted := key(name))
        }

    def about(self, iris: Collection[str]) -> dict[str, list[Entry]]:
        return {iri: [e for e in self._find(iri) if e.kind not in NAMING and e.iri == iri] for iri in iris}

    def close(self) -> None:
        self._db.close()

    def _find(self, text: str) -> list[Entry]:
        rows = self._db.execute("SELECT iri, kind, value, uses FROM entries WHERE hash = ?", (_hash(text),))
        return [Entry(iri, Kind(kind), value, uses) for iri, kind, value, uses in rows]


def _ready(source: Path, folder: Path) -> Path:
    """The index's name holds the source's place, its fingerprint, and the index's own checksum."""
    place = hashlib.sha256(bytes(source.resolve())).hexdigest()[:16]
    stem = f"{place}-v{VERSION}-{_fingerprint(source)}"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / f"{place}.lock"):
        for path in folder.glob(f"{stem}-*.sqlite"):
            if path.stem == f"{stem}-{_checksum(path)}":
                return path
        for stale in folder.glob(f"{place}-*"):
            stale.unlink()
        draft = folder / f"{stem}.tmp"
        try:
            _build(source, draft)
            return draft.replace(folder / f"{stem}-{_checksum(draft)}.sqlite")
        finally:
            draft.unlink(missing_ok=True)


def _build(source: Path, path: Path) -> None:
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA cache_size = -131072;"  # 128 MiB; the sort spills to disk
            "CREATE TABLE entries (hash INTEGER, iri TEXT, kind INTEGER, value TEXT, uses REAL)"
        )
        db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", _rows(source))
        db.execute("CREATE INDEX by_hash ON entries (hash)")
        db.commit()


def _rows(source: Path) -> Iterator[tuple[int, str, int, str, float]]:
    for iri, kind, value, uses in read_entries(source):
        for text in _keys(value) if kind in NAMING else (iri,):
            yield _hash(text), iri, int(kind), value, uses


def _keys(title: str) -> set[str]:
    return set(map(key, {title, split_title(title)[0]}))


def _hash(text: str) -> int:
    return zlib.crc32(text.encode())


def _fingerprint(source: Path) -> str:
    status = source.stat()
    with source.open("rb") as file:
        return hashlib.sha256(
            b"%d %d " % (status.st_size, status.st_mtime_ns) + file.read(_CHUNK)
        ).hexdigest()[:16]


def _checksum(path: Path) -> str:
    checksum = 0
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK):
            checksum = zlib.crc32(chunk, checksum)
    return f"{checksum:08x}"
