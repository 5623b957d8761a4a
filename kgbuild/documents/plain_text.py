"""Read a plain text file, whatever its encoding."""

from typing import BinaryIO

import chardet

from kgbuild.core.errors import KgbuildError

MAX_BYTES = 256 * 2**20

# Few candidates keep short files right. The last three let Japanese and Russian be seen for what they are.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "gb18030", "big5", "cp949"),
    *("cp932", "euc-jp", "cp1251"),
)


def read_text(file: BinaryIO, name: str) -> str:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise KgbuildError(f"{name} is over {MAX_BYTES // 2**20} MiB. Split it into smaller files.")
    detected = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES, compat_names=False)
    if detected["encoding"] is None:
        raise KgbuildError(f"{name} is not text ({detected['mime_type']}). Save it as UTF-8 text.")
    try:
        return data.decode(detected["encoding"])
    except UnicodeDecodeError as fault:
        raise KgbuildError(
            f"{name} is damaged: byte {fault.start:,} is not {fault.encoding}. Save it as UTF-8 text."
        ) from None
