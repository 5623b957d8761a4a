"""Which thing a phrase names in Chinese, Simplified or Traditional."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from kgbuild.core.statements import Sentence, Span, Statement
from kgbuild.core.words import word_set
from kgbuild.resolution.languages.latin_names import is_gloss, latin_name
from kgbuild.resolution.languages.word_lists import any_of, ending, word_lists
from kgbuild.resolution.things.mentions import (
    AGENT,
    ANY,
    GROUP,
    NO_PERSON,
    OTHER,
    PERSON,
    PLACE,
    Evidence,
    Form,
    Gender,
    Kinds,
    Mention,
    Reader,
    Setting,
    Short,
)

STRAY_SPACE = re.compile(r"(?<=[一-鿿]) | (?=[一-鿿])")
_WORDS = word_lists("zh")
_TITLES = _WORDS["honorific"] | _WORDS["office"]
_ROLES = _TITLES | _WORDS["male"] | _WORDS["female"]
_PEOPLE = _ROLES | _WORDS["person"]
_PRONOUNS = [
    (re.compile(pattern), mention)
    for pattern, mention in (
        ("他(?:本人|自己)?", Mention("", Form.PRONOUN, PERSON, "male")),
        ("她(?:本人|自己)?", Mention("", Form.PRONOUN, PERSON, "female")),
        ("[它牠]", Mention("", Form.PRONOUN, NO_PERSON)),
        ("[他她][们們]", Mention("", Form.PRONOUN, AGENT, plural=True)),
        ("[它牠][们們]", Mention("", Form.PRONOUN, NO_PERSON, plural=True)),
        ("自己", Mention("", Form.REFLEXIVE)),
        ("我(?:自己)?", Mention("", Form.SPEAKER, PERSON)),
        ("[你您妳]", Mention("", Form.HEARER, PERSON)),
        ("[我你您咱][们們]?|[这這那][些个個里裡儿兒样樣]?|其|此|之|其中", Mention("", Form.VAGUE)),
        ("大家|[有本两兩二]人|[双雙对對]方|[前后後两兩二]者", Mention("", Form.VAGUE)),
    )
]
_OWNED = re.compile(
    r"([我你他她它][们們]?)(?:的.+|[父母][亲親]|妻子|丈夫|[儿兒]子|女[儿兒]|[哥弟姐妹爸妈媽]{2})"
)
_POINTER = re.compile(r"(?:[该該此]|[这這]一?[个個家所座位名支间間部款]?)(?P<noun>.+)")
_LOCAL = re.compile(
    r"(?:那|其(?![他它])|上述).+|[我本][国國校市省院].*|[我本]?公司|集[团團]|政府|[学學]校|[警甲乙]方|[当當]局|作者"
    r"|球[队隊]|[父母][亲親]|妻子|丈夫|[儿兒]子|女[儿兒]|本(?:文|合同|[协協][议議]|研究|[产產]品)|[总總]部|法院|委[员員][会會]"
)
_SYNONYMS = {
    word: words.split()[0]
    for words in (
        "公司 企业 企業 集团 集團 制造商 製造商",
        "校 学校 學校 大学 大學",
        "国 國 国家 國家",
        "市 城市",
        "队 隊 球队 球隊",
        "作品 书 書 小说 小說 片 影片 电影 電影 剧 劇 专辑 專輯 歌曲",
    )
    for word in words.split()
}
_WIVES = word_set("夫人 太太")
_HAN_NAME = re.compile(
    rf"({any_of(_WORDS['surname'])})"
    r"(?:(?![的了是在和与與们們等省市县縣州镇鎮村区區族氏某队隊党黨军軍厂廠式性化])[一-鿿𠀀-𪛟]){1,2}"
)
_SOUND = f"[{''.join(sorted(_WORDS['foreign']))}]"
"""A character that spells foreign names."""
_FOREIGN = re.compile(f"{_SOUND}{{2,9}}")
_NAME_IN_TEXT = re.compile(
    rf"(?<![·•‧]|{_SOUND}){_SOUND}{{3,9}}+(?![·•‧])|[A-Z][a-zà-ž]+(?: [A-Z][a-zà-ž]+){{0,3}}"
    r"|(?<!其)[他她](?![们們人国國])"
    rf"|(?<![^，。：；、是和与與对對了]){_HAN_NAME.pattern}(?=的)"
)
_DOTTED = re.compile(r"[^\W\d的和与與]{1,7}(?:·[A-Za-z.]{1,2}|[·-][^\W\d的和与與]{1,7}){1,4}")
_TITLE_AFTER = re.compile(rf"(?P<name>.+?)(?P<title>副?{any_of(_TITLES)}|(?<=^.)[总總])")
_TITLE_BEFORE = re.compile(rf"[^的和与與对對]{{0,12}}(?P<title>{any_of(_TITLES)})(?P<name>.{{2,}})")
_LEGAL_FORM = re.compile(r"(?:股份)?(?:有限(?:[责責]任)?)?公司$")
_TRADE = re.compile(rf"(?<=..){any_of(_WORDS['trade'])}{{1,3}}$")
_NOT_IN_NAME = re.compile(r"[的与與、\d\"]|.{20}|^(?:[一两兩几幾多各某前]|新一|本届)")
_MANY = re.compile(
    r"[们們]$|^(?:[这這那一]些|[许許很众眾]多|[多两兩三四五六七八九十几幾数數\d]+[名位个個家]|一.?[群批]|所有)|.[和与與及、]."
)
_ONE = re.compile(r"一[个個家名位间間座款种種台辆輛所部本条條项項份套艘架]")
_NICKNAME = re.compile(rf"[小老阿]({any_of(_WORDS['surname'])})")
_OTHER_NAME = (
    r"(?:以下|下文?)?(?:[简簡又亦也或别別俗全旧舊通下][称稱]|[又别別原本笔筆艺藝]名|"
    r"[又也]叫|[缩縮][写寫])[为為作做]?"
)
_SAYING = (
    r"(?:[说說]|表示|(?<![简簡又亦也或别別俗全旧舊通被])[称稱]|指出|[认認][为為]|[写寫问問]道|[补補]充|告[诉訴]|"
    r"[强強][调調]|回答|坦言|透露|解[释釋])道?$"
)
# Verbs that need no subject, or that give an order, and passives.
_IMPERSONAL = re.compile(
    r"^(?:通常|一般)?(?:[没沒无無有]|存在|出[现現]|[发發]生|可|能|[应應]|[必需][须須要]|不?要|[别別请請据據看想说說让讓使令]|"
    r"[导導]致|造成|包括|例?如|是否|值得|[预預][计計]|禁止|[欢歡]迎|注意|下(?:雨|雪|了?$)|被|由)"
)
_COMMAND = re.compile(r"^[请請别別]|不要|[务務]必|[吧吗嗎呢!！?？]")


class Things(Reader):
    company = "公司"
    of_subject = Evidence(
        (r"出生|^生[于於]|[逝去]世|病逝|[毕畢][业業]|[结結]婚|就[读讀]", PERSON),
        (r"[担擔出现現曾历歷兼]任|退休|[辞辭][职職]|[当當][选選]|[师師][从從]|考入|留[学學]", PERSON),
        (
            r"^(?:生[产產]|[销銷]售|收[购購]了?|(?:[发發][布佈]|推出)了)$|成立[于於]|^由[创創][办辦立建]|[总總]部",
            GROUP,
        ),
        (r"位[于於]|坐落|面[积積]|下?[辖轄]|人口|海拔|始建|[隶隸][属屬]", NO_PERSON),
        (_SAYING + r"|^(?:[创創][办辦立]|加入|宣布|希望|住在|[计計][划劃]|[签簽]署|支付)", AGENT),
    )
    of_object = Evidence(
        (rf"{any_of(_ROLES)}$|^[与與][结結]婚|^由[创創][办辦立]", PERSON),
        (r"^(?:[创創][办辦立]|收[购購])了?$", GROUP),
        (r"(?:[位生业業][于於]|住在|[来來]自|前往|加入了?)$", NO_PERSON),
    )
    of_qualifier = Evidence((r"^在$", NO_PERSON))
    copula = re.compile(r"是|[为為]|(?:成|[当當][选選])[为為]了?|即|[担擔出现現曾]任了?")
    naming = re.compile(_OTHER_NAME)
    saying = re.compile(_SAYING)
    addressing = re.compile(r"告[诉訴]|[问問对對向]|[对對][说說]")
    kinship = re.compile(r"妻|丈夫|夫人|[父母][亲親]|[儿兒]子|女[儿兒]|[哥弟姐妹]|[结結]婚|家族|之[子女父母]")
    stated_alias = re.compile(
        rf"[”」》]?\s?[(（]\s?(?P<announcement>{_OTHER_NAME}[:：]?\s?)?"
        r"[\"“「]?(?P<alias>[^\W\d][^()（）\"“”「」,，;；:：、或]{1,60})[\"”」]?[)）]"
    )

    def read(self, words: str, setting: Setting) -> Mention:
        words = STRAY_SPACE.sub("", words)
        if "《" in setting.sentence[max(setting.start - 1, 0) : setting.start + 1] and "《" not in words:
            return Mention(words, Form.NAME, OTHER, head="作品")
        if len(words) == 1 and setting.after.startswith(("们", "們")):
            return Mention(words, Form.VAGUE)
        mention = _read(words)
        # In "40人组成的公司", 公司 points nowhere.
        return (
            replace(mention, points_back=False)
            if mention.points_back and setting.before.endswith("的")
            else mention
        )

    def is_alias(self, thing: Mention, alias: Mention, announcement: str) -> bool:
        return bool(announcement) or (
            is_gloss(thing, alias) and not (thing.plural or _NOT_IN_NAME.search(thing.name))
        )

    def names_in(self, text: str) -> Iterator[tuple[Span, Kinds]]:
        return ((found.span(), ANY) for found in _NAME_IN_TEXT.finditer(text))

    def is_clause(self, statement: Statement, sentence: Sentence) -> bool:
        return bool(statement.predicate.spans) and not ending(statement.predicate.text, _TITLES)

    def continues_subject(self, statement: Statement, sentence: Sentence) -> bool:
        return not (
            statement.uncertain
            or statement.speaker
            or _IMPERSONAL.match(statement.predicate.text)
            or _COMMAND.search(sentence.text)
        )


@lru_cache(maxsize=2**15)
def _read(words: str) -> Mention:
    for pattern, pronoun in _PRONOUNS:
        if pattern.fullmatch(words):
            return replace(pronoun, name=words)
    if owned := _OWNED.fullmatch(words):
        return replace(_noun(words, Form.DESCRIPTION), owner=_read(owned[1]))
    if words in _WORDS["place"]:
        return Mention(words, Form.NAME, PLACE, is_place_name=True)
    if pointer := _POINTER.fullmatch(words):
        mention, noun = _noun(words, Form.DESCRIPTION), _SYNONYMS.get(pointer["noun"], pointer["noun"])
        return replace(mention, head=mention.head or noun, points_back=noun == mention.head or len(noun) <= 2)
    if name := _person(words) or _titled(words):
        return name
    if _LOCAL.fullmatch(words) or words in _WORDS["office"]:
        return replace(_noun(words, Form.DESCRIPTION), points_back=words in ("公司", "集团", "集團"))
    if (
        "的" in words
        and not _MANY.search(words)
        and (modified := _person(words.rpartition("的")[2] or words))
    ):
        return Mention(words, Form.TERM, bare=modified.name)
    shaped = _HAN_NAME.fullmatch(words) or _NICKNAME.fullmatch(words)
    return _institution(words) or replace(
        _noun(words, Form.TERM),
        indefinite=bool(_ONE.match(words)),
        shorts=(Short(shaped[1], PERSON),) if shaped else (),
    )


def _person(words: str) -> Mention | None:
    if words in _WORDS["common"] or words in _PEOPLE or words in _WORDS["place"] or ending(words, _TITLES):
        return None
    if "·" in words and _DOTTED.fullmatch(words):
        if _TITLE_BEFORE.fullmatch(words) or len(ending(words, _WORDS["group"])) > 1:
            return None
        first, *_, last = words.split("·")
        return Mention(
            words, Form.NAME, PERSON, shorts=(Short(last, PERSON), Short(first, PERSON, is_first_word=True))
        )
    han = _HAN_NAME.fullmatch(words)
    if _FOREIGN.fullmatch(words):
        return Mention(words, Form.NAME, shorts=(Short(han[1], PERSON, True),) if han else ())
    if han and words[:2] in _WORDS["common"]:
        return Mention(words, Form.NAME, shorts=(Short(han[1], PERSON, True),))  # 王国维, but also 高空室
    if han:
        return Mention(words, Form.NAME, PERSON, shorts=(Short(han[1], PERSON),))
    return latin_name(words)


def _titled(words: str) -> Mention | None:
    for pattern in (_TITLE_AFTER, _TITLE_BEFORE):
        if not (found := pattern.fullmatch(words)):
            continue
        name, title, gender = found["name"], found["title"], _gender(found["title"])
        if name in _WORDS["surname"]:
            return Mention(words, Form.SURNAME, PERSON, gender, bare="" if title in _WIVES else name)
        if not (person := _person(name)):
            continue
        if pattern is _TITLE_AFTER and title in _WIVES:
            return Mention(words, Form.NAME, PERSON, gender)
        if pattern is _TITLE_BEFORE or person.kind == PERSON:
            return replace(person, kind=PERSON, gender=gender, written=words)
        if title in _WORDS["honorific"]:
            return Mention(words, Form.SURNAME, PERSON, gender, bare=name, shorts=(Short(name, PERSON),))
        # 特斯拉总裁 is not 特斯拉: only the document can tell that from 特朗普总统.
        return Mention(words, Form.NAME, PERSON, gender, bare=name)
    return None


def _institution(words: str) -> Mention | None:
    head, plainer = ending(words, _WORDS["group"]), _LEGAL_FORM.sub("", words)
    stem = _TRADE.sub("", plainer)
    general = len(words) < len(head) + 2 or words.removesuffix(head) in _WORDS["goods"]
    if general or _NOT_IN_NAME.search(words) or _MANY.search(words):
        return None
    if not head:
        return (
            Mention(words, Form.NAME, NO_PERSON, shorts=(Short(stem, GROUP, True),))
            if stem != words
            else None
        )
    firm = _SYNONYMS.get(head) == "公司"
    names = (plainer, stem, f"{stem}公司", f"{plainer}公司") if firm else (stem,)
    shorts = tuple(Short(name, GROUP) for name in dict.fromkeys(names) if name != words)
    head = _SYNONYMS.get(head, head)
    return Mention(words, Form.NAME, GROUP, head=head, plainer=plainer * ("有限" in words), shorts=shorts)


def _gender(words: str) -> Gender | None:
    return "male" if ending(words, _WORDS["male"]) else "female" if ending(words, _WORDS["female"]) else None


def _noun(words: str, form: Form) -> Mention:
    core, plural = words.rstrip("们們"), bool(_MANY.search(words.rpartition("的")[2]))
    for heads, kind in ((_PEOPLE, PERSON), (_WORDS["group"], GROUP), (_WORDS["ground"], PLACE)):
        if head := ending(core, heads):
            return Mention(words, form, kind, _gender(core), plural, _SYNONYMS.get(head, head))
    return Mention(words, form, ANY, plural=plural)
