"""Write a file so that a failure leaves the older one whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from kgbuild.core.errors import KgbuildError


@contextmanager
def replacing(path: Path, drafts: Path | None = None) -> Iterator[BinaryIO]:
    """Yield a hidden file, in `drafts` or beside `path`, which takes its place when the block ends well."""
    target = path.resolve()
    draft = (drafts or target.parent) / f".kgbuild-{secrets.token_hex(6)}.tmp"
    with unwritable(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("xb")
        try:
            with file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def unwritable(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise KgbuildError(
            f"{path} cannot be written: {fault.strerror or fault}. Choose another place, or make room."
        ) from None
