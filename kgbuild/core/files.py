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
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a hidden file beside `path`, which takes its place when the block ends well."""
    target = path.resolve()
    draft = target.with_name(f".kgbuild-{secrets.token_hex(6)}.tmp")
    try:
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
    except OSError as fault:
        raise KgbuildError(
            f"{path} cannot be written: {fault.strerror or fault}. Choose another place, or make room."
        ) from None
