"""Chinese wording, Simplified and Traditional."""

import re

from kgbuild.core.statements import Phrase, Sentence, Statement
from kgbuild.core.words import word_set
from kgbuild.resolution.clauses import inner_statements, is_reported_clause
from kgbuild.resolution.languages.zh.things import STRAY_SPACE

_DENIAL = re.compile(
    r"(?:并|並|从来|從來|从|從|尚|仍|还|還|暂|暫|绝|絕)?(?:没有(?=[^了])|沒有(?=[^了])|不再|不曾|未曾|未能|无法|無法|不得|不|没|沒|未)"
    r"|^拒[绝絕](?=..)"
)
_BARE_DENIALS = {
    "没": "有",
    "沒": "有",
    "无": "有",
    "無": "有",
    "并无": "有",
    "非": "是",
    "并非": "是",
    "並非": "是",
}
_DOUBT = re.compile(
    r"^(?:有?可能|即[将將]|或[将將]|[将將]|[会會](?![见見谈談晤面合])|必[须須]|[应應][该該当當]|似乎)+(?=.)"
)
_TENSE = re.compile(r"^(?:已[经經]?|曾[经經]?|正在)(?=.)")
# In 超过 and 意味着 the last character is part of the verb.
_ASPECT = re.compile(
    r"(?<=.)(?:(?<![为為除])了|(?<![超经經通路穿逃错錯度越胜勝跨透难難不])[过過]|(?<![味随隨接沿显顯])着)$"
)

_NUMERAL = r"[\d.,一二三四五六七八九十百千万萬亿億两兩多余餘半]+"
_TIME_OR_AMOUNT = re.compile(
    rf"(?:[约約近]|超[过過]|[同今去明当當次][年月日]|{_NUMERAL}(?:年代?|个?月|[日号號天时時点點分岁歲元%％]|世[纪紀]|美元)"
    r"|[今昨明当當]天|[周週][一二三四五六日]|星期.|[上下]午|晚上?|[初底末前后後间間起]|左右|目前|[现現]在|[随隨此之]后)+|[\d.,:/-]+"
)
_CONJUNCTIONS = word_set(
    "因 因为 因為 由于 由於 当 當 为了 為了 来 來 以便 即使 无论 無論 如果 虽然 雖然 尽管 儘管"
)
_SAYING = word_set("说 說 表示 称 稱 认为 認為 指出")
_LONGEST_NAME = 30


def relation(statement: Statement) -> str:
    text = STRAY_SPACE.sub("", statement.predicate.text)
    if statement.negated:
        text = _BARE_DENIALS.get(text) or _DENIAL.sub("", text, count=1)
    if statement.uncertain:
        text = _DOUBT.sub("", text)
    return _ASPECT.sub("", _TENSE.sub("", text)) or statement.predicate.text


def marker(marker: str) -> str:
    return marker.replace("於", "于")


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
