"""How much kgbuild reads before it refuses a file."""

from kgbuild.core.errors import KgbuildError

MIB = 2**20
MAX_BYTES = 256 * MIB
"""Of one document, unpacked. A table's rows are documents, so a table may have any size."""
MAX_ROW = 32 * MIB
# Prose packs to a third, and the most repetitive markup to a fiftieth. A bomb packs to a thousandth.
MAX_RATIO = 200
FREE_BYTES = 32 * MIB
"""Up to here, any ratio is allowed."""


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise KgbuildError(f"{name} is over {MAX_BYTES // MIB} MiB. Split it into smaller files.")


def check_ratio(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_BYTES, MAX_RATIO * packed):
        raise KgbuildError(
            f"{name} unpacks to over {MAX_RATIO} times its size. If you trust it, save it uncompressed."
        )
