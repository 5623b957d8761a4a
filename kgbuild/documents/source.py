"""A file to read, on this machine or in a remote store."""

import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, BinaryIO, cast

if TYPE_CHECKING:
    from fsspec import AbstractFileSystem


@dataclass(frozen=True, slots=True)
class Source:
    """It can be pickled, and opened on any machine that reaches the file."""

    name: str
    """What the graph and messages call it: never an absolute path, a host or a credential."""
    size: int
    """In bytes, as stored. 0 if the store does not say."""
    named_by_user: bool
    path: str = field(repr=False)
    store: "AbstractFileSystem | None" = field(default=None, repr=False)
    """None for a local file."""

    @property
    def suffix(self) -> str:
        """In lower case, and without a last .gz."""
        return PurePosixPath(self.name.lower().removesuffix(".gz")).suffix

    def open(self) -> BinaryIO:
        if not self.store:
            return open(self.path, "rb", buffering=0)  # noqa: PTH123
        if not self.path.startswith(("http://", "https://")):
            return cast(BinaryIO, self.store.open(self.path, "rb"))
        # Many web servers cannot send a range, and they hang up on a reader as slow as extraction.
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        with self.store.open(self.path, "rb", block_size=0) as download:
            shutil.copyfileobj(download, copy)
        copy.seek(0)
        return cast(BinaryIO, copy)
