"""Simplified and Traditional characters."""

from functools import lru_cache

from opencc import OpenCC

_TO_SIMPLIFIED = OpenCC("t2s")


@lru_cache(maxsize=2**12)
def simplified(text: str) -> str:
    converted: str = _TO_SIMPLIFIED.convert(text)
    return converted
