"""Bytes to text, whatever the encoding."""

import codecs
import io
from collections.abc import Callable, Iterator
from typing import BinaryIO

import chardet

from kgbuild.core.errors import KgbuildError
from kgbuild.documents import limits

# In a streamed line, these stand for a byte that is not of the file's encoding, and for all that was dropped.
_DAMAGED, _TOO_LONG = "\udcff", "\udcfe"
codecs.register_error("kgbuild.mark", lambda fault: (_DAMAGED, fault.end))

# Few candidates keep short files right. Without the last, Japanese would pass for Chinese.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "gb18030", "big5", "cp949", "euc-jp"),
)
_CHUNK = 2**18


def encoding_of(data: bytes, name: str) -> str:
    detected = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    if (encoding := detected["encoding"]) is None:
        raise KgbuildError(f"{name} is not text ({detected['mime_type']}). Save it as UTF-8 text.")
    # UTF-8 with a bad byte must be reported as damaged. chardet calls it cp1252, which garbles it unseen.
    as_utf8 = data[: limits.MAX_ROW].decode(errors="replace")
    is_utf8 = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) > 4 * as_utf8.count("\ufffd")
    return "utf-8" if is_utf8 and not encoding.startswith("utf") else encoding


def read_text(file: BinaryIO, name: str) -> str:
    return decoded(limits.read_all(file, name), name)


def decoded(data: bytes, name: str) -> str:
    try:
        return data.decode(encoding_of(data, name))
    except UnicodeDecodeError as fault:
        raise KgbuildError(
            f"{name} is damaged: byte {fault.start:,} is not {fault.encoding}. Save it as UTF-8 text."
        ) from None


def read_lines(file: BinaryIO, name: str, done: Callable[[], float]) -> Iterator[tuple[str, float]]:
    """Stream a file of any size. Each line comes with its end, and with the share of the file up to there."""
    unended: list[str] = []
    before, passed = 0.0, 0
    for text in _chunks(file, name):
        lines = io.StringIO(text, newline="").readlines()
        rest = "" if lines[-1].endswith("\n") else lines.pop()
        if lines:
            lines[:1] = io.StringIO("".join([*unended, lines[0]]), newline="").readlines()
            unended, passed = [], 0
            step = (done() - before) / len(lines)
            yield from ((line, before + step * count) for count, line in enumerate(lines, 1))
            before = done()
        unended.append(rest)
        if sum(map(len, unended)) > limits.MAX_ROW:
            unended[:] = [_TOO_LONG]
            passed += limits.MAX_ROW
            limits.check_size(f"{name} has a line that", passed)
    yield from ((line, 1.0) for line in io.StringIO("".join(unended), newline=""))


def fault_in(line: str) -> str | None:
    """Why a line from `read_lines` cannot be used."""
    if _TOO_LONG in line:
        return f"it is over {limits.MAX_ROW // limits.MIB} MiB"
    return "it has bytes of another encoding" if _DAMAGED in line else None


def _chunks(file: BinaryIO, name: str) -> Iterator[str]:
    decoder = None
    at_start = True
    while chunk := file.read(_CHUNK):
        # The first bytes beyond ASCII, however late, are the ones that tell the encoding.
        if not decoder and (b"\0" in chunk or not chunk.isascii()):
            chunk += file.readline(_CHUNK) + (file.read(_CHUNK) + file.readline(_CHUNK))
            decoder = codecs.getincrementaldecoder(encoding_of(chunk, name))("kgbuild.mark")
        text = decoder.decode(chunk) if decoder else chunk.decode()
        if text := text.removeprefix("\ufeff") if at_start else text:
            yield text
        at_start = False
    if decoder and (text := decoder.decode(b"", final=True)):
        yield text
