"""What PDFium finds on a page."""

import ctypes
import math
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from kgbuild.documents.pages.lines import Glyph

Box = tuple[float, float, float, float]
"""Left, bottom, right and top, from the page's bottom left corner."""

# TeX's bitmap fonts have these where ASCII has controls. PDFium gives 2 for a hyphen that ends a line.
_CONTROLS = {0x1B: "ff", 0x1C: "fi", 0x1D: "fl", 0x1E: "ffi", 0x1F: "ffl", 2: "-"}
_CONTROLS |= {0x10: "“", 0x11: "”", 0x15: "–", 0x16: "—", 0x88: "•"}


class _Style(NamedTuple):
    size: float
    bold: bool
    quarters: float
    """Its turn to the left."""
    origin: Box


def glyphs(page: Any) -> tuple[list[Glyph], float]:
    """The glyphs that run in the page's main direction, and its height. Stamps and watermarks do not."""
    found = list(_characters(page.get_textpage()))
    directions = Counter(round(style.quarters) % 4 for _, _, style in found)
    turns = max(directions, key=directions.__getitem__, default=0)
    found = [each for each in found if abs((each[2].quarters - turns + 2) % 4 - 2) < 0.1]
    if turns == 0 and _is_vertical([box for text, box, _ in found if text.strip()]):
        turns = 3
    _, top, _, bottom = _turned(page.get_bbox(), turns)
    upright = []
    for text, box, style in found:
        left, _, right, _ = _turned(box, turns)
        upright.append(
            Glyph(text, left, right, _turned(style.origin, turns)[1] - top, style.size, style.bold)
        )
    return upright, bottom - top


def _characters(text_page: Any) -> Iterator[tuple[str, Box, _Style]]:
    import pypdfium2.raw as pdfium

    raw, box, half = text_page.raw, pdfium.FS_RECTF(), ""
    style, level = _Style(1, False, 0, (0, 0, 0, 0)), None
    for n in range(text_page.count_chars()):
        code = min(pdfium.FPDFText_GetUnicode(raw, n), 0x10FFFF)
        text = _CONTROLS.get(code) or chr(code)
        if 0xD800 <= code <= 0xDBFF:
            half = text
            continue
        if 0xDC00 <= code <= 0xDFFF:
            text = (half + text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        pdfium.FPDFText_GetLooseCharBox(raw, n, box)
        if text.isspace():  # PDFium adds spaces and line ends of its own
            text = "\n" if pdfium.FPDFText_IsGenerated(raw, n) else " "
        elif level != (box.top, box.bottom):
            style, level = _style(raw, n), (box.top, box.bottom)
        yield text, (box.left, box.bottom, box.right, box.top), style


def _style(raw: Any, n: int) -> _Style:
    import pypdfium2.raw as pdfium

    matrix, font, x, y = (
        pdfium.FS_MATRIX(),
        ctypes.create_string_buffer(128),
        ctypes.c_double(),
        ctypes.c_double(),
    )
    pdfium.FPDFText_GetMatrix(raw, n, matrix)
    pdfium.FPDFText_GetFontInfo(raw, n, font, len(font), None)
    pdfium.FPDFText_GetCharOrigin(raw, n, x, y)
    size = abs(pdfium.FPDFText_GetFontSize(raw, n)) * math.hypot(matrix.c, matrix.d)
    if size < 2:  # a bitmap font has a scale of its own, so all its sizes count as one
        size = 10
    quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    return _Style(size, b"bold" in font.value.lower(), quarters, (x.value, y.value, x.value, y.value))


def _is_vertical(boxes: list[Box]) -> bool:
    """Chinese may be set in columns, with upright characters."""
    return 2 * sum(abs(a[0] - b[0]) < 1 and b[1] < a[1] for a, b in pairwise(boxes)) > max(len(boxes), 20)


def _turned(box: Box, turns: int) -> tuple[float, float, float, float]:
    """Left, top, right and bottom, with y downwards, for text that is turned by so many quarters."""
    x0, y0, x1, y1 = box
    return ((x0, -y1, x1, -y0), (y0, x0, y1, x1), (-x1, y0, -x0, y1), (-y1, -x1, -y0, -x0))[turns]


def why_unreadable(page: Any, found: list[Glyph]) -> str | None:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    inked = [glyph.text[0] for glyph in found if glyph.text.strip()]
    unknown = sum(unicodedata.category(each) in ("Cc", "Co", "Cn") or each == "\ufffd" for each in inked)
    if unknown > max(len(inked) / 3, 10):
        return "in a font that does not tell its characters"
    if len(inked) < 30:  # a scanner may stamp a number or its name on the page
        pictures = (picture.get_bounds() for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
        if sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in pictures) > 0.4 * math.prod(page.get_size()):
            return "scanned, with no text layer"
    return None
