"""Find the files below the given paths and URLs, and name them."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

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
    seen = {path.resolve() for path in exclude}
    found: dict[tuple[object, str], _Found] = {}
    folders: set[PurePath] = set()
    for path in paths:
        for file in (
            _remote(str(path), seen, report, folders)
            if remote.is_url(path)
            else _local(Path(path), seen, report, folders)
        ):
            found.setdefault((file.source.store, file.source.path), file)
    for file in found.values():
        if file.place != file.root:
            file.depth = len(file.place.relative_to(file.root).parts) + (len(folders) > 1)
    _tell_apart(list(found.values()))
    return [replace(file.source, name=_name(file.parts)) for file in found.values()]


def _local(path: Path, seen: set[Path], report: Report, folders: set[PurePath]) -> Iterator[_Found]:
    try:
        path.stat()
    except OSError as fault:
        raise KgbuildError(f"{path}: {fault.strerror}. Check the path.") from None
    root = Path(os.path.abspath(path))  # noqa: PTH100
    if root.is_dir():
        folders.add(root)
    for file in _walk(root, seen, report) if root in folders else [root]:
        if (real := file.resolve()) not in seen:
            seen.add(real)
            yield _Found(Source("", file.stat().st_size, file == root, str(file)), root, file)


def _walk(root: Path, seen: set[Path], report: Report) -> Iterator[Path]:
    def unreadable(fault: OSError) -> None:
        name = _name(Path(fault.filename).relative_to(root).parts or [root.name])
        report.failures.append(f"{name}: {fault.strerror}. Check its permissions.")

    for parent, folders, files in os.walk(root, onerror=unreadable, followlinks=True):
        if (real := Path(parent).resolve()) in seen or SITE_MARKER in files:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        for file in (Path(parent, name) for name in sorted(files) if not _is_hidden(name)):
            if os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises in a folder that cannot be entered)
                yield file
            else:
                report.skip("file", "with no content (a broken link, pipe or device)", _name([file.name]))


def _remote(url: str, seen: set[Path], report: Report, folders: set[PurePath]) -> Iterator[_Found]:
    store, root, files = remote.listing(url)
    sites = {place.parent for place, _, _ in files if place.name == SITE_MARKER}
    for place, path, size in files:
        if place != root:
            folders.add(root)
        if not any(map(_is_hidden, place.relative_to(root).parts)) and sites.isdisjoint(place.parents):
            yield _Found(Source("", size, place == root, path, store), root, place)


def _is_hidden(name: str) -> bool:
    """Besides dot files: Word's lock files, and what a Mac adds to a zip."""
    return name.startswith((".", "~$")) or name == "__MACOSX"


def _tell_apart(files: list[_Found]) -> None:
    """Names that would be equal take as many parent folders as tell them apart."""
    while True:
        counts = Counter(file.parts for file in files)
        clashing = [f for f in files if counts[f.parts] > 1 and f.depth < len(f.place.parts)]
        if not clashing:
            return
        for file in clashing:
            file.depth += 1


def _name(parts: Iterable[str]) -> str:
    return normalize(os.fsencode("/".join(parts)).decode(errors="backslashreplace"))
