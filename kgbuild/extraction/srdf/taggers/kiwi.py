"""Kiwi, which needs no JVM."""

import os
from collections.abc import Iterator, Sequence
from functools import cache

from kiwipiepy import Kiwi

from kgbuild.extraction.srdf.taggers import Morpheme


@cache
def loaded(process: int, threads: int | None) -> Kiwi:
    """One for each process: Kiwi's threads do not survive a fork."""
    # The multi-word dictionary makes one morpheme of several words, and chunking needs the words.
    return Kiwi(threads or -1, load_multi_dict=False, load_typo_dict=False)


def tag(texts: Sequence[str], threads: int | None) -> Iterator[list[Morpheme]]:
    for tokens in loaded(os.getpid(), threads).tokenize([text.replace("\n", " ") for text in texts]):
        # Tags of irregular verbs have a suffix: VV-I.
        yield [(token.form, token.tag.partition("-")[0], token.start, token.end) for token in tokens]
