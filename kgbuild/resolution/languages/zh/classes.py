"""The class that a Chinese noun phrase names. Class names are in Simplified characters."""

import re

from kgbuild.core.words import word_set
from kgbuild.resolution.facts import Fact
from kgbuild.resolution.languages.zh.script import simplified

_IS = word_set("是 为 乃 乃是 身为 现为 现是 也是 都是 就是 则是 均为 仍是 仍然是 一直是")
_ONE = re.compile(
    r"^(?:.*的)?(?:两(?=[位名])|一)[种个家名位部座条所款本首支艘类项间只颗栋门份张道处枚架台辆]"
)
_NOT_REALLY = re.compile(
    r"前(?!锋|卫)|原(?!子|创|生|产|住|料)|假|伪|冒牌|准|候任|未来|所谓|虚构|潜在|退[役休]|疑似|曾|或"
)
_PASSING = re.compile(r"著名|知名|有名|杰出|优秀|伟大|资深|^(?:重要|主要|常见|大型|小型|普通|[时现]任)")
_RANKED = re.compile(r"最|第.|唯一|首[个位家座]|\d|[，、和及与]")
# With no spaces to go by, the head of a phrase is found in a list.
_PERSON = re.compile(
    r"(?:(?:物理|化|数|生物|天文|地质|经济|社会|历史|哲|文|科|语言|心理|药|医|法|动物|植物|考古|人类|地理"
    r"|神)学家|"
    r"(?:作|画|作曲|音乐|艺术|政治|军事|企业|思想|教育|书法|小说|发明|钢琴|外交|革命|慈善|探险|评论|理论"
    r"|剧作|银行)家|"
    r"(?:工程|建筑|设计|律|教|医|摄影|厨|牧)师|(?:运动|球|演|官|议|研究|宇航|飞行)员|"
    r"学者|诗人|歌手|导演|编剧|记者|医生|护士|教授|商人|艺人|主持人|制片人|模特|教练|选手|将领|将军|皇帝"
    r"|国王|总统|总理|首相|市长|主教)$"
)
_THING = re.compile(
    r"(?:公司|企业|银行|制造商|供应商|品牌|大学|中学|小学|学校|医院|博物馆|图书馆|机构|组织|政党|乐队"
    r"|乐团|球队|俱乐部|出版社|"
    r"国家|城市|城镇|村庄|岛屿|半岛|河流|湖泊|山脉|山峰|火山|公园|机场|车站|港口|建筑|教堂|寺庙|桥梁|铁路"
    r"|公路|餐厅|酒店|工厂|"
    r"电影|电视剧|纪录片|小说|歌曲|专辑|游戏|漫画|动画|杂志|报纸|节目|软件|网站|语言|乐器|"
    r"动物|植物|鱼类|鸟类|昆虫|细菌|病毒|疾病|药物|金属|元素|化合物|蛋白质|矿物|行星|恒星|卫星)$"
    r"|^[山河湖岛桥县镇村鱼鸟]$"
)
_NO_KIND = re.compile(
    r"(?:部分|特色|分支|方式|形式|成员|例子|问题|原因|结果|事情?|东西|方面|情况|错误|过程|机会|选择|人|点"
    r"|儿子|女儿|朋友|时候|地方|[的了地])$"
)
_NO_SUBJECT = re.compile(r"^[这那此第].?$|(?:的|目的|问题|特点|原因|例子|结果|之一|名字?|称)$")
_LONGEST = 10


def class_names(subject: str, fact: Fact) -> tuple[str, ...]:
    phrase = simplified(str(fact.statement.object)).replace(" ", "")
    if fact.relation not in _IS or _NO_SUBJECT.search(simplified(subject)):
        return ()
    noun, indefinite = _ONE.subn("", phrase.removesuffix("之一"))
    described, _, noun = noun.rpartition("的")
    if _NOT_REALLY.search(noun) or _NOT_REALLY.fullmatch(described) or re.search("[《》“”「」·（]", noun):
        return ()
    noun = _PASSING.sub("", noun)
    specific = (noun,) if 1 < len(noun) <= _LONGEST and not _RANKED.search(noun) else ()
    if head := _PERSON.search(noun):
        deputy = noun[: head.start()].endswith(("副", "助理", "代理"))
        return specific if deputy else (*specific, head[0])
    if head := _THING.search(noun):
        if indefinite or noun == head[0]:
            return (*specific, head[0])
        # 北京大学 may be a name; 最大的综合大学 is none.
        return (head[0],) if _RANKED.search(phrase) or phrase.endswith("之一") else ()
    return specific if indefinite and not _NO_KIND.search(noun) else ()
