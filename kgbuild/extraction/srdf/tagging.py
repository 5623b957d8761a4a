"""Step 1a: morphemes and their Sejong tags."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

Morpheme = tuple[str, str, int, int]
"""Form, tag, start and end."""


@cache
def _kiwi() -> Any:
    from kiwipiepy import Kiwi

    # The multi-word dictionary makes one morpheme of several words, and chunking needs the words.
    return Kiwi(load_multi_dict=False, load_typo_dict=False)


def tag_with_kiwi(texts: Sequence[str]) -> Iterator[list[Morpheme]]:
    for tokens in _kiwi().tokenize([text.replace("\n", " ") for text in texts]):
        # Tags of irregular verbs have a suffix: VV-I.
        yield [(token.form, token.tag.partition("-")[0], token.start, token.end) for token in tokens]
