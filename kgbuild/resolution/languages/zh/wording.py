"""Chinese wording, Simplified and Traditional."""

import re
from functools import lru_cache

from kgbuild.core.statements import Phrase, Sentence, Statement
from kgbuild.core.words import word_set
from kgbuild.resolution.clauses import inner_statements, is_reported_clause
from kgbuild.resolution.languages.zh.script import simplified
from kgbuild.resolution.languages.zh.things import STRAY_SPACE

_DENIAL = re.compile(
    r"(?:并|从来|从|尚|仍|还|暂|绝)?"
    r"(?:没有(?=[^了])|不再|不曾|未曾|未能|没能|不能|无法|不得(?!不)|不太?可能|不会(?=.)|(?<!不得)不(?![断仅久]|得不)|没|未)"
    r"|^拒绝(?=[^不].)"
)
_BARE_DENIALS = {"没": "有", "无": "有", "并无": "有", "非": "是", "并非": "是"}
_DOUBT = re.compile(
    r"^(?:很?有?可能|即将|或将|必将|将要(?!求)|将(?![军领])|会(?![见谈晤面合长员议师同])|必须|应[该当]|似乎|也许|或许)+(?=.)"
)
_TENSE = re.compile(
    r"^(?:[早现业]?已(?:经(?![历营过]$))?|曾(?:经(?![历营过]$))?(?!用名|孙|祖)|正在|正(?![式常确好是值室名面规门]|.$)|仍[然旧]?|依然|也(?![许称叫]))+(?=.)"
)
# In 超过, 意味着, 编著 and 了解, the character is part of the verb.
_ASPECT = re.compile(
    r"(?<=[^不了])(?<!^[为除])(?<!是为)了(?![解结事之])"
    r"|(?<=[^超经通路穿逃错度渡越胜跨透难不躲掠放盖])过$|(?<=[^味随接沿显睡])着$"
)
_TRADITIONAL_ASPECT = re.compile(r"(?<=[^编所合原名显巨专论土卓撰译])著$")

_NUMERAL = r"[\d.,一二三四五六七八九十百千万萬亿億两兩多余餘半]+"
_TIME_OR_AMOUNT = re.compile(
    rf"(?:[约約近]|超[过過]|[同今去明当當次][年月日]|{_NUMERAL}(?:年代?|[个個]?(?:月|小[时時])|分[钟鐘]|[秒次]|[日号號天时時点點分岁歲元%％]|世[纪紀]|美元)"
    r"|[今昨明当當]天|[春夏秋冬][天季]?|[早中晚末初]期|期[间間]|[以之][来來前后後内內间間]|[中内內时時]|[周週][一二三四五六日]|星期.|[上下]午|晚上?|[初底末前后後间間起]|左右|目前|[现現]在|[随隨此]后)+|[\d.,:/-]+"
)
_HEDGE = re.compile(
    r"^(?:大?约|将?近|超过|逾|至少|最多|不到|不足|高达|多达|仅)+|(?<=[\d十百千万亿])[多余]|(?:左右|以[上下内]|上下)$"
    r"|^[\d.,]+[万亿%年]?[-–~～至到](?=\d)"
)
_CONJUNCTIONS = word_set("因 因为 由于 当 为了 来 以便 即使 无论 如果 虽然 尽管")
_SAYING = word_set("说 表示 称 认为 指出")
_LONGEST_NAME = 30


def relation(statement: Statement) -> str:
    return _relation(statement.predicate.text, statement.negated, statement.uncertain)


@lru_cache(maxsize=2**16)
def _relation(predicate: str, negated: bool, uncertain: bool) -> str:
    text = plain = _TRADITIONAL_ASPECT.sub("着", simplified(STRAY_SPACE.sub("", predicate)))
    if negated:
        text = _BARE_DENIALS.get(text) or _DENIAL.sub("", text, count=1)
    text = _TENSE.sub("", _ASPECT.sub("", text))
    if uncertain:
        text = _TENSE.sub("", _DOUBT.sub("", text))
    return text or plain


def marker(marker: str) -> str:
    return simplified(marker).replace("著", "着")


def without_hedges(words: str) -> str:
    return _HEDGE.sub("", simplified(words))


def is_text(phrase: Phrase, link: str, sentence: Sentence) -> bool:
    text = phrase.text
    if (
        len(text) > _LONGEST_NAME
        or "，" in text
        or link in _SAYING
        or _TIME_OR_AMOUNT.fullmatch(text.replace(" ", ""))
    ):
        return True
    if (
        (link in _CONJUNCTIONS and len(text) > 4)
        or (not link and len(text) <= 2)
        or is_reported_clause(phrase, sentence)
    ):
        return True
    # A verb before 的 only describes the noun that follows.
    inner = inner_statements(phrase, sentence)
    return any("的" not in sentence.text[end : phrase.spans[-1][1]] for _, (_, end) in inner)
