"""Find the files below the given paths and URLs, and name them."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from urllib.parse import unquote

from kgbuild.core.errors import KgbuildError
from kgbuild.core.report import Report
from kgbuild.documents import remote
from kgbuild.documents.document import normalize
from kgbuild.documents.source import Source

SITE_MARKER = ".kgbuild-site"


@dataclass(slots=True)
class _Found:
    source: Source
    root: PurePath
    """The folder or file that was given."""
    place: PurePath
    depth: int = 1
    """How many of the place's last parts make the name."""

    @property
    def parts(self) -> tuple[str, ...]:
        return self.place.parts[1:][-self.depth :]


def find_sources(
    paths: Iterable[str | os.PathLike[str]], report: Report, exclude: Iterable[Path] = ()
) -> list[Source]:
    """Each file once, named by its path below its folder. Of several folders, each adds its own name."""
    search = _Search(report, {os.path.realpath(path) for path in exclude})
    unique: dict[tuple[object, str], _Found] = {}
    for path in paths:
        for file in search.below(path):
            unique.setdefault((file.source.store, file.source.path), file)
    files = list(unique.values())
    for file in files:
        if file.place != file.root:
            file.depth = len(file.place.parts) - len(file.root.parts) + (len(search.folders) > 1)
    return [replace(file.source, name=name) for file, name in zip(files, _names(files), strict=True)]


@dataclass(slots=True)
class _Search:
    report: Report
    seen: set[str]
    folders: set[PurePath] = field(default_factory=set)

    def below(self, path: str | os.PathLike[str]) -> Iterator[_Found]:
        if not isinstance(path, str) or not remote.is_url(path):
            return self._local(Path(path))
        if path.startswith("file://"):  # fsspec takes the rest as it is, and browsers escape it
            local = Path(path.removeprefix("file://"))
            return self._local(local if os.path.lexists(local) else Path(unquote(str(local))))
        return self._remote(path)

    def _local(self, path: Path) -> Iterator[_Found]:
        try:
            path.stat()
        except OSError as fault:
            raise KgbuildError(f"{path}: {fault.strerror}. Check the path.") from None
        root = Path(os.path.abspath(path))  # noqa: PTH100
        if root.is_dir():
            self.folders.add(root)
        for file in self._walk(root) if root in self.folders else [root]:
            try:
                size = file.stat().st_size
            except OSError:  # deleted meanwhile, which reading it will report
                size = 0
            if self._is_new(file):
                yield _Found(Source("", size, file == root, str(file)), root, file)

    def _walk(self, root: Path) -> Iterator[Path]:
        def name(path: str | Path) -> str:
            return _name(Path(path).relative_to(root).parts or [root.name])

        def unreadable(fault: OSError) -> None:
            self.report.failures.append(f"{name(fault.filename)}: {fault.strerror}. Check its permissions.")

        for parent, folders, files in os.walk(root, onerror=unreadable, followlinks=True):
            if SITE_MARKER in files or _leads_up(Path(parent), root) or not self._is_new(parent):
                folders.clear()
                continue
            folders[:] = sorted(folder for folder in folders if not _is_hidden(folder))
            for file in (Path(parent, each) for each in sorted(files) if not _is_hidden(each)):
                try:
                    if file.is_file():
                        yield file
                    else:
                        self.report.skip(
                            "file", "with no content (a broken link, pipe or device)", name(file)
                        )
                except OSError as fault:
                    unreadable(fault)

    def _is_new(self, path: str | Path) -> bool:
        is_new = (real := os.path.realpath(path)) not in self.seen
        self.seen.add(real)
        return is_new

    def _remote(self, url: str) -> Iterator[_Found]:
        store, root, files = remote.listing(url)
        sites = {place.parent for place, _, _ in files if place.name == SITE_MARKER}
        for place, path, size in files:
            if place != root:
                self.folders.add(root)
            if not any(map(_is_hidden, place.relative_to(root).parts)) and sites.isdisjoint(place.parents):
                yield _Found(Source("", size, place == root, path, store), root, place)


def _leads_up(folder: Path, root: Path) -> bool:
    """A link to a folder above itself is a loop, and would bring in all that lies beside the corpus."""
    if folder == root or not folder.is_symlink():
        return False
    return any(inner.resolve().is_relative_to(folder.resolve()) for inner in (root, folder.parent))


def _is_hidden(name: str) -> bool:
    """Besides dot files: Word's lock files, what a Mac adds to a zip, and the marks that Spark leaves."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "_SUCCESS", "_metadata", "_common_metadata")


def _names(files: list[_Found]) -> Iterator[str]:
    """Names that would be equal take as many parent folders as tell them apart, or else a number."""
    while True:
        counts = Counter(file.parts for file in files)
        places = Counter(file.place for file in files)
        if not (
            clashing := [
                file
                for file in files
                if counts[file.parts] > places[file.place] and file.depth < len(file.place.parts)
            ]
        ):
            break
        for file in clashing:
            file.depth += 1
    uses = Counter[str]()
    for file in files:
        name = _name(file.parts)
        uses[name] += 1
        stem, dot, suffix = name.rpartition(".") if "." in name else (name, "", "")
        yield name if uses[name] == 1 else f"{stem} ({uses[name]}){dot}{suffix}"


def _name(parts: Iterable[str]) -> str:
    return normalize(os.fsencode("/".join(parts)).decode(errors="backslashreplace"))
