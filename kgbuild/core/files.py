"""Write a file so that a failure leaves the older one whole."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from kgbuild.core.errors import KgbuildError, WriteError


@contextmanager
def replacing(path: Path, drafts: Path | None = None) -> Iterator[BinaryIO]:
    """Yield a hidden file, in `drafts` or beside `path`, which takes its place when the block ends well."""
    if is_stream(path):
        with unwritable(path), path.open("ab") as stream:
            yield stream
        return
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


def is_stream(path: Path) -> bool:
    """A pipe, device or open descriptor, which a rename would destroy or miss."""
    if path.match("/dev/std*") or path.match("/dev/fd/*"):
        return True
    with unwritable(path):
        return path.is_fifo() or path.is_char_device()


@contextmanager
def unwritable(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise WriteError(
            f"{path} cannot be written: {fault.strerror or fault}. Choose another place, or make room."
        ) from None


@contextmanager
def system_faults() -> Iterator[None]:
    """For the work that feeds a file, whose faults `unwritable` would otherwise take for the file's."""
    try:
        yield
    except OSError as fault:
        raise KgbuildError(f"The system stopped the work: {fault}. Mend that, and run again.") from fault


@contextmanager
def printing() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:  # as in `| head`, which click ends quietly
        raise
    except OSError as fault:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again at exit
        raise WriteError(f"Standard output cannot be written: {fault.strerror}. Make room.") from None
