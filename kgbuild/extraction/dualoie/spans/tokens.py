"""A sentence as the encoder's input: sub-tokens, word shapes, and where each word lies."""

from dataclasses import dataclass

import numpy as np
from tokenizers import Encoding

from kgbuild.core.statements import Language, Span
from kgbuild.core.words import word_spans
from kgbuild.extraction.dualoie.batching import Integers

SHAPE_COUNT = 6


@dataclass(frozen=True, slots=True)
class Tokens:
    words: list[Span]
    ids: Integers
    shapes: Integers
    """Per sub-token: its word's capitals and spacing, which an uncased encoder would lose."""
    edges: Integers
    """Per word: its first and last sub-token."""


def tokenize(encoding: Encoding, text: str, lang: Language) -> Tokens:
    words = word_spans(text, lang)
    own = np.flatnonzero(np.array(encoding.special_tokens_mask) == 0)
    offsets, lead = np.array(encoding.offsets, dtype=np.int64).reshape(-1, 2)[own], own[0] if len(own) else 0
    bounds = np.array(words, dtype=np.int64).reshape(-1, 2)
    # A word that the tokenizer drops, such as a zero-width space, borrows a neighbour's sub-token.
    first = np.searchsorted(offsets[:, 1], bounds[:, 0], side="right") + lead
    first = np.minimum(first, len(encoding) - 1)
    last = np.maximum(np.searchsorted(offsets[:, 0], bounds[:, 1]) + lead - 1, first)
    shapes = np.zeros(len(encoding), dtype=np.int64)
    shapes[first] = [_shape(text, *word) for word in words]
    return Tokens(words, np.array(encoding.ids, dtype=np.int64), shapes, np.stack([first, last], axis=1))


def _shape(text: str, start: int, end: int) -> int:
    word = text[start:end]
    capitals = 2 if len(word) > 1 and word.isupper() else int(word[0].isupper())
    return capitals + 3 * text[start - 1 : start].isspace()
