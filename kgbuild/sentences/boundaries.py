"""Find where sentences begin and end, in any mix of English, Chinese and Korean."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sentencex import get_sentence_boundaries

from kgbuild.core.statements import Span
from kgbuild.sentences.blocks import blocks

# Cuts that sentencex makes inside a sentence, as (the text before, the text after).
_FALSE_CUTS = [
    (re.compile(before + r"\Z"), re.compile(after))
    for before, after in (
        # Ms. Ortiz, Vol. 12, Pte. Ltd., 9 a.m. Monday
        (r"\b(?:M[rsx]|Mrs|Dr|Profs?|Revd|Cpt|Cdr|Amb|Atty|Assoc|Ste|Ft|Cllr|Gens|Spc)\.", r"[A-ZÀ-Þ]"),
        (r"\b(?i:figs|eqs?|vols?|ch|tab|para|approx|est|tel|apt|rm)\.", r"[\d$€£(]"),
        (r"\b(?:Pte|Pty|Pvt|Co)\.,?", r"Ltd\b"),
        (r"\d ?[ap]\.m\.", r"(?:[A-Z][a-z]{2,5}day\b(?!['’])|[A-Z]{1,2}[SDM]?T\b|UTC\b)"),
        # “工厂已经停产。”厂长说。
        (r"[”」』\"]", r"[^，。！？：“「\"]{0,20}(?:说|說|道|表示|称|稱|问|問|指出|回答)[。.]"),
        # "곧 연다."라고 말했다.
        (r"[”’」』\"']", r"(?:이?라(?:고|며|면서|는)|고|며|면서|는|하(?:고|며|면서))[\s,]"),
        # 2024. 3. 5. 열렸다.
        (r"\d{4}\.(?: ?\d\d?\.)?", r"\d\d?\."),
        (r"\d{4}\. ?\d\d?\.", r"\d\d?(?!\d)"),
        (r"\d{4}\. ?\d\d?\. ?\d\d?\.", r"[가-힣(~]"),
        # 존 F. 케네디, 约翰·F.肯尼迪
        (r"[가-힣一-鿿][ ·]?[A-Z]\.", r"[가-힣一-鿿]"),
    )
]
# sentencex leaves the next sentence's opening quotation mark on the one before.
_OPENING_QUOTE = re.compile(r"[.!?]\s+[\"'“‘]\Z")
_OTHER_SPACE = re.compile(r"[^\S ]")
# A digit or small letter keeps an English sentence going, but not a Chinese one.
_AFTER_CJK_STOP = re.compile(r"([。！？][”」』]? *)[\da-z]")
_QUOTED_OR_INCHES = re.compile(r'((?<!\d)"[^"]*"?)|"')
_FIRM_BEFORE_TITLE = re.compile(r"\b(Inc|Ltd|Corp|Co)(?=\. (?:Mr|Mrs|Ms|Dr|Prof)\b)")
_CONTEXT = 16
_WINDOW = 8000


def sentence_spans(text: str) -> Iterator[Span]:
    for offset, block_end in blocks(text):
        block = _prepared(text[offset:block_end])
        spans: list[Span] = []
        for cut, following in pairwise([0, *_ends(block)]):
            start, end = following - len(block[cut:following].lstrip()), following
            if spans and (
                quote := _OPENING_QUOTE.search(block, max(spans[-1][1] - _CONTEXT, spans[-1][0]), start)
            ):
                spans[-1], start = (spans[-1][0], quote.start() + 1), quote.end() - 1
            if spans and _is_false_cut(block, spans[-1][1], start):
                start = spans.pop()[0]
            spans.append((start, end))
        yield from ((offset + start, offset + end) for start, end in spans)


def _prepared(block: str) -> str:
    """Text of the same length, without what misleads sentencex."""
    # It cuts at a line end, and panics on a no-break space before a stop.
    block = _AFTER_CJK_STOP.sub(r"\1X", _OTHER_SPACE.sub(" ", block))
    block = _FIRM_BEFORE_TITLE.sub(lambda found: "q" * len(found[0]), block)
    return _QUOTED_OR_INCHES.sub(lambda found: found[1] or "x", block)


def _ends(block: str) -> Iterator[int]:
    """sentencex takes quadratic time on text with no spaces, so it sees one window at a time."""
    at = 0
    while True:
        window, ends = block[at : at + _WINDOW], []
        # sentencex's English rules know CJK stops too; its other rules cut at "Dr.".
        for found in get_sentence_boundaries("en", window):
            if words := found["text"].strip():
                ends.append(at + window.index(words, found["start_index"]) + len(words))
        if at + _WINDOW >= len(block):
            yield from ends
            return
        sure = [end for end in ends if end <= at + _WINDOW // 2] or ends[:-1][:1]
        yield from sure
        at = sure[-1] if sure else at + _WINDOW // 2


def _is_false_cut(block: str, end: int, start: int) -> bool:
    before_cut = block[max(end - _CONTEXT, 0) : end]
    return any(after.match(block, start) and before.search(before_cut) for before, after in _FALSE_CUTS)
