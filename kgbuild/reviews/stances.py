"""Which phrases may merge.

Encoders rate opposites as alike: 快 and 慢 at 0.88, 짜다 and 싱겁다 at 0.97. No list of opposites is whole,
so this works from the other side. Two phrases have one stance only if they have the same words, apart from
degree, inflection and the words that allies.txt lists together.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from kgbuild.core.words import word_set
from kgbuild.resolution.languages.en.lexicon import lemmas
from kgbuild.resolution.languages.zh.script import simplified

_NOT, _TOO = "not", "too"
_LINES = Path(__file__).with_name("allies.txt").read_text(encoding="utf-8").splitlines()
_ALLIES = {word: line for line in _LINES if not line.startswith("#") for word in line.lstrip("+-").split()}
_GROUPS = frozenset(_ALLIES.values())
_SPELLINGS = {
    **dict.fromkeys(word_set("不 不是 不太 不是太 不怎么 不算 不算太 不那么 并不 并不是 不够"), _NOT),
    **dict.fromkeys(word_set("太 过于 偏 过分 overly"), _TOO),
}
_DEGREE = word_set(
    "very really so quite pretty extremely super absolutely truly fairly rather somewhat slightly incredibly "
    "totally highly always also still just simply definitely a an the do "
    "很 挺 蛮 非常 特别 特 十分 相当 比较 较 超 超级 真 真的 真心 真是 确实 极 极其 "
    "最 更 有点 有点儿 有些 略 稍微 稍 还 还是 还算 也 都 依然 一如既往 的 "
    "너무 너무너무 정말 정말로 진짜 아주 매우 참 엄청 "
    "굉장히 무척 되게 꽤 상당히 완전 좀 조금 약간 가장 제일 항상"
)
_CLOSING = word_set("的 了 啊 呀 哦 啦")
_HAN = re.compile("[一-鿿]")
_CHINESE = sorted(filter(_HAN.match, {*_ALLIES, *_SPELLINGS, *_DEGREE}), key=len, reverse=True)
_SYMBOL = "[$€£¥₩%\u2600-\u27bf\U0001f300-\U0001faff]"  # stars and emoji are verdicts too
_TOKEN = re.compile("|".join([*_CHINESE, r"[一-鿿]|\d+(?:[.,]\d+)*|[^\W\d一-鿿]+(?:-[a-z]+)*[+#]*", _SYMBOL]))
_ENGLISH = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\bcan(?:not|['’]t)", "can not"),
        (r"\bwon['’]t", "will not"),
        (r"n['’]t\b", " not"),
        (r"\b(?:a (?:little )?bit|a little|kind of) (?=\w+$)| at all$", ""),
    )
]


@dataclass(frozen=True, slots=True)
class Stance:
    key: tuple[str, ...]
    """Equal for phrases that may merge."""
    listed: tuple[str, ...]
    """The part of the key that allies.txt knows."""
    core: str
    """The phrase without degree and inflection, for the encoder."""

    @property
    def judges(self) -> bool:
        return any(line.startswith(("+", "-")) for line in self.listed)


@lru_cache(maxsize=2**16)
def stance(phrase: str, lang: str) -> Stance:
    words = _words(phrase, lang)
    key: list[str] = []
    core: list[str] = []
    for word in words:
        line = _ALLIES.get(word)
        # "Too sweet" is not "sweet", but "too expensive" is "expensive".
        if line and line.startswith(("+", "-")) and key[-1:] == [_TOO]:
            del key[-1], core[-1]
        if not line or key[-1:] != [line]:
            key.append(line or _SPELLINGS.get(word, word))
        core.append(word)
    listed = tuple(each for each in key if each in _GROUPS)
    return Stance(tuple(key), listed, ("" if lang == "zh" else " ").join(core))


def _words(phrase: str, lang: str) -> list[str]:
    text = simplified(unicodedata.normalize("NFKC", phrase)).casefold()
    for pattern, plain in _ENGLISH:
        text = pattern.sub(plain, text)
    words = _TOKEN.findall(text)
    while len(words) > 1 and words[-1] in _CLOSING:
        words.pop()
    if lang == "en":
        words = [word if word in _ALLIES else _lemma(word) for word in words]
    # In "is pretty" and "does", the last word is no degree. A Korean adverb is a qualifier by itself.
    return [
        word
        for place, word in enumerate(words, 1)
        if word not in _DEGREE or (place == len(words) and lang != "ko")
    ]


def _lemma(word: str) -> str:
    return (lemmas(word, "adj") or lemmas(word, "verb") or lemmas(word, "noun") or (word,))[0]
