"""A store folder is a plain Oxigraph database, with an index of names beside its files."""

from pathlib import Path

NAME_INDEX = "kgbuild-names-1.sqlite"
"""The number is the format's version: a reader ignores any other, and the next load makes this one."""


def is_store(folder: Path) -> bool:
    return (folder / "CURRENT").is_file() and any(folder.glob("MANIFEST-*"))
