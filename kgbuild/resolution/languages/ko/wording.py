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
    r"|(?<=.)(?:[전후뒤]|이[전후]|[초중후]반|[상하]반기|봄|여름|가을|겨울|새벽|저녁|무렵|기준)"
    r"|(?:\d[\d.,십백천만억조여]*+|[십백천만억]++ )"
    r"(?:년대?|개?월|일|시간?|분|세기?|살|원|달러|%|퍼센트)| )+|[\d.,:/-]+"
)
# Matched in NFD, where the consonant that marks a tense is a letter of its own.
_CLAUSE_END = re.compile(
    unicodedata.normalize("NFD", "(?:(?:ᆻ|ᆫ|없|이|하|ᆸ니)다|이라|(?:ᆫ|ᆯ) 것|(?:는|ᆯ|인)지|도록|면서|하기)[.!?]?$")
)
_HEDGE = re.compile(
    r"^(?:약|대략|거의|최소|최대|총|모두) ?(?=\d)|(?<=[\d십백천만억])여(?=.)"
    r"| ?(?:여|이상|이하|미만|가량|정도|안팎|내외|쯤|남짓)$"
    r"|^[\d.,]+[만억%년]? ?[-–~∼] ?(?=\d)"
)
# Honorific verbs and contracted stems. The extractor has already cut endings and auxiliaries.
_PLAIN_VERBS = {
    **{
        "계시": "있",
        "주무시": "자",
        "잡수시": "먹",
        "잡수": "먹",
        "드시": "먹",
        "말씀하": "말하",
        "말씀드리": "말하",
    },
    **{"돌아가시": "죽", "드리": "주", "여쭈": "묻", "여쭙": "묻", "뵙": "만나", "뵈": "만나"},
    **{"갖": "가지", "머물": "머무르", "서둘": "서두르", "딛": "디디", "내딛": "내디디", "잊혀지": "잊히"},
}
_AFTER_CLAUSE = ("위해", "때", "뒤", "가운데", "채", "데")
_LONGEST_NAME = 10


def relation(statement: Statement) -> str:
    return _PLAIN_VERBS.get(statement.predicate.text, statement.predicate.text)


def marker(marker: str) -> str:
    for variant, plain in _VARIANTS:
        marker = variant.sub(plain, marker)
    return marker


def without_hedges(words: str) -> str:
    return _HEDGE.sub("", words)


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
