"""Find where sentences begin and end, in any mix of English, Chinese and Korean."""

import re
from collections.abc import Iterator

from sentencex import get_sentence_boundaries

from kgbuild.core.statements import Span
from kgbuild.sentences.blocks import blocks

# Cuts that sentencex makes inside a sentence, as (the text before, the text after).
_FALSE_CUTS = [
    (re.compile(before + r"\Z"), re.compile(after))
    for before, after in (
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
_CONTEXT = 16


def sentence_spans(text: str) -> Iterator[Span]:
    for offset, block_end in blocks(text):
        # Plain spaces only: sentencex cuts at a line end, and panics on a no-break space before a stop.
        block = _OTHER_SPACE.sub(" ", text[offset:block_end])
        spans: list[Span] = []
        # sentencex's English rules know CJK stops too; its other rules cut at "Dr.".
        for found in get_sentence_boundaries("en", block):
            if not (words := found["text"].strip()):
                continue
            start = block.index(words, found["start_index"])
            end = start + len(words)
            if spans and (
                quote := _OPENING_QUOTE.search(block, max(spans[-1][1] - _CONTEXT, spans[-1][0]), start)
            ):
                spans[-1], start = (spans[-1][0], quote.start() + 1), quote.end() - 1
            if spans and _is_false_cut(block, spans[-1][1], start):
                start = spans.pop()[0]
            spans.append((start, end))
        yield from ((offset + start, offset + end) for start, end in spans)


def _is_false_cut(block: str, end: int, start: int) -> bool:
    before_cut = block[max(end - _CONTEXT, 0) : end]
    return any(after.match(block, start) and before.search(before_cut) for before, after in _FALSE_CUTS)
