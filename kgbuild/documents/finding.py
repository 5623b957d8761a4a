"""Find the files below the given paths, and name them."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.report import Report
from kgbuild.documents.document import normalize


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    name: str
    named_by_user: bool


def find_sources(paths: Iterable[Path], report: Report) -> list[Source]:
    """Each file once, named by its path below its folder. Of several folders, each adds its own name."""
    given = list(dict.fromkeys(Path(os.path.abspath(path)) for path in map(_existing, paths)))  # noqa: PTH100
    several = sum(path.is_dir() for path in given) > 1
    depths: dict[Path, int] = {}
    seen: set[Path] = set()
    for root in given:
        for file in _walk(root, seen, report) if root.is_dir() else [root]:
            if (real := file.resolve()) not in seen:
                seen.add(real)
                depths[file] = len(file.relative_to(root).parts) + several if file != root else 1
    # Names that would be equal take as many parent folders as tell them apart.
    while clashing := _clashing(depths):
        depths |= {file: depths[file] + 1 for file in clashing}
    direct = set(given)
    return [Source(file, _name(file.parts[-depth:]), file in direct) for file, depth in depths.items()]


def _existing(path: Path) -> Path:
    try:
        path.stat()
    except OSError as fault:
        raise KgbuildError(f"{path}: {fault.strerror}. Check the path.") from None
    return path


def _walk(root: Path, seen: set[Path], report: Report) -> Iterator[Path]:
    def unreadable(fault: OSError) -> None:
        report.failures.append(f"{fault.filename}: {fault.strerror}. Check its permissions.")

    for parent, folders, files in os.walk(root, onerror=unreadable, followlinks=True):
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for file in (Path(parent, name) for name in sorted(files) if not name.startswith(".")):
            if file.is_file():
                yield file
            else:
                report.skip("file", "with no content (a broken link, pipe or device)", _name([file.name]))


def _clashing(depths: dict[Path, int]) -> list[Path]:
    counts = Counter(file.parts[-depth:] for file, depth in depths.items())
    return [file for file, depth in depths.items() if counts[file.parts[-depth:]] > 1]


def _name(parts: Iterable[str]) -> str:
    return normalize(os.fsencode("/".join(parts)).decode(errors="backslashreplace"))
