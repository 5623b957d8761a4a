"""Keep whole the names that hold punctuation. To the network each mark is a word, which it may leave out."""

import re
from collections.abc import Iterable
from functools import lru_cache

from kgbuild.core.statements import Piece, Span

_LEGAL_FORM = r" (?:Ltd|Limited|Inc|LLC|LLP|Pte|Pty|Co|Corp|GmbH|AG|PLC|plc)\b\.?"
_NAME = re.compile(
    r"(?<![A-Za-z0-9])[A-Z][A-Za-z]{0,20}(?:#|\+\+)(?![A-Za-z0-9])"  # F#
    rf"|(?<!\S)[A-Z]\S{{0,30}} [(<][A-Z][^()<>]{{0,30}}[)>](?:{_LEGAL_FORM})+"  # Foods (Singapore) Pte. Ltd.
)


@lru_cache(maxsize=8)  # each of a sentence's statements asks
def names_with_marks(text: str) -> list[Span]:
    return [found.span() for found in _NAME.finditer(text)]


def with_whole_names(pieces: Iterable[Piece], names: list[Span]) -> list[Piece]:
    """A piece that holds a name's start takes the rest of it. A later piece loses a stray end of one."""
    whole: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, str):
            whole.append(piece)
            continue
        start, end = piece
        for first, last in names:
            if first < start < last and whole:
                start = last
            elif start <= first < end < last:
                end = last
        if start < end:
            whole.append((start, end))
    return whole
