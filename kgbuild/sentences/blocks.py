"""Find the paragraphs, headings, list items and table cells of plain text, across hard line wraps."""

import re
from collections.abc import Iterator
from itertools import pairwise

from kgbuild.core.statements import Span
from kgbuild.documents.wraps import MARKER, OPEN_END, SENTENCE_END, columns, first_word

_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*+\S.*)*+")
_LINE = re.compile(r"\S(?:.*\S)?")
_RULE = re.compile(r"[-=_*~#]{3,}$|[-=+|: ─-╿]{5,}$")
_CELL_GAP = re.compile(r"(?<! ) *+[|│\t][ |│\t]*|(?<! ) {3,}")
_CHINESE_PROSE = re.compile(r"[，。；]|[一-鿿] ?[(（]?[A-Za-z]+$")
_CHANCE_MARKER = re.compile(r"–|(?!1\D)\d+\.|\(")
# Text is wrapped at between so many columns. A CJK character takes two.
_WRAPS, _CJK_WRAPS = range(50, 131), range(36, 171)
_NARROW_WRAPS = range(24, 50)


def blocks(text: str) -> Iterator[Span]:
    """Stretches that no sentence crosses, without their list or heading markers."""
    for paragraph in _PARAGRAPH.finditer(text):
        spans = [line.span() for line in _LINE.finditer(text, *paragraph.span())]
        if len(spans) == 1:
            yield _unmarked(text, *spans[0])
            continue
        lines = [text[start:end] for start, end in spans]
        rows = _table_rows(lines)
        prose = [line for n, line in enumerate(lines) if n not in rows]
        widths = _Widths(prose)
        start, is_list = spans[0][0], False
        for n, line in enumerate(lines):
            is_list = is_list or bool(MARKER.match(line))
            if n in rows:
                yield from _cells(text, *spans[n])
            elif n + 1 == len(lines) or n + 1 in rows or not _wraps(line, lines[n + 1], widths, is_list):
                yield _unmarked(text, start, spans[n][1])
            else:
                continue
            start = spans[min(n + 1, len(lines) - 1)][0]


class _Widths:
    """What a paragraph's lines show of the width that it was wrapped at."""

    def __init__(self, lines: list[str]) -> None:
        ends = [bool(SENTENCE_END.search(line[-4:])) for line in lines]
        self.widest = max(map(columns, lines)) if any(ends) else 0
        self.longest = max(map(len, lines), default=0)
        # Short lines are as a rule items or verses, unless several plainly stop in mid-sentence.
        run_on = sum(
            not end and first_word(after).islower() for end, after in zip(ends, lines[1:], strict=False)
        )
        self.is_narrow = self.widest in _NARROW_WRAPS and run_on >= max(1, len(lines) / 5)

    def is_full(self, line: str, word: str) -> bool:
        is_usual = self.widest in (_CJK_WRAPS if columns(line) > len(line) + 4 else _WRAPS)
        # Wrapping by count of characters leaves lines of mixed scripts uneven.
        slack = 0.1 if line.isascii() else 0.2
        fits = (
            columns(line) + columns(word) < self.widest * (1 - slack) and len(line) + len(word) < self.longest
        )
        return (is_usual or self.is_narrow) and not fits


def _wraps(line: str, following: str, widths: _Widths, is_list: bool) -> bool:
    """Whether the line ends only because the next word did not fit."""
    if _RULE.match(line) or _RULE.match(following) or line.startswith("#"):
        return False
    word, is_ended = first_word(following), SENTENCE_END.search(line[-4:])
    if MARKER.match(following):  # a wrapped line may begin with "45." by chance
        return (
            bool(_CHANCE_MARKER.match(following)) and not (is_list or is_ended) and widths.is_full(line, word)
        )
    if OPEN_END.search(line[-8:]) or (widths.widest and word.islower() and not is_ended):
        return True
    # A heading in title case, unless it is as long as any line.
    if line.isascii() and line.istitle() and line[-1].isalnum() and len(line) + len(word) < widths.widest:
        return False
    # Programs that wrap at spaces take a whole run of Chinese for one word.
    return widths.is_full(line, following.split(maxsplit=1)[0] if _CHINESE_PROSE.search(line) else word)


def _table_rows(lines: list[str]) -> set[int]:
    """Neighbours with equally many tabs or bars, or with gaps that line up."""
    shapes = [
        [
            0 if gap[0].strip(" ") else gap.end()
            for gap in _CELL_GAP.finditer(line, _unmarked(line, 0, len(line))[0])
        ]
        for line in lines
    ]
    return {n + k for n, (a, b) in enumerate(pairwise(shapes)) if a and a == b for k in (0, 1)}


def _cells(text: str, start: int, end: int) -> Iterator[Span]:
    edges = [start, *(edge for gap in _CELL_GAP.finditer(text, start, end) for edge in gap.span()), end]
    return ((start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end)


def _unmarked(text: str, start: int, end: int) -> Span:
    marker = MARKER.match(text, start, end)
    return marker.end() if marker else start, end
