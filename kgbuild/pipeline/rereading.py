"""Take a file's document from the cache, where parsing it costs about as much as extracting from it."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any, cast

from kgbuild.core.report import Report
from kgbuild.documents import limits
from kgbuild.documents.document import Document
from kgbuild.documents.formats import Reader, docx, html, hwp, markdown, pdf
from kgbuild.documents.opening import Opened
from kgbuild.pipeline.cache import Cache

_SLOW = (docx.read, html.read, hwp.read, markdown.read, pdf.read)
_LIBRARIES = "chardet kiwipiepy lemminflect lxml markdown-it-py pypdfium2 python-hwpx trafilatura"


def read_once(kept: Cache, read: Reader, opened: Opened) -> Iterator[Document]:
    if read not in _SLOW or opened.source.size > limits.MAX_BYTES:
        yield from read(opened)
        return
    file = opened.seekable()
    key = f"{_fingerprint()} {hashlib.file_digest(cast(Any, file), 'sha256').hexdigest()} {opened.name}"
    (packed,) = kept.get([key])
    if not packed:
        file.seek(0)
        (found,) = read(replace(opened, file=file, report=(report := Report())))
        parts = (found.text, found.title, found.url, found.date, found.page_starts, report.failures)
        kept.put([key], [packed := json.dumps(parts, ensure_ascii=False).encode()])
    text, title, url, date, page_starts, failures = json.loads(packed)
    opened.report.failures += failures
    yield Document(opened.name, text, text, title, url, date, tuple(page_starts))


@cache
def _fingerprint() -> str:
    """Of all that decides a document, apart from its file."""
    versions = [found.version for name in _LIBRARIES.split() for found in metadata.distributions(name=name)]
    code = [Path(__file__), *sorted(Path(limits.__file__).parent.rglob("*.py"))]
    return hashlib.sha256(b"".join([str(versions).encode(), *map(Path.read_bytes, code)])).hexdigest()
