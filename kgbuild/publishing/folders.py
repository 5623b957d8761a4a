"""Replace a site only once the new one is whole, and touch nothing that kgbuild did not write."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import replacing, unwritable
from kgbuild.documents.finding import SITE_MARKER
from kgbuild.stores.drafts import drafting

_VERSION = 1


@contextmanager
def replacing_site(out: Path, graph: Path) -> Iterator[Path]:
    """Yield an empty folder, whose entries replace the older site's. Its parent is for scratch files."""
    with unwritable(out):
        written = _written(out) if out.exists() else ()
    if any(graph.resolve().is_relative_to(out.resolve() / name) for name in written):
        raise KgbuildError(f"{graph} is part of the site that would be replaced. Choose another --out.")
    busy = f"{out} is being published by another run. Wait until that ends."
    with unwritable(out), drafting(out, busy) as work:
        (work / "new").mkdir(parents=True)
        yield work / "new"
        _swap(out, work)


def _written(out: Path) -> set[str]:
    """The entries that an earlier run wrote. The user's own, such as .git or CNAME, may lie beside them."""
    present = {entry.name for entry in out.iterdir()}
    if SITE_MARKER not in present:
        if any(not name.startswith(".") for name in present):
            raise KgbuildError(f"{out} has files in it, and is no kgbuild site. Give a new or empty folder.")
        return set()
    try:
        return present.intersection(json.loads((out / SITE_MARKER).read_bytes())["entries"])
    except (ValueError, LookupError, TypeError):
        raise KgbuildError(
            f"{out / SITE_MARKER} is damaged, so the site's files are not known. Give a new or empty folder."
        ) from None


def _swap(out: Path, work: Path) -> None:
    old, new = _written(out), {entry.name for entry in (work / "new").iterdir()}
    for name in sorted(new - old):
        if (out / name).exists() and name != ".nojekyll":
            raise KgbuildError(
                f"{out / name} is in the way, and kgbuild did not write it. Move it elsewhere."
            )
    (work / "old").mkdir()
    moves = [(out / name, work / "old" / name) for name in old]
    moves += [(work / "new" / name, out / name) for name in new]
    with ExitStack() as undo:
        _mark(out, old | new)  # so that the next run cleans up after a kill in between
        undo.callback(_mark, out, old)
        for source, target in moves:
            source.replace(target)
            undo.callback(target.replace, source)
        undo.pop_all()
    _mark(out, new)


def _mark(out: Path, entries: set[str]) -> None:
    with replacing(out / SITE_MARKER) as file:
        file.write(json.dumps({"version": _VERSION, "entries": sorted(entries)}).encode())
