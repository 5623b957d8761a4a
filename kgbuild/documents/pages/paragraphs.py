"""Group lines into paragraphs, across columns, pages, notes and captions."""

import re
from collections import Counter
from itertools import pairwise

from kgbuild.documents.pages.lines import Line
from kgbuild.documents.wraps import MARKER, OPEN_END, SENTENCE_END, columns, first_word

_STOP = re.compile(r"[.!?][\"'”’)\]]*(?: |$)|[。！？]|[:：;]$")
_CAPTION = re.compile(r"(?:Fig(?:ure|\.)|Table|图|圖|表|그림|표) ?\d[\d.-]*[.:]? (?![a-z])")
_VERB = re.compile(r" (?:is|are|was|were|has|have|had|[a-z]{3,}ed)\b")
_NEARBY = 6
_MOST_INTERRUPTIONS = 60


def paragraphs(lines: list[Line], body_size: float) -> list[list[Line]]:
    layout = _Layout(lines)
    runs: list[list[int]] = []
    for n in range(len(lines)):
        if n and layout.continues(n - 1, n):
            runs[-1].append(n)
        else:
            runs.append([n])
    found: list[list[int]] = []
    last_body = None
    for run in runs:
        first = lines[run[0]]
        is_body = _alike(first.size, body_size) and not _CAPTION.match(first.text)
        between = found[last_body + 1 :][:_MOST_INTERRUPTIONS] if is_body and last_body is not None else []
        if last_body is not None and between and layout.resumes(found[last_body][-1], run[0]):
            resumed = found.pop(last_body)
            # A page's notes stay on their page, so they go before the paragraph that runs on.
            last_body += sum(lines[each[0]].page == lines[resumed[0]].page for each in between)
            resumed += run
            found.insert(last_body, resumed)
        else:
            found.append(run)
            last_body = len(found) - 1 if is_body else last_body
    return [[lines[n] for n in run] for run in found]


class _Layout:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        fullness = [self._fullness(n) for n in range(len(lines))]
        self.full, self.at_margin = [full for full, _ in fullness], [sure for _, sure in fullness]
        pitches = Counter(
            round((b.top - a.top) / a.size, 1)
            for (a, b), full in zip(pairwise(lines), self.full, strict=False)
            if full and _is_below(a, b) and _alike(a.size, b.size) and not _ends(a)
        )
        self.pitch = min(pitches, key=lambda pitch: (-pitches[pitch], pitch), default=1.5)

    def continues(self, before: int, after: int) -> bool:
        a, b = self.lines[before], self.lines[after]
        if not _alike(a.size, b.size):
            return False
        if not _is_below(a, b):
            is_beside = a.page == b.page and abs(a.top - b.top) < a.size
            return not is_beside and self.resumes(before, after)
        pitch = (b.top - a.top) / a.size
        if _is_item(a, b, self.full[before]):
            return False
        if _runs_on(a, b) and pitch < max(1.25 * self.pitch, 2.5 if self.full[before] else 1.7):
            return self.full[before] or pitch < 1.15 * self.pitch
        return pitch <= 1.15 * self.pitch + 0.1 and self._wraps(before, after)

    def resumes(self, before: int, after: int) -> bool:
        """Whether a sentence goes on in another column or page, or after a note or figure."""
        a, b = self.lines[before], self.lines[after]
        if _ends(a) or b.page > a.page + 2 or _is_item(a, b, self.full[before]) or _CAPTION.match(b.text):
            return False
        if a.page == b.page and not self.full[before]:
            return False
        return _runs_on(a, b) or self._wraps(before, after)

    def _wraps(self, before: int, after: int) -> bool:
        """The longest item of a list is full too, but no sentence ends on the line after it."""
        a, b = self.lines[before], self.lines[after]
        is_heading = all(a.bold) and not b.bold[0]
        is_prose = self.at_margin[before] or self.full[after] or bool(_STOP.search(b.text))
        return self.full[before] and is_prose and not is_heading and not self._is_indented(after)

    def _is_indented(self, n: int) -> bool:
        """As a paragraph's first line is, and not as the last line of an item that hangs."""
        line, below = self.lines[n], self.lines[min(n + 1, len(self.lines) - 1)]
        runs_on = self.full[n] and not _ends(line) and _is_below(line, below) and not MARKER.match(below.text)
        return runs_on and below.left < line.left - 0.6 * line.size

    def _fullness(self, n: int) -> tuple[bool, bool]:
        """Whether the next word would not have fitted, and whether other lines bear out that margin."""
        line = self.lines[n]
        near = [
            other
            for other in self.lines[max(n - _NEARBY, 0) : n + _NEARBY + 1]
            if abs(other.left - line.left) < 4 * line.size and _alike(other.size, line.size)
        ]
        edge = max(other.right for other in near)
        after = self.lines[n + 1].text if n + 1 < len(self.lines) else ""
        following = first_word(after)
        width = columns(line.text)
        needed = (line.right - line.left) / width * (columns(following) + 1)
        is_flush = sum(other.right > edge - 0.3 * line.size for other in near) > max(len(near) / 2, 2)
        # Text that was wrapped by a count of characters leaves ragged lines.
        slack = 1.5 * line.size if is_flush else 0.12 * (edge - line.left)
        is_margin = sum(other.right > edge - slack and not _ends(other) for other in near) > 2
        is_wrapped = is_margin or any(
            a.right > edge - 2 * slack and _runs_on(a, b) for a, b in pairwise(near)
        )
        # A short line with a verb, just before a sentence's end, is no heading.
        is_clause = _VERB.search(line.text) and _STOP.search(after)
        least = 14 if is_margin or is_clause else 25 if is_wrapped else 45
        is_full = line.right + needed >= edge - slack and width >= least
        is_sure = is_margin and line.right + needed > edge and any(_STOP.search(each.text) for each in near)
        return is_full or (not is_flush and _is_counted_out(line, following, near)), is_sure


def _is_counted_out(line: Line, word: str, near: list[Line]) -> bool:
    """Whether lines were wrapped at a count of characters, whatever their widths, and this one reaches it."""
    most = max(len(other.text) for other in near)
    reaching = sum(len(other.text) > most - 3 and not _ends(other) for other in near)
    return most >= 20 and reaching > 1 and len(line.text) + len(word) >= most


def _is_below(a: Line, b: Line) -> bool:
    return (
        a.page == b.page and 0.5 * a.size < b.top - a.top < 4 * a.size and (a.overlaps(b) or b.right < a.left)
    )


def _is_item(a: Line, b: Line, full: bool) -> bool:
    """A wrapped line may begin with a dash or "45." by chance."""
    by_chance = full and not _ends(a) and not MARKER.match(a.text) and b.left > a.left - b.size / 2
    return bool(MARKER.match(b.text)) and not (by_chance and re.match(r"–|- [a-z]|\d\d+[.)]|\(", b.text))


def _runs_on(a: Line, b: Line) -> bool:
    is_open = OPEN_END.search(a.text[-8:]) or a.text.endswith(("-", "\xad"))
    return bool(is_open) or (first_word(b.text)[:1].islower() and not _ends(a))


def _ends(line: Line) -> bool:
    return bool(SENTENCE_END.search(line.text[-4:]))


def _alike(size: float, other: float) -> bool:
    return abs(size - other) < 0.07 * other
