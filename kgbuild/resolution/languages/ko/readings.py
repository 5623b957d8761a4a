"""How a Korean fact is looked up in the alignment table."""

import re
import unicodedata
from collections.abc import Iterator

from kgbuild.core.statements import Sentence
from kgbuild.resolution.alignment.readings import Filler, Reading, role
from kgbuild.resolution.facts import Fact

WHEN, WHERE = ("에", ""), ("에서", "에")
_NAME = r"^(?!여러 |많은 |한 |두 )(?!.*[의는은한된] ).{2,24}"
_TEAM = rf"{_NAME}(?:FC|구단|유나이티드)$|^FC "
ENDINGS = {
    kind: re.compile(pattern)
    for kind, pattern in {
        "award": rf"{_NAME}(?:(?<![부손보배영인예협중경화외대정현증 ])상|훈장)$|^노벨.*상$",
        "battle": rf"{_NAME}(?:전투|전쟁|대전|해전)$",
        "bridge": rf"{_NAME}(?:대교|철교)$",
        "building": rf"{_NAME}(?:대교|타워|빌딩|성당|궁|경기장|댐|청사)$",
        "club": _TEAM,
        "disease": r"^[가-힣 ]{1,10}(?:암|병|염|경색|마비|출혈|결핵)$|^(?:암|폐렴|뇌졸중|콜레라|천연두)$",
        "employer": rf"{_NAME}(?:전자|은행|그룹|건설|대학교|연구소|병원)$",
        "instrument": r"^(?:피아노|기타|바이올린|첼로|플루트|트럼펫|색소폰|드럼|가야금)$",
        "language": r"^[가-힣]{1,6}어$",
        "league": rf"{_NAME}리그$|^(?:K리그|NBA|분데스리가)$",
        "party": r"^[가-힣 ]*(?:민주|공화|노동|보수|공산|사회|자유|정의|국민|녹색)당$",
        "profession": r"^[가-힣]*(?:교사|교수|기자|의사|간호사|변호사|연구원|엔지니어|디자이너|작가|학자)$",
        "publisher": rf"{_NAME}(?:출판사|출판부|출판|북스)$",
        "religion": r"^(?:불교|기독교|천주교|개신교|이슬람교|유대교|힌두교|가톨릭)$",
        "school": rf"{_NAME}(?:대학교|대학|대학원|고등학교|중학교|초등학교)$|^(?:서울|고려|연세)대$",
        "stadium": rf"{_NAME}(?:경기장|구장|스타디움|운동장)$",
        "team": _TEAM,
        "water": r"^[가-힣 ]{1,8}(?:강|천|호|해|만)$|^(?:태평양|대서양|인도양)$",
    }.items()
}
LANDMARK = re.compile(
    r"^[가-힣]{2,6}(?:(?<![재생예계유부동화축수해분확])산|강|대교|공항|광역시|특별시|[남북]도)$"
    r"|^[한금]강$"
)
NO_NAME = re.compile(
    r"(?:[의는은된던할]|.한|에서|.[와과]) |^(?:\d|[이그저한두전] |여러 |모든 )|들$|^.$| [전부]$"
)
NO_PLACE = re.compile(
    r"(?:가정|집안|가문|가족|사이|집|병원|자택|시골|농촌|가난|시대|시기|세기|전쟁|전투|사고"
    r"|[속안밖옆위앞]|근처|부근|인근|중앙|"
    r"중심|[동서남북중][부쪽]|봄|여름|가을|겨울)$"
)

_LONGEST_OWNED = 60

plain = str


def readings(relation: str, fillers: list[Filler]) -> Iterator[Reading]:
    subject, *rest = fillers
    # In 회사는 공장이 울산에 있다, the place is that of the second subject.
    yield relation, [each._replace(slot="object") if each.slot == "가" else each for each in fillers]
    for each in rest:
        # 본사를 두다 and 본사가 있다 are looked up with their noun.
        if each.slot in ("object", "가"):
            verb = each.words if relation == "이" and each.slot == "가" else f"{each.words} {relation}"
            yield verb, [other for other in fillers if other is not each]
    if relation == "이" and rest and rest[0].slot == "object":
        for described, holder in ((subject, rest[0]), (rest[0], subject)):
            yield from (role(noun, owner, holder) for owner, noun in _owners(described.words))
    elif relation in ("있", "위치하"):
        for owner, noun in _owners(subject.words):
            yield f"{noun} {relation}", [Filler("subject", owner), *rest]


def _owners(words: str) -> Iterator[tuple[str, str]]:
    parts = words.split() if len(words) <= _LONGEST_OWNED else []
    for size in range(1, min(len(parts), 3)):
        yield " ".join(parts[:-size]).removesuffix("의"), " ".join(parts[-size:])


def is_over(fact: Fact, sentence: Sentence) -> bool:
    """The past is the consonant ㅆ on a verb or on its auxiliary, apart from the one in 있."""
    spans = fact.statement.predicate.spans
    verb = " ".join(sentence.text[spans[0][0] : spans[0][1] + 8].split()[:2]) if spans else ""
    return "ᆻ" in unicodedata.normalize("NFD", verb.replace("있", "")) or "던" in verb
