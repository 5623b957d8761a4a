"""The words that phrases are made of."""

import re

from kgbuild.core.statements import Language, Span

_SPACED = re.compile(r"\w+|[^\w\s]")
_UNSPACED = re.compile(r"[A-Za-z]+|[0-9]+|\S")


def word_spans(text: str, lang: Language) -> list[Span]:
    """Words in English; characters in Chinese and Korean, where a phrase can end inside a word."""
    return [word.span() for word in (_SPACED if lang == "en" else _UNSPACED).finditer(text)]


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
