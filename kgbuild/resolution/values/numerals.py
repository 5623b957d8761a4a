"""Exact numbers from digits and words."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal

# A leading zero marks a code.
_DIGITS = re.compile(r"(?:0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*)(?:\.\d{1,12})?", re.ASCII)
_POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}", re.ASCII)


def digits(text: str) -> Decimal | None:
    return Decimal(text.replace(",", "")) if _DIGITS.fullmatch(text) else None


def may_be_thousands(text: str) -> bool:
    """ "1.234" is over a thousand in much of the world."""
    return bool(_POINT_OR_THOUSANDS.fullmatch(text))


def compound(text: str, scales: Mapping[str, int], simple: Callable[[str], Decimal | None]) -> Decimal | None:
    """A number such as "4.5 million" or 1억 2천만. `scales` run from the largest down."""
    word = next((word for word in scales if word in text), None)
    if word is None:
        return simple(text)
    before, _, after = (part.strip() for part in text.partition(word))
    times = compound(before, scales, simple) if before else Decimal(1)
    rest = compound(after, scales, simple) if after else Decimal(0)
    if not times or rest is None or rest >= scales[word] or (rest and times % 1):
        return None
    return times * scales[word] + rest
