"""Each language's lists of names and nouns."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files


@cache
def word_lists(lang: str) -> dict[str, frozenset[str]]:
    text = (files("kgbuild.resolution.languages") / lang / "words.txt").read_text("utf-8")
    sections = (section.partition("]") for section in text.split("\n[")[1:])
    return {name: frozenset(w.replace("_", " ") for w in words.split()) for name, _, words in sections}


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words that matches."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"


def ending(text: str, words: frozenset[str], longest: int = 6) -> str:
    """The longest of the words that ends the text, or nothing."""
    return next((text[-size:] for size in range(longest, 0, -1) if text[-size:] in words), "")
