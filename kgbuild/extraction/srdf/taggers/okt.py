"""KoNLPy's Okt. It has few tags and leaves verbs whole, so their endings are read from the spelling."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from kgbuild.core.words import word_set
from kgbuild.extraction.srdf.taggers import Morpheme
from kgbuild.extraction.srdf.taggers.jvm import tag_in_jvm

_TAGS = {
    **{"Noun": "NNG", "Number": "SN", "Alpha": "SL", "Suffix": "XSN", "Determiner": "MM", "Modifier": "MM"},
    **{
        "Adverb": "MAG",
        "Conjunction": "MAJ",
        "Exclamation": "IC",
        "VerbPrefix": "MAG",
        "KoreanParticle": "SE",
    },
}
_PARTICLES = {
    particle: tag
    for tag, particles in {
        "JKS": "이 가 께서",
        "JKO": "을 를",
        "JKG": "의",
        "JC": "와 과 나 이나",
        "JKQ": "라고 고 며",
        "JX": "은 는 도 만 까지 부터",
        "JKB": "에 에서 에는 에도 에게 로 으로 보다",
    }.items()
    for particle in particles.split()
}
_BOUND_NOUNS = word_set("것 수 등 데 중 때문 뿐 년 월 일 명 개 원 씨")
_AUXILIARIES = word_set("않 못하 있 주 싶 버리 하")
_COPULA = re.compile("이?(?:다|었.+|였.+|입니.|인|인데|이며|이고|이자|이라.*|이지만|이면)")
_ENDINGS = {
    "EC": re.compile("(?:[다라자][고며]|면서|지만|는데|도록|려고|거나|으?[며면]|으나|[고지게])$"),
    "EF": re.compile("(?:습니다|[다요까죠])$"),
    "ETM": re.compile("(?:[다라]는|[는던은을])$"),
    "ETN": re.compile("기$"),
}


def tag(texts: Sequence[str], threads: int | None) -> Iterator[list[Morpheme]]:
    return tag_in_jvm("okt", texts, _morphemes)


def _morphemes(text: str, tokens: list[tuple[str, str, str]]) -> Iterator[Morpheme]:
    position, previous = 0, ""
    for surface, kind, lemma in tokens:
        if (start := text.find(surface, position)) < 0:
            continue
        attached, position = start == position > 0, start + len(surface)
        after_noun = attached and previous not in ("Verb", "Adjective", "Josa")
        if after_noun and surface not in _PARTICLES and kind != "Noun" and _COPULA.fullmatch(surface):
            yield "이", "VCP", start, position
            yield from _endings(surface, start, position)
        elif kind == "Josa" or (after_noun and surface in _PARTICLES and kind != "Noun"):
            yield surface, _PARTICLES.get(surface, "JKB"), start, position
        elif kind in ("Verb", "Adjective"):
            stem = lemma.removesuffix("다") or lemma
            is_auxiliary = previous in ("Verb", "Adjective") and stem in _AUXILIARIES
            tag = "VX" if is_auxiliary else "XSV" if after_noun else "VV" if kind == "Verb" else "VA"
            yield stem, "VCN" if stem == "아니" else tag, start, position
            yield from _endings(surface, start, position)
        elif kind == "Punctuation":
            yield from ((mark, "SP", start + i, start + i + 1) for i, mark in enumerate(surface))
        elif surface in ("안", "못") and not attached and text[position : position + 1] == " ":
            yield surface, "MAG", start, position
        else:
            yield surface, "NNB" if surface in _BOUND_NOUNS else _TAGS.get(kind, "NNP"), start, position
        previous = kind


def _endings(verb: str, start: int, end: int) -> Iterator[Morpheme]:
    if "겠" in verb:
        yield "겠", "EP", start, end
    if "ᆻ" in unicodedata.normalize("NFD", verb.replace("있", "").replace("겠", "")):
        yield "었", "EP", start, end
    for tag, ending in _ENDINGS.items():
        if found := ending.search(verb):
            yield found.group(), tag, start, end
            return
    final = unicodedata.normalize("NFD", verb)[-1]
    form = {"서": "어서", "야": "어야", "도": "어도"}.get(verb[-1], "어")
    yield (final, "ETM", start, end) if final in "ᆫᆯ" else (form, "EC", start, end)
