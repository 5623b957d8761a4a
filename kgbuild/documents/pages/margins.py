"""Drop running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from kgbuild.documents.pages.lines import Line
from kgbuild.documents.wraps import SENTENCE_END

_PAGE_NUMBER = re.compile(
    r"(?i)[-–—(\[ ]*(?:page|p\.|第|페이지)? ?(?:\d{1,4}|[ivx]{1,5}) ?[页頁쪽]?"
    r"(?: ?(?:/|of|[，,]? ?共) ?\d+ ?[页頁]?)?[-–—)\] ]*"
)
# Shares of the page's height: the body seldom reaches the first, and a header never passes the second.
_RIM, _MARGIN = 0.075, 0.2
_MOST_ROWS = 2


def without_margins(pages: list[list[Line]], heights: list[float], body_size: float) -> list[Line]:
    outer = {
        id(line): (line, _shape(line, body_size))
        for page, height in zip(pages, heights, strict=True)
        for line in _outer(page, height)
    }
    repeats = Counter(shape for shape, _ in {(shape, line.page) for line, shape in outer.values()})
    # Where most pages have a running line, a page's own (a short chapter's title) is one too.
    levels = Counter(
        level for level, _ in {(shape[1], line.page) for line, shape in outer.values() if repeats[shape] > 1}
    )
    dropped = {
        key
        for key, (line, shape) in outer.items()
        if repeats[shape] > 1
        or _PAGE_NUMBER.fullmatch(line.text)
        or (levels[shape[1]] > max(len(pages) / 2, 2) and not _is_content(line, body_size))
    }
    return [line for page in pages for line in page if id(line) not in dropped]


def _outer(page: list[Line], height: float) -> Iterator[Line]:
    """The lines at the page's rim, and the outermost ones if a gap sets them apart from the rest."""

    def depth(line: Line) -> float:
        return min(line.top, height - line.top - line.size) / height

    downward = sorted(page, key=lambda line: line.top)
    for inward in (downward, downward[::-1]):
        rows, is_outermost = 1, True
        for count, (line, following) in enumerate(pairwise(inward), 1):
            if rows > _MOST_ROWS or depth(line) > _MARGIN:
                break
            gap = abs(following.top - line.top) / min(line.size, following.size)
            rows += gap > 0.5
            if depth(line) < _RIM and gap > 1.5:
                yield from inward[:count]
            elif is_outermost and gap > 1.9:
                yield from (
                    each for each in inward[:count] if not _is_sentence(each) or each.size < following.size
                )
            is_outermost = is_outermost and gap <= 1.9


def _shape(line: Line, body_size: float) -> tuple[str, int]:
    """A running line may count pages. Headings and sentences that differ by a number are not the same."""
    return line.text if _is_content(line, body_size) else re.sub(r"\d+", "0", line.text), round(line.top / 4)


def _is_content(line: Line, body_size: float) -> bool:
    return line.size > 1.1 * body_size or _is_sentence(line)


def _is_sentence(line: Line) -> bool:
    return bool(SENTENCE_END.search(line.text[-4:]))
