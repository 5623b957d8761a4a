"""Link a corpus's shared nodes, once every document has had its say."""

import pickle
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from platformdirs import user_cache_path

from kgbuild.core.errors import KgbuildError
from kgbuild.linking.candidates import Candidate, candidates
from kgbuild.linking.choosing import choose
from kgbuild.linking.entries import Source
from kgbuild.linking.files import files_of
from kgbuild.linking.index import Index
from kgbuild.linking.tables import NoIris
from kgbuild.linking.usage import DocumentNames, names_in

__all__ = ["DocumentNames", "Linker", "names_in"]

SHARED_INDEX_BYTES = 2**23
"""A larger file is slow to index, so its index goes to the user's cache and serves every output."""

_BATCH = 500


class Linker:
    """Call `see` for each document, then `links`. With no `cache` folder, nothing is kept."""

    def __init__(self, sources: Sequence[str], cache: Path | None) -> None:
        with ExitStack() as stack:
            folder = cache or Path(stack.enter_context(TemporaryDirectory(prefix="kgbuild-")))
            paths = [Path(source).expanduser() for source in sources]
            indexes = [stack.enter_context(closing(i)) for i in _indexes(paths, folder, keep=bool(cache))]
            if paths and not any(index.has_names() for index in indexes):
                raise KgbuildError(
                    f"Found no English, Chinese or Korean names in {', '.join(sources)}. "
                    "Add the dump that holds the labels, or a table of names and IRIs."
                )
            self._sources: list[Source] = [*indexes]
            self._seen = stack.enter_context(closing(sqlite3.connect("")))  # a temporary file
            self._seen.executescript(
                "CREATE TABLE topics (terms BLOB);"
                "CREATE TABLE usages (name TEXT, document INTEGER, usage BLOB);"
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

    def links(self) -> Iterator[tuple[str, str]]:
        """Each node's name with an IRI that stands for the same thing, in sorted order."""
        self._seen.execute("CREATE INDEX IF NOT EXISTS by_name ON usages (name)")
        names = (name for (name,) in self._seen.execute("SELECT DISTINCT name FROM usages ORDER BY name"))
        while batch := list(islice(names, _BATCH)):
            found = candidates(batch, self._sources)
            for name in batch:
                if found.get(name):
                    yield from ((name, iri) for iri in sorted(self._agreed(name, found[name])))

    def _agreed(self, name: str, offered: list[Candidate]) -> Iterator[str]:
        votes: dict[str, Counter[str | None]] = defaultdict(Counter)
        query = "SELECT usage, terms FROM usages JOIN topics ON topics.rowid = document WHERE name = ?"
        for row in self._seen.execute(query, (name,)):
            usage, topic = map(pickle.loads, row)
            for base in {candidate.base for candidate in offered}:
                chosen = choose(name, usage, topic, [c for c in offered if c.base == base])
                votes[base][chosen.iri if chosen else None] += 1
        for counts in votes.values():
            undecided = counts.pop(None, 0)
            if len(counts) == 1 and counts.total() > undecided:
                yield from filter(None, counts)


def _indexes(sources: list[Path], folder: Path, keep: bool) -> Iterator[Index]:
    for path in dict.fromkeys([path for source in sources for path in files_of(source)]):
        shared = keep and path.stat().st_size > SHARED_INDEX_BYTES
        try:
            yield Index(path, user_cache_path("kgbuild") / "links" if shared else folder)
        except NoIris:
            if path in sources:
                raise
