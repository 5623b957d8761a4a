"""Tell each sentence's language: by script first, then by py3langid within its document's context."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

import py3langid
from lemminflect import getAllLemmas

from kgbuild.core.words import word_set

NO_LANGUAGE = "zxx"

_HANGUL = re.compile("[가-힣]")
_HAN = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]")
_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_LATIN_WORD = re.compile("[A-Za-zÀ-ɏ]+")
_OTHER_WORD = re.compile(r"[^\W\d_A-Za-zÀ-ɏ가-힣ぁ-ヿ\u3400-\u9fff\U00020000-\U0003ffff]+")
_ASIDE = re.compile(r"[(（《「『][^()（）《》「」『』]{0,80}[)）》」』]")
_CJK_END = re.compile(r"[。！？][”」』]?$|[다요까][.!?]?$")
# Words that are common in English and in no other language.
_ENGLISH = word_set(
    "the and with that this from which were been have would they their his she it its not are said"
)
_SMALL_WORDS = word_set("a an of to in on at by for as or but if into than s t")
# How far, in nats, another language must lead English. A short sentence says little, so it
# follows its document unless the evidence against is strong.
_LEAD_ALONE, _LEAD_AMONG_ENGLISH, _LEAD_AMONG_FOREIGN = 4.0, 6.0, 48.0
_SAMPLE = 200


def languages(sentences: Sequence[str]) -> list[str]:
    """An ISO 639 code for each sentence of one document."""
    scripts = [_script(sentence) for sentence in sentences]
    latin = _LatinText([s for s, script in zip(sentences, scripts, strict=True) if script == "latin"])
    han = max(("ja", "zh"), key=scripts.count)  # a Japanese heading may have no kana
    known = {"zh": han, "ja": "ja", "ko": "ko", NO_LANGUAGE: NO_LANGUAGE}
    return [
        known.get(script) or (latin.language(sentence) if script == "latin" else _lead(sentence)[0])
        for sentence, script in zip(sentences, scripts, strict=True)
    ]


def _script(sentence: str) -> str:
    if sentence.isascii():
        return "latin" if _LATIN_WORD.search(sentence) else NO_LANGUAGE
    bare = _ASIDE.sub("", sentence)
    sentence = bare if any(map(str.isalpha, bare)) else sentence
    hangul, han, kana = (len(script.findall(sentence)) for script in (_HANGUL, _HAN, _KANA))
    latin, other = _LATIN_WORD.findall(sentence), _OTHER_WORD.findall(sentence)
    cjk = hangul + han + kana
    # Names in Latin letters are common in CJK text. Lower-case words show whose grammar it is.
    latin_grammar = any(word.islower() for word in latin) and 2 * len(latin) >= cjk
    if cjk > 2 * len(other) and (_CJK_END.search(sentence) or not latin_grammar):
        if 4 * hangul > han + kana:
            return "ko"
        return "ja" if 2 * kana > han or 6 * len(_HIRAGANA.findall(sentence)) > han else "zh"
    if len(other) > len(latin):
        return "other"
    return "latin" if latin else NO_LANGUAGE


class _LatinText:
    def __init__(self, sentences: Sequence[str]) -> None:
        self.sample = sentences[:: len(sentences) // _SAMPLE + 1]

    @cached_property
    def main_language(self) -> str:
        if 3 * sum(map(_is_plainly_english, self.sample)) >= len(self.sample):
            return "en"
        return _foreign(" ".join(self.sample), _LEAD_ALONE * len(self.sample) ** 0.5) or "en"

    def language(self, sentence: str) -> str:
        if _is_plainly_english(sentence):
            return "en"
        if self.main_language == "en":
            return _foreign(sentence, _LEAD_AMONG_ENGLISH) or "en"
        if _is_english_beside(self.main_language, sentence):
            return "en"
        language, lead = _lead(sentence)
        return language if language == "en" or lead > _LEAD_AMONG_FOREIGN else self.main_language


def _foreign(text: str, least_lead: float) -> str | None:
    """Names can look like any language, so the lower-case words must not be English either."""
    words = _lower_case_words(text)
    mostly_names = len(_LATIN_WORD.findall(text)) > 2 * len(words)
    share = sum(map(_is_english_word, words)) / len(words) if words else 1
    if share >= (0.5 if mostly_names else 0.7):  # first, since py3langid is slow to load
        return None
    language, lead = _lead(text)
    return language if lead > least_lead else None


def _is_english_beside(language: str, sentence: str) -> bool:
    """French "Le train arrive." is made of English words too, but none has an English ending."""
    words = _lower_case_words(sentence)
    if not words or not all(map(_is_english_word, words)) or len(sentence.split()) < 3:
        return False
    if any(map(_is_inflected, words)):
        return True
    scores = dict(py3langid.rank(sentence))
    return len(words) > 1 and scores["en"] > scores[language]


def _lower_case_words(text: str) -> list[str]:
    return [word for word in _LATIN_WORD.findall(text.lower() if text.isupper() else text) if word.islower()]


@lru_cache(maxsize=2**14)
def _is_english_word(word: str) -> bool:
    return word in _ENGLISH or word in _SMALL_WORDS or bool(getAllLemmas(word))


def _is_inflected(word: str) -> bool:
    """Not the shortest forms: "was" and "is" are German and Dutch too."""
    lemmas = {lemma for found in getAllLemmas(word).values() for lemma in found}
    return len(word) > 3 and bool(lemmas - {word})


def _is_plainly_english(sentence: str) -> bool:
    """Lower-case words only: a French sentence may quote an English title."""
    words = sentence.split()
    return len(_ENGLISH.intersection(words)) >= max(2, min(len(words) / 12, 3))


def _lead(text: str) -> tuple[str, float]:
    ranking = py3langid.rank(text)
    language, score = ranking[0]
    # Nigerian Pidgin shares most of its words with English, and wins on informal text.
    return "en" if language == "pcm" else language, score - dict(ranking)["en"]
