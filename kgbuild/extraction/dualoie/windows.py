"""Cut a sentence that is longer than the model's window at its clause boundaries."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from tokenizers import Tokenizer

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


def windows(tokenizer: Tokenizer, text: str, size: int) -> Iterator[tuple[int, int, int]]:
    """Stretches of about `size` sub-tokens at most, which cover the text: start, end and sub-tokens."""
    starts = [start for start, _ in tokenizer.encode(text, add_special_tokens=False).offsets]
    begin = 0
    while (token := bisect_left(starts, begin)) + size < len(starts):
        earliest, latest = starts[token + size // 3], starts[token + size]
        cuts = ([found.end() for found in b.finditer(text, earliest, latest)] for b in _BOUNDARIES)
        end = max(next((found[-1] for found in cuts if found), latest), begin + 1)
        yield begin, end, size
        begin = end
    yield begin, len(text), len(starts) - token
