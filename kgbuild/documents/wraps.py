"""What a line's end shows of whether its sentence goes on, and how wrapped lines are joined."""

import re
import unicodedata

from kgbuild.core.words import word_set

SENTENCE_END = re.compile(r"[.!?。！？:：][\"'”’」)\]]*$")
OPEN_END = re.compile(r"(?:[,，、]|\b(?:the|an?|of|and|or|to|in|by|for|with|from|at))$")
MARKER = re.compile(
    r"(?:[-*+•·▪–>]|#{1,6}|\d{1,3}[.)]|\(\w{1,3}\))\s+|[•▪●■◦○□※①-⑳]\s*|\d{1,3}、"
    r"|\d{1,2}(?:\.\d{1,2})+\.?(?:\t| {2})\s*"
)
"""Of a list item or a heading."""
UNSPACED = "\u2e80-\u303f\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff65\U00020000-\U0003ffff"
"""The characters of scripts that put no space between words."""
CUT_WORD = re.compile(r"\b(\w++)(-[^\S\n]*\n[^\S\n]*)(?=(\w+))")

_FIRST_WORD = re.compile(r"[가-힣]\S*|[!-~]+|..?|")
_BREAK = re.compile(rf"(?<=[{UNSPACED}·])\n|\n(?=[{UNSPACED}·])")
_PREFIXES = word_set("self non ex anti multi one two three four five six seven eight nine ten")


def first_word(line: str) -> str:
    return next(_FIRST_WORD.finditer(line)).group()


def columns(line: str) -> int:
    """A CJK character takes two."""
    if line.isascii():
        return len(line)
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in line)


def unwrapped(text: str) -> str:
    """On one line, with single spaces."""
    if "\n" in text:
        text = _BREAK.sub("", "\n".join(line.strip() for line in text.split("\n")))
        text = CUT_WORD.sub(lambda cut: cut[1] + joint(cut[1], cut[3]), text)
    return " ".join(text.split())


def joint(before: str, after: str) -> str:
    """What stays of a hyphen at a line's end: manufactures, state-owned, or short- and long-term."""
    if after in ("and", "or", "to") and not is_word(before + after):
        return "- "
    if not (before[-1].isalpha() and after[0].isalpha()) or before[-1].isupper() != after[0].isupper():
        return "-"
    is_first_part = before.lower() in _PREFIXES or (len(before) > 2 and is_word(before))
    is_first_part |= before.istitle() and len(after) > 5  # French-speaking
    return "-" if is_first_part and len(after) > 2 and is_word(after) and not is_word(before + after) else ""


def is_word(word: str) -> bool:
    from lemminflect import getAllLemmas

    return bool(getAllLemmas(word.lower()))
