"""A page's characters to lines, in reading order."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from kgbuild.documents.wraps import OPEN_END, UNSPACED, columns

# Fonts give ligatures, and radicals that look like common characters, in place of the real ones.
_REAL = {
    code: unicodedata.normalize("NFKC", chr(code))
    for code in (*range(0xFB00, 0xFB07), *range(0x2F00, 0x2FD6))
} | str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳⻁⻑\u2010",
    "民西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟虎長-",
)
_ACCENTS = {"´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "¨": "\u0308", "˚": "\u030a", "ˇ": "\u030c"}
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([aeiouycnszrAEIOUCSZ])")
# Spaces that justifying or italics made, and the mark of a note after a stop.
_STRAY = re.compile(rf"(?<=[{UNSPACED}]) (?=[{UNSPACED}])| (?=[.,;](?: |$))|(?<=[.,。，])[⁰¹²³⁴-⁹]+")
_GUESSED_SPACE = re.compile(f"(?<=[{UNSPACED}·])\n+|\n(?=[{UNSPACED}·])")
_NOTE_MARK = set("0123456789,*∗†‡[]–-)")
_MERE_GAP = re.compile(r"[a-z\d.]\n+(?=[A-Z\d])")
_BASE = re.compile(r"\b(?:10|[kcm]?m)$")
_WIDE_COLUMN = 24


class Glyph(NamedTuple):
    """Measured from the page's top left corner, as the text is read."""

    text: str
    """A line end stands for a space that the page does not have, but that a gap suggests."""
    left: float
    right: float
    baseline: float
    size: float
    bold: bool


@dataclass(slots=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    top: float
    size: float
    bold: tuple[bool, bool]
    """At its start, and at its end."""
    spaced: bool
    """Whether the page has a space at its end."""

    def overlaps(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right


def lines(glyphs: list[Glyph], page: int) -> list[Line]:
    found = [line for row in _rows(glyphs) for cell in _cells(row) if (line := _line(cell, page))]
    return _by_column(found)


def _rows(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    """Runs of glyphs that follow each other on one level."""
    row: list[Glyph] = []
    last = None
    for glyph in glyphs:
        if glyph.text.strip():
            if last and (
                abs(glyph.baseline - last.baseline) > 0.7 * max(glyph.size, last.size)
                or glyph.left < last.left - 2 * last.size
            ):
                yield row
                row = []
            last = glyph
        row.append(glyph)
    yield row


def _cells(row: list[Glyph]) -> Iterator[list[Glyph]]:
    """Cut a row at gaps that are too wide for a space, even in justified text."""
    inked = [(n, glyph) for n, glyph in enumerate(row) if glyph.text.strip()]
    gaps = {n: (b.left - a.right) / max(a.size, b.size) for (_, a), (n, b) in pairwise(inked)}
    spaces = [gap for gap in gaps.values() if gap > 0.15]
    widest = min(max(1.3, 2 * median(spaces)), 3) if len(spaces) > 2 else 1.6
    # Where words have real spaces between them, a mere gap is the edge of a cell.
    text = "".join(glyph.text[0] for glyph in row)
    edges = (
        {found.end() for found in _MERE_GAP.finditer(text)}
        if text.count(" ") > text.count("\n") / 2
        else set()
    )
    cuts = [0, *(n for n, gap in gaps.items() if gap > (0.2 if n in edges else widest)), len(row)]
    return (row[start:end] for start, end in pairwise(cuts))


def _line(glyphs: list[Glyph], page: int) -> Line | None:
    if not (inked := [glyph for glyph in glyphs if glyph.text.strip()]):
        return None
    size, baseline = median(glyph.size for glyph in inked), median(glyph.baseline for glyph in inked)
    text = ""
    for is_raised, run in groupby(
        glyphs, lambda g: g.size < 0.87 * size and g.baseline < baseline - 0.2 * size
    ):
        part = "".join(glyph.text for glyph in run)
        # A note's mark would become part of the word before it. A power (10³, m²) is no note.
        if is_raised and set(part.strip()) <= _NOTE_MARK:
            part = f"^{part.lstrip()}" if _BASE.search(text[-4:]) else part[len(part.rstrip()) :]
        text += part
    text = _LOOSE_ACCENT.sub(
        lambda found: found[2] + _ACCENTS[found[1]], _GUESSED_SPACE.sub("", text.translate(_REAL))
    )
    text = unicodedata.normalize("NFC", _STRAY.sub("", " ".join(text.split())))
    first, last = inked[0], inked[-1]
    spaced = glyphs[-1].text == " "
    return (
        Line(text, page, first.left, last.right, baseline - size, size, (first.bold, last.bold), spaced)
        if text
        else None
    )


def _by_column(found: list[Line]) -> list[Line]:
    """Most programs draw one column after the other. Some draw each row across both."""
    gutters = [
        b.left
        for a, b in pairwise(found)
        if abs(a.top - b.top) < a.size
        and a.right < b.left
        and min(columns(a.text), columns(b.text)) >= _WIDE_COLUMN
    ]
    # A table's rows are also drawn across, but its cells do not run on.
    runs_on = sum(
        line.text[0].islower() or not line.text[0].isascii() or bool(OPEN_END.search(line.text))
        for line in found
    )
    if len(gutters) < max(2, len(found) / 6) or runs_on < len(found) / 4:
        return found
    starts = sorted(
        {round(left) - 3 for left in gutters if sum(abs(left - other) < 2 for other in gutters) > 1}
    )
    ordered: list[Line] = []
    for crosses, band in groupby(found, lambda line: any(line.left < start < line.right for start in starts)):
        ordered += sorted(band, key=lambda line: 0 if crosses else sum(line.left > start for start in starts))
    return ordered
