"""Let an extractor see whole the words that line ends cut, while offsets stay those of the text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from kgbuild.core.statements import Span, Statement
from kgbuild.documents.wraps import CUT_WORD, joint

Extract = Callable[[Sequence[str]], Sequence[tuple[Statement, ...]]]

_CUT = re.compile(CUT_WORD.pattern + r"|\xad(?:\n[^\S\n]*)?")


def with_whole_words(extract: Extract, texts: Sequence[str]) -> list[tuple[Statement, ...]]:
    """A phrase's text is "manufactures" where its piece holds "manu-", a line end and "factures"."""
    cuts = [_cuts(text) for text in texts]
    found = extract([_without(text, spans) for text, spans in zip(texts, cuts, strict=True)])
    return [
        tuple(statement.moved(_back(spans)) for statement in statements) if spans else statements
        for statements, spans in zip(found, cuts, strict=True)
    ]


def _cuts(text: str) -> list[Span]:
    if "\xad" not in text and ("\n" not in text or "-" not in text):
        return []
    kept = ((cut, joint(cut[1], cut[3]) if cut[1] else "") for cut in _CUT.finditer(text))
    return [(max(cut.start(2), cut.start()) + len(stays), cut.end()) for cut, stays in kept if stays != "- "]


def _without(text: str, spans: list[Span]) -> str:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _back(spans: list[Span]) -> Callable[[Span], Span]:
    shifts = [0, *accumulate(end - start for start, end in spans)]
    places = [start - shift for (start, _), shift in zip(spans, shifts, strict=False)]
    return lambda span: (
        span[0] + shifts[bisect_right(places, span[0])],
        span[1] + shifts[bisect_left(places, span[1])],
    )
