"""Refuse a PDF that is a bomb. PDFium would unpack each stream whole, whatever its size."""

import re
import zlib
from contextlib import suppress

from kgbuild.documents import limits

_STREAM = re.compile(rb">>\s*stream\r?\n(?=[\x08-\x78])")
_IMAGE = re.compile(rb"/Subtype\s*/Image\b")
_STEP = 2**12


def check_streams(name: str, data: bytes) -> None:
    """Pictures are never unpacked, and a blank one may pack to any ratio."""
    for stream in _STREAM.finditer(data):
        if _IMAGE.search(data[max(stream.start() - 4096, 0) : stream.start()].rpartition(b" obj")[2]):
            continue
        unpacker, at, unpacked = zlib.decompressobj(), stream.end(), 0
        with suppress(zlib.error):  # packed in another way, or not at all
            while at < len(data) and not unpacker.eof:
                unpacked += len(unpacker.decompress(data[at : at + _STEP]))
                at += _STEP
                limits.check_ratio(name, at - stream.end(), unpacked)
                limits.check_size(name, unpacked)
