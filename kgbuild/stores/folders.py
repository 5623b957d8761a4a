"""A store folder is a plain Oxigraph database, with an index of names beside its files."""

from pathlib import Path

NAME_INDEX = "kgbuild-names-1.sqlite"
"""The number is the format's version: a reader ignores any other, and the next load makes this one."""


def is_store(folder: Path) -> bool:
    return (folder / "CURRENT").is_file() and any(folder.glob("MANIFEST-*"))


def beside(folder: Path, role: str) -> Path:
    """Where a load keeps its "lock", its "draft" and, for an instant, the "previous" store."""
    folder = folder.resolve()
    return folder.parent / f".{folder.name}.kgbuild-{role}"


def current(folder: Path) -> Path | None:
    """Where the store is, if there is one. A load takes two renames to put a new one in its place."""
    return next(filter(is_store, (folder, beside(folder, "previous"), folder)), None)
