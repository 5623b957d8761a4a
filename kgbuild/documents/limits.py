"""How much kgbuild reads before it refuses a file."""

from typing import BinaryIO

from kgbuild.core.errors import KgbuildError

MIB = 2**20
MAX_BYTES = 256 * MIB
"""Of one document, unpacked. A table's rows are documents, so a table may have any size."""
# HTML and Markdown become trees, which take hundreds of bytes for each tag.
MAX_MARKUP, MAX_MARKS = 64 * MIB, 1_000_000
MAX_ROW = 32 * MIB
# Prose packs to a third, and the most repetitive markup to a fiftieth. A bomb packs to a thousandth.
MAX_RATIO = 200
FREE_BYTES = 32 * MIB
"""Up to here, any ratio is allowed."""


def check_size(name: str, size: int, most: int | None = None) -> None:
    if size > (most := most or MAX_BYTES):
        raise KgbuildError(f"{name} is over {most // MIB} MiB. Split it into smaller files.")


def read_all(file: BinaryIO, name: str, most: int | None = None) -> bytes:
    data = file.read((most or MAX_BYTES) + 1)
    check_size(name, len(data), most)
    return data


def check_marks(name: str, text: str, marks: str) -> None:
    if sum(map(text.count, marks)) > MAX_MARKS:
        raise KgbuildError(f"{name} has over {MAX_MARKS:,} tags or marks. Split it into smaller files.")


def check_ratio(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_BYTES, MAX_RATIO * packed):
        raise KgbuildError(
            f"{name} unpacks to over {MAX_RATIO} times its size. If you trust it, save it uncompressed."
        )
