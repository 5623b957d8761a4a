"""Join wrapped lines: with a space, with none, or by dropping a hyphen."""

import re
from collections.abc import Sequence

from kgbuild.documents.pages.korean import spaces
from kgbuild.documents.pages.lines import Line
from kgbuild.documents.wraps import is_word, joint, unwrapped

_CUT_WORD = re.compile(r"\b([A-Za-zÀ-ɏ]+)-\n([A-Za-zÀ-ɏ]+)")
_KOREAN = re.compile(r"[\w)’”%]\n[가-힣]")
_UNSPACED = re.compile(r"[^\s-][—–/-]\n|[가-힣]\n\(|\xad\n")
_CONTEXT = 24


def ends(wraps: Sequence[tuple[Line, Line]], text: str) -> list[str]:
    """The first line of each pair, ready for the second to follow. `text` has all the document's lines."""
    places = [f"{line.text[-_CONTEXT:]}\n{following.text[:_CONTEXT]}" for line, following in wraps]
    cuts = {n: cut.groups() for n, place in enumerate(places) if (cut := _CUT_WORD.search(place))}
    korean = [n for n, place in enumerate(places) if _KOREAN.search(place)]
    joints = dict(zip(cuts, _joints(list(cuts.values()), text), strict=True))
    is_spaced = dict(zip(korean, spaces([wraps[n] for n in korean], text), strict=True))

    def end(n: int, line: str) -> str:
        if n in joints:
            return line[:-1] + joints[n]
        if n in is_spaced:
            return line + " " * is_spaced[n]
        before, _, after = places[n].partition("\n")
        return line + " " * (
            not _UNSPACED.search(places[n]) and " " in unwrapped(f"{before[-1]}\n{after[0]}")
        )

    return [end(n, line.text) for n, (line, _) in enumerate(wraps)]


def _joints(cuts: list[tuple[str, ...]], text: str) -> list[str]:
    """The document's own spelling decides, where it has the word elsewhere."""
    text = text.lower() if cuts else ""
    words, compounds = set(re.findall(r"\w+", text)), set(re.findall(r"\b(?=(\w+-\w+))", text))
    is_whole = [(before + after).lower() in words or is_word(before + after) for before, after in cuts]
    # Browsers and Word, by default, break only at hyphens that were there.
    hyphenates = len(cuts) < 4 or sum(is_whole) > len(cuts) / 3
    return [
        "-"
        if f"{before}-{after}".lower() in compounds
        else ""
        if whole and hyphenates
        else joint(before, after) or ("" if hyphenates or (before + after).lower() in words else "-")
        for (before, after), whole in zip(cuts, is_whole, strict=True)
    ]
