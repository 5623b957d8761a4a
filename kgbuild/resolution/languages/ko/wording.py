"""Korean wording."""

import re
import unicodedata

from kgbuild.core.statements import Phrase, Sentence, Statement
from kgbuild.resolution.clauses import inner_statements, is_reported_clause

# A postposition's form depends on the sound before it, and a topic particle adds nothing.
_VARIANTS = [
    (re.compile(variant), plain)
    for variant, plain in (
        (r"^으로", "로"),
        (r"^과(?= |$|[는도의])", "와"),
        (r"^을(?= |$)", "를"),
        (r"^이$", "가"),
        (r"^은$", "는"),
        (r"^이(?=라|나$)", ""),
        (r"^(?:한테|께)$", "에게"),
        (r"^엔$", "에"),
        (r"^에선$", "에서"),
        (r"(?<=[에서로와게지터다해])[는도]$", ""),
        (r"(?<=[대위통의인관])(?:하여|해서)$", "해"),
    )
]
_TIME_OR_AMOUNT = re.compile(
    r"(?:지난|오는|이번|다음|작년|올해|내년|어제|오늘|내일|이날|현재|당시|최근|오[전후]|.요일|약|밤|아침|[해달주초말경]"
    r"|[\d.,십백천만억조여]+(?:년대?|개?월|일|시간?|분|세기?|살|원|달러|%|퍼센트)| )+|[\d.,:/-]+"
)
# Matched in NFD, where the consonant that marks a tense is a letter of its own.
_CLAUSE_END = re.compile(
    unicodedata.normalize("NFD", "(?:(?:ᆻ|ᆫ|없|이|하|ᆸ니)다|이라|(?:ᆫ|ᆯ) 것|(?:는|ᆯ|인)지|도록|면서|하기)[.!?]?$")
)
_AFTER_CLAUSE = ("위해", "때", "뒤", "가운데", "채", "데")
_LONGEST_NAME = 10


def relation(statement: Statement) -> str:
    return statement.predicate.text


def marker(marker: str) -> str:
    for variant, plain in _VARIANTS:
        marker = variant.sub(plain, marker)
    return marker


def is_text(phrase: Phrase, link: str, sentence: Sentence) -> bool:
    text = phrase.text
    # With no postposition, a qualifier is an adverb, a time or an amount.
    if (
        not link
        or link in _AFTER_CLAUSE
        or text.count(" ") >= _LONGEST_NAME
        or _TIME_OR_AMOUNT.fullmatch(text)
    ):
        return True
    if _CLAUSE_END.search(unicodedata.normalize("NFD", text)):
        return True
    ends_in_verb = any(end >= phrase.spans[-1][1] for _, (_, end) in inner_statements(phrase, sentence))
    return ends_in_verb or is_reported_clause(phrase, sentence)
