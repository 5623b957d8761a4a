"""KoNLPy's Komoran."""

from collections.abc import Iterator, Sequence

from kgbuild.extraction.srdf.taggers import Morpheme
from kgbuild.extraction.srdf.taggers.jvm import tag_in_jvm

_FINAL_CONSONANTS = str.maketrans("ㄴㄹㅁㅂ", "ᆫᆯᆷᆸ")
_VOWEL_HARMONY = {"았": "었", "아": "어", "여": "어", "였": "었"}
_LONGEST_DRIFT = 3


def tag(texts: Sequence[str], threads: int | None) -> Iterator[list[Morpheme]]:
    return tag_in_jvm("komoran", texts, _morphemes)


def _morphemes(text: str, tokens: list[Morpheme]) -> Iterator[Morpheme]:
    drift = 0
    for form, tag, start, end in tokens:
        if tag[0] == "E":
            form = (_VOWEL_HARMONY.get(form[0], form[0]) + form[1:]).translate(_FINAL_CONSONANTS)
        elif tag[0] in "NS" and not text.startswith(form, start + drift):
            # Offsets can drift. Nouns and symbols are spelled as in the text, so they show how far.
            near = sorted(
                range(drift - _LONGEST_DRIFT, drift + _LONGEST_DRIFT + 1), key=lambda d: abs(d - drift)
            )
            drift = next((d for d in near if start + d >= 0 and text.startswith(form, start + d)), drift)
        yield form, tag if tag not in ("NA", "NF") else "NNP", max(start + drift, 0), end + drift
