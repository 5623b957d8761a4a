"""Tell people, places, organisations and works apart by the words said of them, in any of the languages."""

import re
from enum import Flag, auto

from kgbuild.linking.spelling import folded


class Sort(Flag):
    UNKNOWN = 0
    PERSON = auto()
    PLACE = auto()
    ORGANISATION = auto()
    WORK = auto()


def _words(english: str, caseless: str) -> re.Pattern[str]:
    """Chinese and Korean put the head of a noun last, so those words count at a word's end."""
    return re.compile(
        rf"\b(?:{'|'.join(english.split())})s?\b|(?:{'|'.join(caseless.split())})(?:이다|다)?(?!\w)"
    )


_NOUNS = {
    Sort.PERSON: _words(
        r"person human man woman born \w+ist \w+ician actor actress athlete author writer poet singer player "
        "footballer coach president king queen emperor senator minister founder director engineer painter "
        "composer philosopher professor teacher student lawyer doctor businessman businesswoman leader",
        "人物 学家 作家 画家 政治家 企业家 演员 歌手 运动员 球员 诗人 总统 皇帝 教授 教师 医生 导演 "
        "工程师 学者 "
        "인물 정치인 기업인 학자 작가 화가 배우 가수 선수 시인 대통령 국왕 교수 교사 의사 감독",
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
    """All the sorts that these words name. "Film director" is both, which only makes a conflict rarer."""
    words = folded(words)
    return Sort(sum(sort.value for sort, nouns in _NOUNS.items() if nouns.search(words)))


def sort_of_subject(relation: str) -> Sort:
    return Sort.PERSON if _LIFE.match(folded(relation)) else Sort.UNKNOWN


def sort_of_object(relation: str) -> Sort:
    return Sort.PLACE if _WHERE.fullmatch(folded(relation)) else Sort.UNKNOWN
