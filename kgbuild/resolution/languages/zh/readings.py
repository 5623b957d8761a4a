"""How a Chinese fact is looked up in the alignment table."""

import re
from collections.abc import Iterator
from functools import lru_cache

from kgbuild.core.statements import Sentence
from kgbuild.core.words import word_set
from kgbuild.resolution.alignment.readings import Filler, Reading, role
from kgbuild.resolution.facts import Fact, Value
from kgbuild.resolution.languages.zh.script import simplified

WHEN, WHERE = ("于", "在", ""), ("于", "在")
_NAME = r"^(?![一两几多某这那该第\d]|.*一[家个所座])[^的]{2,16}"
_TEAM = rf"{_NAME}(?:队|俱乐部)$"
ENDINGS = {
    kind: re.compile(pattern)
    for kind, pattern in {
        "award": r"^(?![一两几多某这那该]|(?:[医文化]学|物理学|和平|[二三特]等|优秀)奖)"
        r"[^的]{2,20}(?:奖|勋章|奖章)$",
        "battle": rf"{_NAME}(?:战役|之战|战争|会战|大战)$",
        "bridge": rf"{_NAME}桥$",
        "building": rf"{_NAME}(?:桥|塔|大厦|大楼|教堂|寺|宫|体育场|体育馆|水库|大坝)$",
        "club": rf"{_TEAM}|^[^的军国党朝]{{2,8}}$",
        "disease": r"^[^的]{1,10}(?:癌|癌症|病|炎|瘤|症|梗塞|衰竭|结核)$|^(?:癌症|中风|霍乱|疟疾|天花"
        r"|脑溢血)$",
        "employer": rf"{_NAME}(?:公司|集团|银行|大学|学院|研究所|研究院|医院)$",
        "instrument": r"^(?:钢琴|吉他|[大中小]提琴|长笛|小号|萨克斯|二胡|琵琶|古筝)$",
        "language": r"^[^的]{1,6}[语文]$",
        "league": rf"{_NAME}联赛$|^(?:NBA|CBA|英超|西甲|德甲|意甲|中超)$",
        "party": rf"{_NAME}党$",
        "profession": r"^[^的]{1,6}[家师员者手生]$",
        "publisher": rf"{_NAME}(?:出版社|书局|书店|印书馆)$",
        "religion": r"^(?:佛|道|基督|天主|伊斯兰|犹太|印度|东正|新)教$",
        "school": rf"{_NAME}(?:大学|学院|中学|高中|小学|学校)$",
        "stadium": rf"{_NAME}(?:球场|体育场|体育馆|体育中心)$",
        "team": _TEAM,
        "water": r"^[^的]{1,8}[河江湖海洋湾溪]$",
    }.items()
}
LANDMARK = re.compile(
    rf"{_NAME}(?:[省市县州镇乡村岛山河湖江寺]|大桥|公园|机场|[^车]站|车站|水库)$"
    r"|^[^的小大高火雪矿深沿][山江]$"
)
NO_NAME = re.compile(
    r"[的，、]|.[和与及].|^(?:[一两几多某这那该各每此本前第\d]|其[他中余]|部分|许多|所有|当地|全国|世界)"
    r"|[副前原们]$|^.$"
)
NO_PLACE = re.compile(
    r"(?:家庭|世家|家族|之家|门第|人家|家中|家里|年代?|时[期代]|世纪|[初末间中里内上下旁侧边端处]"
    r"|[东南西北中]部|附近|一带|"
    r"[春夏秋冬][天季]|战争|战役|贫困|乱世|农村|乡下|城市|郊区|山区|医院|[唐宋元明清汉秦晋隋][朝代])$"
)

_BEFORE_VERB = re.compile(r"(?P<marker>[由与以为受])(?P<verb>..+?|[著写绘饰])于?")
_AFTER_VERB = re.compile(r"(?P<verb>.+)(?P<marker>[于在给自到为])")
_IDLE = re.compile(r"^(?:正式|共同|联合|先后|成功|现(?=任))|(?<=^由)(?:共同|联合|负责)")
_MEASURED = re.compile(r"(.+?)(?:[为是有]|[高长]?达到?)")
_IS = word_set("是 为 达 有")
_HOLDS = word_set("是 为 担任 任 出任")
_SEATED = word_set("位于 设于 设在 在")
_OVER = re.compile(r"曾|[原时历前]任|^[原前]|过$")

plain = simplified


def readings(relation: str, fillers: list[Filler]) -> Iterator[Reading]:
    subject, *rest = fillers
    relation = _IDLE.sub("", relation)
    if not rest or rest[0].slot != "object":
        yield relation, fillers
        return
    object_, *qualifiers = rest
    for verb, slot in _verbs(relation):
        yield verb, [subject, object_._replace(slot=slot), *qualifiers]
    if relation in _IS:
        yield from _roles(subject, object_)
    if relation in _HOLDS:
        yield from _roles(object_, subject)
    if relation in _SEATED and simplified(subject.words[-2:]) == "总部":
        yield role("总部", subject.words[:-2].removesuffix("的"), object_)


@lru_cache(maxsize=2**14)
def _verbs(relation: str) -> list[tuple[str, str]]:
    """Each with the slot that the object then has: 由创办 is 创办 with a 由 phrase."""
    verbs = [(relation, "object")]
    for pattern in (_BEFORE_VERB, _AFTER_VERB):
        if found := pattern.fullmatch(relation):
            verbs.append((found["verb"], found["marker"]))
    if measured := _MEASURED.fullmatch(relation):
        verbs.append((measured[1], "object"))
    return verbs


def _roles(described: Filler, holder: Filler) -> Iterator[Reading]:
    """No space marks where the noun begins, so each place is tried."""
    words = described.words.replace(" ", "")
    for size in range(2, min(len(words) - 1, 6)):
        yield role(simplified(words[-size:]), words[:-size].removesuffix("的"), holder)


def is_over(fact: Fact, sentence: Sentence) -> bool:
    predicate = fact.statement.predicate
    start = predicate.spans[0][0] if predicate.spans else 0
    dated = any(
        isinstance(value, Value) and marker != "截至" and re.search("年|時|时", each.value.text)
        for (marker, value), each in zip(fact.qualifiers, fact.statement.qualifiers, strict=True)
    )
    before = sentence.text[max(start - 2, 0) : start]
    return dated or bool(_OVER.search(simplified(predicate.text)) or re.search("曾|[前原]$|[時时]任", before))
