"""Work inside the folder being written, so that it may be a mount point or have a read-only parent."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from kgbuild.core.errors import KgbuildError


@contextmanager
def drafting(folder: Path, busy: str) -> Iterator[Path]:
    """Lock `folder`, and yield a free hidden path in it, which is removed at the end.

    `busy` is the error if another run has the lock. A new folder that stays empty is removed too.
    """
    draft, lock = folder / ".kgbuild-draft", folder / ".kgbuild-lock"
    with ExitStack() as cleanup:
        if not folder.exists():
            folder.mkdir(parents=True, exist_ok=True)
            cleanup.callback(_remove_if_empty, folder)
        try:
            cleanup.enter_context(FileLock(lock, blocking=False))
        except Timeout:
            raise KgbuildError(busy) from None
        cleanup.callback(_remove_lock, lock)
        cleanup.callback(shutil.rmtree, draft, ignore_errors=True)
        shutil.rmtree(draft, ignore_errors=True)  # what a killed run left
        yield draft


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _remove_lock(lock: Path) -> None:
    with suppress(OSError):  # Windows keeps an open file, and filelock removes it there
        lock.unlink()
