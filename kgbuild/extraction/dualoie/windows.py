"""Cut a sentence that is longer than the model's window at its clause boundaries."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from tokenizers import Encoding, Tokenizer

# From the strongest boundary to the weakest.
_BOUNDARIES = [
    re.compile(pattern)
    for pattern in (
        r"[;；。!?！？]",
        r"[,，](?=\s*(?:(?:and|but|while|whereas|although|yet|so)\b|但|而|并|並|同时|同時))",
        r"[,:—](?=\s)|[，：]",
        r"[\s、]",
    )
]


class Window(NamedTuple):
    start: int
    text: str
    encoding: Encoding


def windows(tokenizer: Tokenizer, text: str, size: int) -> Iterator[Window]:
    """Stretches of about `size` sub-tokens at most, which cover the text but for white space."""
    whole = tokenizer.encode(text)
    added = whole.special_tokens_mask
    starts = [start for (start, _), special in zip(whole.offsets, added, strict=True) if not special]
    for start, end in _stretches(text, starts, size):
        if words := text[start:end].strip():
            yield Window(text.index(words, start), words, whole if words == text else tokenizer.encode(words))


def _stretches(text: str, starts: list[int], size: int) -> Iterator[tuple[int, int]]:
    begin = 0
    while (token := bisect_left(starts, begin)) + size < len(starts):
        earliest, latest = starts[token + size // 3], starts[token + size]
        cuts = ([found.end() for found in b.finditer(text, earliest, latest)] for b in _BOUNDARIES)
        end = max(next((found[-1] for found in cuts if found), latest), begin + 1)
        yield begin, end
        begin = end
    yield begin, len(text)
