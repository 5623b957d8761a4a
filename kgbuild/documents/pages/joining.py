"""Join wrapped lines: with a space, with none, or by dropping a hyphen."""

import re
from functools import cache, cached_property
from typing import Any

from kgbuild.documents.pages.lines import Line
from kgbuild.documents.wraps import joint, unwrapped

_CUT_WORD = re.compile(r"(\w+)-$")
_WORD = re.compile(r"\w+")
_HANGUL = re.compile("[가-힣]")
_CONTEXT = 20


class Joiner:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines

    def ended(self, line: Line, following: Line) -> str:
        """The line's text, ready for the following line to be put after it."""
        text, after = line.text, following.text
        if text.endswith("\xad"):
            return text[:-1]
        if (cut := _CUT_WORD.search(text[-40:])) and (rest := _WORD.match(after)):
            return text[:-1] + self._joint(cut[1], rest[0])
        if _HANGUL.match(after) and not line.spaced and text[-1] not in ".,:;?!":
            return text + " " * self._korean_space(text, after)
        if re.search(r"\S[—/-]$", text[-2:]):
            return text
        return text + " " * (" " in unwrapped(f"{text[-1]}\n{after[0]}"))

    def _joint(self, before: str, after: str) -> str:
        """The document's own spelling decides, where it has the word elsewhere."""
        if f"{before}-{after}".lower() in self._words:
            return "-"
        return "" if (before + after).lower() in self._words else joint(before, after)

    @cached_property
    def _words(self) -> set[str]:
        text = "\n".join(line.text for line in self._lines).lower()
        return {*_WORD.findall(text), *re.findall(r"\b(?=(\w+-\w+))", text)}

    def _korean_space(self, text: str, after: str) -> bool:
        """Korean lines also break inside words, and many programs leave out the space that would tell."""
        if self._keeps_spaces:
            return False
        _, (is_spaced,) = _kiwi().glue([text[-_CONTEXT:], after[:_CONTEXT]], return_space_insertions=True)
        return bool(is_spaced)

    @cached_property
    def _keeps_spaces(self) -> bool:
        return any(line.spaced and _HANGUL.match(line.text[-1]) for line in self._lines)


@cache
def _kiwi() -> Any:
    from kiwipiepy import Kiwi

    return Kiwi(0, load_multi_dict=False, load_typo_dict=False)
