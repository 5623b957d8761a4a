"""Folded names, sorted, since a triple store can only look up an exact spelling."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyoxigraph import Literal, Store

from kgbuild.core.errors import KgbuildError
from kgbuild.stores.interface import NAMING
from kgbuild.stores.iri_kinds import is_thing
from kgbuild.stores.spelling import fold

_WORD_START = re.compile(r"\b\w|[\u3400-\u9fff가-힣]")
_KEY_LENGTH = 32
_CANDIDATES = 500


class NameIndex:
    """It holds names, not nodes, so a name that has left the graph does no harm."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    @classmethod
    def at(cls, file: Path) -> "NameIndex":
        uri = f"{file.resolve().as_uri()}?immutable=1"
        return cls(sqlite3.connect(uri, uri=True, check_same_thread=False))

    @classmethod
    def in_memory(cls, store: Store) -> "NameIndex":
        index = cls(sqlite3.connect(":memory:", check_same_thread=False))
        index.add(names_in(store))
        return index

    def add(self, names: Iterable[Literal]) -> None:
        with self.database:
            self.database.execute(
                "CREATE TABLE IF NOT EXISTS names (whole, key, name, lang, "
                "PRIMARY KEY (whole, key, name, lang)) WITHOUT ROWID"
            )
            self.database.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?)", _rows(names))

    def find(self, key: str, whole: bool) -> list[Literal]:
        key = key[:_KEY_LENGTH]
        select = "SELECT name, lang FROM names WHERE whole = ? AND key BETWEEN ? AND ? LIMIT ?"
        starting = [(kind, key, key + "\U0010ffff", _CANDIDATES) for kind in (True, False)]
        try:
            return [
                Literal(name, language=lang or None)
                for bounds in ([(True, key, key, -1)] if whole else starting)
                for name, lang in self.database.execute(select, bounds).fetchall()
            ]
        except sqlite3.Error as fault:
            raise KgbuildError(
                f"The store's index of names is damaged: {fault}. Load the graph again with --replace."
            ) from None


def names_in(store: Store) -> Iterator[Literal]:
    for predicate in NAMING:
        for quad in store.quads_for_pattern(None, predicate, None):
            if is_thing(str(quad.subject)) and isinstance(name := quad.object, Literal):
                yield name


def _rows(names: Iterable[Literal]) -> Iterator[tuple[bool, str, str, str]]:
    for name in names:
        text, lang, key = name.value, name.language or "", fold(name.value)
        yield True, key[:_KEY_LENGTH], text, lang
        for word in _WORD_START.finditer(key, 1, 4 * _KEY_LENGTH):
            yield False, key[word.start() : word.start() + _KEY_LENGTH], text, lang
