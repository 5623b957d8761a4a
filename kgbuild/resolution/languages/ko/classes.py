"""The class that a Korean noun phrase names."""

import re

from kgbuild.core.words import word_set
from kgbuild.resolution.facts import Fact
from kgbuild.resolution.languages.word_lists import word_lists

_ONE_OF = re.compile(r"들? (?:중|가운데)의? (?:하나|한 [명곳])$|의 (?:하나|일종)$")
_NOT_REALLY = re.compile(
    r"(?:^| )(?:전|전직|전임|옛|예전|가짜|자칭|차기|예비|미래의|가상의|은퇴한|이른바|또는) "
)
# A common noun and a name look alike, so the head of a phrase is found in a list.
_PERSON = re.compile(
    r"[가-힣]*(?:학자|작가|화가|작곡가|음악가|예술가|정치가|기업가|사업가|사상가|소설가|발명가|건축가"
    r"|운동가|평론가|연주자|개발자|"
    r"정치인|기업인|언론인|방송인|연구원|의원|배우|선수)|"
    r"시인|군인|가수|감독|기자|의사|간호사|변호사|교사|교수|목사|승려|장군|왕|여왕|국왕|황제|대통령|총리"
    r"|장관|코미디언|모델|"
    r"디자이너|엔지니어|피아니스트|아나운서|공격수|수비수|미드필더|골키퍼|투수"
)
_THING = re.compile(
    r"[가-힣]*(?:회사|업체)|기업|대기업|공기업|은행|제조사|항공사|출판사|방송사|브랜드|대학|대학교|학교"
    r"|고등학교|병원|박물관|미술관|도서관|기관|기구|단체|"
    r"정당|밴드|그룹|구단|클럽|국가|나라|도시|마을|섬|반도|강|호수|산|산맥|화산|공원|공항|항구|건물"
    r"|건축물|교회|사찰|궁궐|다리|"
    r"호텔|식당|공장|영화|드라마|소설|노래|음반|앨범|게임|만화|애니메이션|잡지|신문|프로그램|소프트웨어"
    r"|언어|문자|악기|음식|요리|"
    r"동물|식물|포유류|조류|어류|곤충|세균|바이러스|질병|질환|약물|금속|원소|화합물|단백질|광물|행성|항성"
    r"|위성"
)
_FIELDS = word_set(
    "축구 야구 농구 배구 골프 테니스 수영 육상 영화 뮤지컬 힙합 록 항구 공업 관광 전자 제약 자동차 "
    "해운 건설 소프트웨어 "
    "국립 사립 공립 국제 공포 액션 코미디 역사 장편 단편 추리 온라인 모바일 프로그래밍 방사성"
)
_NO_SUBJECT = re.compile(r"(?:것|이유|문제|목적|원인|결과|이름)$|^[이그저]$")
_DEPUTY = ("부", "보조", "명예")


def class_names(subject: str, fact: Fact) -> tuple[str, ...]:
    phrase = _ONE_OF.sub("", str(fact.statement.object))
    if fact.relation != "이" or _NO_SUBJECT.search(subject) or _NOT_REALLY.search(phrase):
        return ()
    *before, head = phrase.split() or [""]
    head = head.removesuffix("들")
    places = word_lists("ko")["place"]
    if _PERSON.fullmatch(head):
        # A title after a country or a team is often taken for an apposition: 스웨덴 선수.
        if subject.isupper() or subject.rpartition(" ")[2] in places:
            return ()
    elif not _THING.fullmatch(head):
        return ()
    modifier = before[-1].removesuffix("의") if before else ""
    if modifier in _DEPUTY:
        return (f"{modifier} {head}",)
    return (f"{modifier} {head}", head) if modifier in _FIELDS or modifier in places else (head,)
