"""Tell people, places, organisations and works apart by the words said of them, in any of the languages."""

import re
from enum import Flag, auto
from functools import reduce
from operator import or_

from kgbuild.linking.spelling import folded


class Sort(Flag):
    UNKNOWN = 0
    PERSON = auto()
    PLACE = auto()
    ORGANISATION = auto()
    WORK = auto()
    # What a person does. Each comes with PERSON.
    SPORT = auto()
    LEARNING = auto()
    ARTS = auto()
    GOVERNMENT = auto()
    BUSINESS = auto()
    TRADE = auto()
    CALLINGS = SPORT | LEARNING | ARTS | GOVERNMENT | BUSINESS | TRADE


def _words(english: str, caseless: str) -> re.Pattern[str]:
    """Chinese and Korean put the head of a noun last, so those words count at a word's end."""
    return re.compile(
        rf"\b(?:{'|'.join(english.split())})s?\b|(?:{'|'.join(caseless.split())})(?:이다|다)?(?!\w)"
    )


_NOUNS = {
    Sort.PERSON: _words("person human man woman born leader director", "人物 인물"),
    Sort.PERSON | Sort.SPORT: _words(
        "athlete player footballer cricketer boxer golfer swimmer cyclist wrestler coach",
        "运动员 球员 教练 선수",
    ),
    Sort.PERSON | Sort.LEARNING: _words(
        r"scientist physicist chemist \w+ologist mathematician economist historian philosopher professor "
        "researcher scholar inventor engineer physician doctor",
        "学家 学者 教授 工程师 医生 학자 교수 연구원 의사",
    ),
    Sort.PERSON | Sort.ARTS: _words(
        "artist actor actress author writer novelist poet journalist singer musician guitarist pianist "
        "composer painter",
        "作家 画家 演员 歌手 诗人 导演 记者 작가 화가 배우 가수 시인 기자",
    ),
    Sort.PERSON | Sort.GOVERNMENT: _words(
        "politician president king queen emperor monarch senator governor minister diplomat lawyer judge",
        "政治家 总统 主席 总理 皇帝 律师 정치인 대통령 국왕 국회의원 변호사",
    ),
    Sort.PERSON | Sort.BUSINESS: _words(
        "businessman businesswoman entrepreneur founder executive investor",
        "企业家 商人 创始人 기업인 사업가",
    ),
    Sort.PERSON | Sort.TRADE: _words(
        "plumber electrician carpenter mechanic nurse dentist teacher farmer baker cook waiter "
        "waitress cashier clerk accountant salesman shopkeeper worker driver resident",
        "护士 教师 老师 农民 工人 司机 厨师 会计 职员 村民 居民 간호사 교사 농부 회사원 직원 주부 주민",
    ),
    Sort.PLACE: _words(
        "place city town village capital country state province county district region municipality commune "
        "settlement island river lake mountain planet kingdom republic",
        "城市 首都 国家 省 县 州 镇 村 地区 直辖市 岛 河 河流 湖 山 山脉 行星 "
        "도시 수도 국가 나라 지역 마을 광역시 특별시 섬 행성 호수",
    ),
    Sort.ORGANISATION: _words(
        "organi[sz]ation company corporation firm manufacturer retailer airline agency band club team "
        "party university school",
        "公司 企业 集团 组织 机构 乐队 乐团 球队 俱乐部 政党 大学 "
        "기업 회사 단체 기관 밴드 그룹 구단 정당 대학교",
    ),
    Sort.WORK: _words(
        "film movie album song single novel book series episode opera musical poem magazine game",
        "电影 专辑 歌曲 单曲 小说 电视剧 杂志 游戏 영화 음반 앨범 노래 싱글 소설 드라마 잡지 게임",
    ),
}
_LIFE = re.compile(r"(?:be born|marry|be married|graduate)\b|出生|毕业|结婚|逝世|태어나|졸업|결혼")
_WHERE = re.compile(
    r"(?:be born|die|live|be located|be based|be headquartered) in|出生[于在]|位于|태어나\w* 에서"
)


def sorts_of(words: str) -> Sort:
    """All the sorts that these words name. "Film actor" names several, which only makes a conflict rarer."""
    words = folded(words)
    return reduce(or_, (sort for sort, nouns in _NOUNS.items() if nouns.search(words)), Sort.UNKNOWN)


def sort_of_subject(relation: str) -> Sort:
    return Sort.PERSON if _LIFE.match(folded(relation)) else Sort.UNKNOWN


def sort_of_object(relation: str) -> Sort:
    return Sort.PLACE if _WHERE.fullmatch(folded(relation)) else Sort.UNKNOWN
