"""Find the paragraphs, headings and list items of plain text, across hard line wraps."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from kgbuild.core.statements import Span

_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_LINE = re.compile(r"\S(?:.*\S)?")
_MARKER = re.compile(r"(?:[-*+•·▪–>]|#{1,6}|\d{1,3}[.)]|\(\w{1,3}\))\s+|[•▪●■]|\d{1,3}、")
_RULE = re.compile(r"[-=_*~#]{3,}$")
_SENTENCE_END = re.compile(r"[.!?。！？:：][\"'”’」)\]]*$")
_OPEN_END = re.compile(r"(?:[,，、]|\b(?:the|an?|of|and|or|to|in|by|for|with|from|at))$")
_FIRST_WORD = re.compile(r"[가-힣]\S*|[!-~]+|..?")
# Text is wrapped at between so many columns. A CJK character takes two.
_WRAPS, _CJK_WRAPS = range(50, 131), range(36, 171)


def blocks(text: str) -> Iterator[Span]:
    """Stretches that no sentence crosses, without their list or heading markers."""
    for paragraph in _PARAGRAPH.finditer(text):
        lines = list(_LINE.finditer(text, *paragraph.span()))
        width = max(_columns(line.group()) for line in lines) if len(lines) > 1 else 0
        is_prose = any(_SENTENCE_END.search(line.group()[-4:]) for line in lines)
        start = lines[0].start()
        for line, following in pairwise(lines):
            if not _wraps(line.group(), following.group(), width if is_prose else 0):
                yield _unmarked(text, start, line.end())
                start = following.start()
        yield _unmarked(text, start, lines[-1].end())


def _wraps(line: str, following: str, width: int) -> bool:
    """Whether the line ends only because the next word did not fit."""
    if _MARKER.match(following) or _RULE.match(line) or _RULE.match(following) or line.startswith("#"):
        return False
    if _OPEN_END.search(line[-8:]):
        return True
    first_word = next(_FIRST_WORD.finditer(following)).group()
    if width and first_word.islower() and not _SENTENCE_END.search(line[-4:]):
        return True
    if line.isascii() and line.istitle() and line[-1].isalnum():
        return False
    widths = _CJK_WRAPS if _columns(line) > len(line) + 4 else _WRAPS
    # Wrapping by count of characters leaves lines of mixed scripts uneven.
    slack = 0.1 * width if line.isascii() else 0.2 * width
    return width in widths and _columns(line) + 1 + _columns(first_word) > width - slack


def _columns(line: str) -> int:
    if line.isascii():
        return len(line)
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in line)


def _unmarked(text: str, start: int, end: int) -> Span:
    marker = _MARKER.match(text, start, end)
    return marker.end() if marker else start, end
