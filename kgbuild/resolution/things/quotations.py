"""Which quotation each place of a document lies in."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

_MARK = re.compile(r"""["“”「」『』‘]|(?<![A-Za-z])['’]|['’](?![A-Za-z])""")
_CLOSERS = {"“": '”"', '"': '"”', "「": "」", "『": "』", "‘": "’'", "'": "'’"}
_LONGEST = 8
"""In sentences. A mark that stays open for longer has lost its partner."""
_DEEPEST = 4


@dataclass(slots=True)
class Quotations:
    """A sentence's stretches. Each has the number of its innermost quotation, or 0."""

    starts: list[int]
    numbers: list[int]
    outermost: set[int]
    """The quotations that lie in no other."""

    def at(self, start: int, end: int) -> int:
        index = bisect_right(self.starts, start) - 1
        # The marks around a name make no quotation of it.
        if (
            index
            and start - self.starts[index] <= 1
            and self.starts[index + 1 : index + 2] in ([end], [end - 1])
        ):
            index -= 1
        return self.numbers[index]


def quotations(texts: Sequence[str]) -> list[Quotations]:
    found: list[Quotations] = []
    opened: list[tuple[str, int]] = []
    count = since = 0

    def abandon() -> None:
        """What was never closed ends with the sentence that opened it."""
        lost = {number for _, number in opened}
        for later in found[since + 1 :]:
            later.numbers = [0 if number in lost else number for number in later.numbers]
            later.outermost -= lost
        opened.clear()

    for index, text in enumerate(texts):
        # A quotation over several paragraphs opens each of them anew.
        if resumes := bool(opened) and text.startswith(opened[0][0]):
            del opened[1:]
            since = index
        elif opened and index - since > _LONGEST:
            abandon()
        here = Quotations([0], [opened[-1][1] if opened else 0], {number for _, number in opened[:1]})
        found.append(here)
        for match in _MARK.finditer(text, int(resumes)):
            mark, at = match[0], match.start()
            closed = [depth for depth, (opener, _) in enumerate(opened) if mark in _CLOSERS[opener]]
            if closed and not _must_open(text, at):
                del opened[closed[-1] :]
            elif mark in _CLOSERS and len(opened) < _DEEPEST and _can_open(text, at):
                if opened and opened[0][0] == mark and since < index:
                    abandon()
                count, since = count + 1, since if opened else index
                opened.append((mark, count))
                here.outermost.add(opened[0][1])
            else:
                continue
            here.starts.append(at)
            here.numbers.append(opened[-1][1] if opened else 0)
    abandon()
    return found


def _must_open(text: str, at: int) -> bool:
    after = text[at + 1 : at + 2]
    return text[at - 1 : at] == " " and after.isascii() and after.isalpha()


def _can_open(text: str, at: int) -> bool:
    """A straight mark may also be an apostrophe, an inch sign, or the end of a lost quotation."""
    before, after = text[at - 1 : at], text[at + 1 : at + 2]
    ends_word = before.isascii() and (before.isalnum() or before == ".")
    return text[at] not in "\"'" or (bool(after.strip()) and not ends_word and not after.isdigit())
