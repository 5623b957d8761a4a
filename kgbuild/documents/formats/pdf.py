"""PDF, with the page of each offset."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.documents.document import Document
from kgbuild.documents.metadata import described
from kgbuild.documents.opening import Opened
from kgbuild.documents.pages.glyphs import glyphs, why_unreadable
from kgbuild.documents.pages.joining import ends
from kgbuild.documents.pages.lines import Line, lines
from kgbuild.documents.pages.margins import without_margins
from kgbuild.documents.pages.paragraphs import paragraphs
from kgbuild.documents.pages.streams import check_streams

SUFFIXES = (".pdf",)

_PDFIUM = threading.Lock()
_REMEDY = "Add a text layer with OCR, such as ocrmypdf."


def read(opened: Opened) -> Iterator[Document]:
    pages, heights = [], []
    unreadable = defaultdict(list)
    is_blank = True
    with _PDFIUM, closing(_open(opened)) as pdf:
        metadata = pdf.get_metadata_dict()
        for number in range(len(pdf)):
            with closing(pdf[number]) as page:
                found, height = glyphs(page)
                if cause := why_unreadable(page, found):
                    unreadable[cause].append(number + 1)
                is_blank = is_blank and not any(page.get_objects())
            pages.append([] if cause else lines(found, number))
            heights.append(height)
    if not any(pages) and not is_blank:
        raise KgbuildError(
            f"{opened.name} is {next(iter(unreadable), 'scanned or drawn, with no text layer')}. {_REMEDY}"
        )
    for cause, numbers in unreadable.items():
        shown = ", ".join(map(str, numbers[:10])) + ", …" * (len(numbers) > 10)
        opened.report.failures.append(
            f"{opened.name}, page{'s' * (len(numbers) > 1)} {shown}: {cause}. {_REMEDY}"
        )
    yield described(_document(opened.name, pages, heights), metadata["Title"], day=metadata["CreationDate"])


def _open(opened: Opened) -> Any:
    from pypdfium2 import PdfDocument, PdfiumError, raw

    check_streams(opened.name, data := opened.data())
    try:
        return PdfDocument(data)
    except PdfiumError as fault:
        if fault.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise KgbuildError(f"{opened.name} is encrypted. Save it with no password.") from None
        raise


def _document(name: str, pages: list[list[Line]], heights: list[float]) -> Document:
    sizes = Counter[float]()
    for line in (line for page in pages for line in page):
        sizes[round(line.size, 1)] += len(line.text)
    body_size = max(sizes, key=sizes.__getitem__, default=10)
    kept = without_margins(pages, heights, body_size)
    grouped = paragraphs(kept, body_size)
    wraps = [pair for paragraph in grouped for pair in pairwise(paragraph)]
    wrapped = iter(ends(wraps, "\n".join(line.text for line in kept)))
    texts: list[list[str]] = [[] for _ in pages]
    page = 0
    for paragraph in grouped:
        for line in paragraph:
            page = max(page, line.page)
            texts[page].append(line.text + "\n\n" if line is paragraph[-1] else next(wrapped))
    whole, starts = [], [0]
    for parts in texts:
        whole.append(Document.of(name, "".join(parts).replace("\xad", "")).text)
        starts.append(starts[-1] + len(whole[-1]))
    return replace(Document.of(name, "".join(whole).rstrip()), page_starts=tuple(starts[:-1]))
