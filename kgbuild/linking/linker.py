"""Link a corpus's shared nodes, once every document has had its say."""

import pickle
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from platformdirs import user_cache_path

from kgbuild.core.errors import KgbuildError
from kgbuild.linking.agreement import agreed
from kgbuild.linking.candidates import candidates, widened
from kgbuild.linking.entries import Source
from kgbuild.linking.files import files_of, is_readable
from kgbuild.linking.index import Index
from kgbuild.linking.remote import Remote
from kgbuild.linking.tables import NoIris
from kgbuild.linking.usage import DocumentNames, Usage, lookups, names_in
from kgbuild.stores.targets import is_url

__all__ = ["DocumentNames", "Linker", "names_in"]

SHARED_INDEX_BYTES = 2**23
"""A larger file is slow to index, so its index goes to the user's cache and serves every output."""

_BATCH = 500


class Linker:
    """Call `see` for each document, then `links`. With no `cache` folder, nothing is kept."""

    def __init__(self, sources: Sequence[str], cache: Path | None) -> None:
        with ExitStack() as stack:
            folder = cache or Path(stack.enter_context(TemporaryDirectory(prefix="kgbuild-")))
            urls = [source for source in sources if is_url(source)]
            paths = [Path(source).expanduser() for source in sources if source not in urls]
            remotes = [stack.enter_context(closing(_remote(url, folder))) for url in dict.fromkeys(urls)]
            indexes = [stack.enter_context(closing(i)) for i in _indexes(paths, folder, keep=bool(cache))]
            if paths and not urls and not any(index.has_names() for index in indexes):
                raise KgbuildError(
                    f"Found no English, Chinese or Korean names in {', '.join(sources)}. "
                    "Add the dump that holds the labels, or a table of names and IRIs."
                )
            self._sources: list[Source] = [*indexes, *remotes]
            self._seen = stack.enter_context(closing(sqlite3.connect("")))  # a temporary file
            self._seen.executescript(
                "CREATE TABLE topics (terms BLOB);"
                "CREATE TABLE usages (name TEXT, document INTEGER, usage BLOB);"
                "CREATE TABLE lookups (name TEXT, other TEXT, PRIMARY KEY (name, other)) WITHOUT ROWID;"
            )
            self._stack = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def see(self, names: DocumentNames) -> None:
        document = self._seen.execute("INSERT INTO topics VALUES (?)", (pickle.dumps(names.topic),)).lastrowid
        rows = ((name, document, pickle.dumps(usage)) for name, usage in names.usages.items())
        self._seen.executemany("INSERT INTO usages VALUES (?, ?, ?)", rows)
        pairs = ((name, other) for name, usage in names.usages.items() for other in lookups(name, usage))
        self._seen.executemany("INSERT OR IGNORE INTO lookups VALUES (?, ?)", pairs)

    def links(self) -> Iterator[tuple[str, str]]:
        """Each node's name with an IRI that stands for the same thing, in sorted order."""
        self._seen.execute("CREATE INDEX IF NOT EXISTS by_name ON usages (name)")
        names = (name for (name,) in self._seen.execute("SELECT DISTINCT name FROM usages ORDER BY name"))
        while batch := list(islice(names, _BATCH)):
            others = {name: self._lookups(name) for name in batch}
            found = candidates({*batch, *chain(*others.values())}, self._sources)
            for name in batch:
                if offered := widened(found.get(name, []), (found.get(other, []) for other in others[name])):
                    yield from ((name, iri) for iri in agreed(name, self._usages(name), offered))

    def _lookups(self, name: str) -> list[str]:
        rows = self._seen.execute("SELECT other FROM lookups WHERE name = ? ORDER BY other", (name,))
        return [other for (other,) in rows]

    def _usages(self, name: str) -> Iterator[tuple[Usage, frozenset[str]]]:
        query = "SELECT usage, terms FROM usages JOIN topics ON topics.rowid = document WHERE name = ?"
        for usage, topic in self._seen.execute(query, (name,)):
            yield pickle.loads(usage), pickle.loads(topic)


def _remote(url: str, folder: Path) -> Remote:
    if is_readable(file := Path(url.partition("?")[0])) and len(file.parts) > 2:
        raise KgbuildError(
            f"{file.name} is a file, not a SPARQL endpoint. Download it, and link to the copy."
        )
    return Remote(url, folder)


def _indexes(sources: list[Path], folder: Path, keep: bool) -> Iterator[Index]:
    for path in dict.fromkeys([path for source in sources for path in files_of(source)]):
        shared = keep and path.stat().st_size > SHARED_INDEX_BYTES
        try:
            yield Index(path, user_cache_path("kgbuild") / "links" if shared else folder)
        except NoIris:
            if path in sources:
                raise
