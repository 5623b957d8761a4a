"""A store folder is a plain Oxigraph database, with an index of names beside its files."""

import re
import shutil
from pathlib import Path

NAME_INDEX = "kgbuild-names-1.sqlite"
"""The number is the format's version: a reader ignores any other, and the next load makes this one."""
INCOMING = ".kgbuild-incoming"
"""A whole new store inside the folder. Readers use it while a load exchanges the folder's own files."""

_STORE_FILE = re.compile(
    r"\d{6,}\.(sst|log|blob|dbtmp)|(MANIFEST|OPTIONS)-\d+.*|CURRENT|IDENTITY|LOCK|LOG(\.old\.\d+)?|kgbuild-names-.*"
)
_NEVER_CHANGED = (".sst", ".sqlite")


def is_store(folder: Path) -> bool:
    return (folder / "CURRENT").is_file() and any(folder.glob("MANIFEST-*"))


def current(folder: Path) -> Path | None:
    """Where the store is, if there is one. It may move between two looks."""
    return next(filter(is_store, (folder / INCOMING, folder) * 2), None)


def store_files(folder: Path) -> list[Path]:
    """Not the user's own. CURRENT, which makes the rest a store, comes first."""
    files = (file for file in folder.iterdir() if _STORE_FILE.fullmatch(file.name))
    return sorted(files, key=lambda file: (file.name != "CURRENT", file))


def clone(store: Path, folder: Path, *, moving: bool = False) -> None:
    """By hard links where the disk has them. Oxigraph's `backup` of a read-only store loses recent writes.

    If the store is `moving`, even the files that change are linked: a copy might not survive a power cut.
    """
    folder.mkdir(exist_ok=True)
    for file in reversed(store_files(store)):
        if not ((moving or file.suffix in _NEVER_CHANGED) and _linked(file, folder / file.name)):
            shutil.copyfile(file, folder / file.name)


def _linked(file: Path, link: Path) -> bool:
    try:
        link.hardlink_to(file)
    except OSError:
        return False
    return True
