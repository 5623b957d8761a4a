"""Results on disk, so that a rebuild reads and extracts only what is new."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from kgbuild.core.errors import WriteError

# Only one run at a time has the folder. So the log needs no shared memory, which network disks lack.
_SETUP = """
    PRAGMA locking_mode = EXCLUSIVE; PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS statements (key BLOB PRIMARY KEY, packed BLOB, checksum INTEGER);
    CREATE TEMP TABLE used (key BLOB PRIMARY KEY) WITHOUT ROWID;
"""
_DISK_FAULTS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")


class Cache:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database: sqlite3.Connection | None = None

    def get(self, inputs: Iterable[str]) -> list[bytes | None]:
        """Each input spells out all that its result depends on."""
        keys = list(map(_key, inputs))
        self._run("INSERT OR IGNORE INTO used VALUES (?)", [(key,) for key in keys])
        rows = self._run(
            "SELECT key, CAST(packed AS BLOB), checksum FROM statements WHERE key = ?", [(k,) for k in keys]
        )
        found = {key: packed for key, packed, sum_ in rows if packed and sum_ == _checksum(key, packed)}
        return [found.get(key) for key in keys]

    def put(self, inputs: Iterable[str], packed: Sequence[bytes]) -> None:
        rows = [(key, p, _checksum(key, p)) for key, p in zip(map(_key, inputs), packed, strict=True)]
        self._run("INSERT OR IGNORE INTO used VALUES (?)", [row[:1] for row in rows])
        self._run("INSERT OR REPLACE INTO statements VALUES (?, ?, ?)", rows)

    def drop_unused(self) -> None:
        """Forget what this run did not meet: what users delete must not live on here."""
        self._run("DELETE FROM statements WHERE key NOT IN used", [()])

    def close(self) -> None:
        if self.database:
            self.database.close()
        self.database = None

    def _run(self, sql: str, parameters: Sequence[tuple[object, ...]], rebuilt: bool = False) -> list[Any]:
        """One transaction. A damaged cache starts anew."""
        try:
            if not self.database:
                self.database = sqlite3.connect(self.path)
                self.database.executescript(_SETUP)
            with self.database:
                return [row for each in parameters for row in self.database.execute(sql, each)]
        except (sqlite3.Error, UnicodeDecodeError) as fault:
            if rebuilt or getattr(fault, "sqlite_errorname", "").startswith(_DISK_FAULTS):
                raise WriteError(
                    f"The cache {self.path} cannot be written: {fault}. Make room, and run again to resume."
                ) from None
        self.close()
        for file in self.path.parent.glob(f"{self.path.name}*"):
            file.unlink()
        return self._run(sql, parameters, rebuilt=True)


def _key(given: str) -> bytes:
    return hashlib.sha256(given.encode()).digest()[:16]


def _checksum(key: object, packed: bytes) -> int:
    return zlib.crc32(repr(key).encode() + packed)
