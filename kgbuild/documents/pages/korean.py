"""Korean lines break inside words too, and many programs leave out the space that would tell."""

import os
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from kgbuild.documents.pages.lines import Line

_CONTEXT = 24
# Particles, endings, suffixes and the copula.
_BOUND = ("J", "E", "XS", "VCP")


def spaces(wraps: Sequence[tuple[Line, Line]], text: str) -> list[bool]:
    """Whether a space goes between each two lines."""
    if 10 * sum(line.spaced for line, _ in wraps) >= len(wraps):
        return [line.spaced for line, _ in wraps]
    # The starts of the document's words, without those that a line's start may have cut.
    known = {
        word[:end] for word in set(re.findall(r"(?<= )\w+", text)) for end in range(2, min(len(word), 12) + 1)
    }
    judged = [
        _is_spaced(line.text[-_CONTEXT:], following.text[:_CONTEXT], known) for line, following in wraps
    ]
    # A program that breaks inside words does so on about every second line.
    return [True] * len(judged) if judged.count(False) < len(judged) / 6 else judged


def _is_spaced(before: str, after: str, known: set[str]) -> bool:
    last = before.rpartition(" ")[2]
    if last + after[: 2 if len(last) == 1 else 1] in known:
        return False
    kiwi = _kiwi(os.getpid())
    starting = [token for token in kiwi.tokenize(before + after) if token.start == len(before)]
    if starting and (
        starting[0].tag.startswith(_BOUND) or (last[-1].isdigit() and starting[0].tag in ("NNB", "NR"))
    ):
        return False
    return bool(kiwi.glue([before, after], return_space_insertions=True)[1][0])


@cache
def _kiwi(process: int) -> Any:
    """One for each process: Kiwi's thread does not survive a fork."""
    from kiwipiepy import Kiwi

    return Kiwi(1, load_multi_dict=False, load_typo_dict=False)
