"""Drop running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from kgbuild.documents.pages.lines import Line
from kgbuild.documents.wraps import SENTENCE_END

_PAGE_NUMBER = re.compile(
    r"(?i)[-–—(\[ ]*(?:page|p\.|第|페이지)? ?(?:\d{1,4}|[ivx]{1,5}) ?[页頁쪽]?"
    r"(?: ?(?:/|of|[，,]? ?共) ?\d+ ?[页頁]?)?[-–—)\] ]*"
)
_MARGIN = 0.2
_MOST_ROWS = 3


def without_margins(pages: list[list[Line]], heights: list[float], body_size: float) -> list[Line]:
    outer = [line for page, height in zip(pages, heights, strict=True) for line in _outer(page, height)]
    repeats: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for line in outer:
        repeats[_shape(line, body_size)].add(line.page)
    running = [line for line in outer if len(repeats[_shape(line, body_size)]) > 1]
    # Where most pages have a running line, a page's own (a short chapter's title) is one too.
    levels: defaultdict[int, set[int]] = defaultdict(set)
    for line in running:
        levels[round(line.top)].add(line.page)
    dropped = {id(line) for line in running} | {
        id(line)
        for line in outer
        if _PAGE_NUMBER.fullmatch(line.text)
        or (len(levels[round(line.top)]) > max(len(pages) / 2, 2) and not _is_sentence(line))
    }
    return [line for page in pages for line in page if id(line) not in dropped]


def _outer(page: list[Line], height: float) -> Iterator[Line]:
    """The lines near the top and bottom that a gap sets apart from the rest of the page."""
    downward = sorted(page, key=lambda line: line.top)
    for inward in (downward, downward[::-1]):
        rows = 1
        for count, (line, following) in enumerate(pairwise(inward), 1):
            if rows > _MOST_ROWS or _MARGIN * height < line.top < (1 - _MARGIN) * height:
                break
            gap = abs(following.top - line.top)
            rows += gap > line.size / 2
            if gap > 1.9 * min(line.size, following.size):
                yield from inward[:count]


def _shape(line: Line, body_size: float) -> tuple[str, int]:
    """A running line may count pages. Headings and sentences that differ by a number are content."""
    is_content = line.size > 1.1 * body_size or _is_sentence(line)
    return line.text if is_content else re.sub(r"\d+", "0", line.text), round(line.top / 4)


def _is_sentence(line: Line) -> bool:
    return bool(SENTENCE_END.search(line.text[-4:]))
