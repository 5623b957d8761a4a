"""Chinese dates and amounts."""

import re
from decimal import Decimal

from kgbuild.resolution.facts import Value
from kgbuild.resolution.languages.zh.script import simplified
from kgbuild.resolution.values.dates import UNTYPED, calendar_date, is_a_year
from kgbuild.resolution.values.numerals import compound, digits, may_be_thousands
from kgbuild.resolution.values.units import Unit, quantity, units

_TO_DIGITS = str.maketrans("〇○零一二两三四五六七八九点", "0001223456789.")
_SCALES = {"兆": 10**12, "亿": 10**8, "万": 10**4, "千": 1000, "百": 100, "十": 10}
_ONES = "一二两三四五六七八九"
_SMALL = r"[0-9]{1,2}|[一二三四五六七八九十]{1,3}"
_DATE = re.compile(
    rf"(?P<era>[公西]元前?|前|(?:中华)?民国)?(?P<year>[0-9]{{1,4}}|[〇○零{_ONES}十百]{{1,5}}|元)年"
    rf"(?:(?P<month>{_SMALL})月(?:份|(?P<day>{_SMALL})[日号]\(?(?:(?:星期|周).)?\)?)?)?"
)
_YEAR_BEFORE_THE_REPUBLIC = 1911
_AT_A_TIME = re.compile(r"(?:[于在自从到至]|^)$")
_SPAN = "历史|长达|持续|延续|历时|历经|经历|经过|为期|已有|拥有|具有|超过|存在|统治|花费?|用了"
_SPAN_LINK = re.compile(rf"(?:{_SPAN}|有|达)$")
_NUMBER_FOLLOWS = re.compile("人口|人数|数量|总数|共有|达到?$")

_AMOUNT = re.compile(
    r"(?P<minus>[-负])?(?P<before>百分之|[A-Z]{0,3}[$£€¥₩]|[A-Z]{3}|人民币|新?台币|港币|美金)?"
    rf"(?P<number>[0-9{_ONES}十](?:[0-9,.零{_ONES}点十百万亿]|千(?![米克瓦])|兆(?=.*[元圆币]))*|(?<=百分之)[零百][{_ONES}点]*)(?P<unit>.*)"
)
_CLASSIFIER = re.compile("^[名位个](?=.)")
# 一万五 is 15,000 in speech, and 3亿5千 leaves its 万 out.
_CUT_SHORT = re.compile(rf"[百千万亿兆][1-9{_ONES}]$|[亿兆][^万亿]*[千百]$")
_O_CLOCK = re.compile("点.?十")
_NO_AMOUNT = re.compile("三元|十一|[两二]人|一(?:[人名位天周]|.[员职学居成会游乘].|个(?!百分点).*)")
_OTHER_MONEY = re.compile(
    "台[湾北币中南]|高雄|香港|港币|澳门|日本|新加坡|马来西亚|加拿大|澳大利亚|澳洲|新西兰|银[元圆]"
)


def expects_year(link: str, sentence: str) -> bool:
    return link.endswith("于") and link not in (
        "位于",
        "高于",
        "低于",
        "大于",
        "小于",
        "多于",
        "少于",
        "等于",
        "相当于",
    )


def expects_number(link: str) -> bool:
    return bool(_NUMBER_FOLLOWS.search(link))


def date(words: str, link: str, sentence: str) -> Value | None:
    found = "年" in words and _DATE.fullmatch(simplified(words).replace(" ", ""))
    if not found:
        return None
    era, written = found["era"] or "", found["year"]
    year, month, day = (_whole(part) if part else None for part in found.group("year", "month", "day"))
    if not year or (found["month"] and not month) or (found["day"] and not day):
        return UNTYPED
    if era.endswith("民国"):
        return calendar_date(_YEAR_BEFORE_THE_REPUBLIC + year, month, day)
    # Before the Republic, a month in characters belongs to the lunar calendar. 前三年 is "the first three".
    lunar = month and year <= _YEAR_BEFORE_THE_REPUBLIC and not found["month"].isascii() and written.isascii()
    if lunar or (era == "前" and (year < 100 or not written.isascii())):
        return UNTYPED
    if era or (month and 100 <= year < 3000) or (not written.isascii() and 1000 <= year < 2200):
        return calendar_date(year, month, day, bc=era.endswith("前"))
    if month:
        return UNTYPED
    span = bool(_SPAN_LINK.search(link))
    at_a_time = bool(_AT_A_TIME.search(link)) and bool(link or year > 1000 or sentence.startswith(words))
    if written.isascii() and is_a_year(year, at_a_time, span or _lasts(words, sentence)):
        return calendar_date(year)
    return quantity(Decimal(year), "year") if span and year < 1000 else UNTYPED


def _lasts(words: str, sentence: str) -> bool:
    before, _, after = sentence.partition(words)
    return bool(
        re.search(f"(?:{_SPAN}|有|了)了?$", simplified(before[-4:]))
        or simplified(after[:3]).startswith(("之久", "的历史", "历史"))
    )


def _whole(numeral: str) -> int | None:
    """Also a year that is spelled digit by digit."""
    if (spelled := numeral.translate(_TO_DIGITS).replace("元", "1")).isdecimal():
        return int(spelled) if numeral.isascii() or len(numeral) != 2 else None  # 三四年 is a range
    number = compound(numeral, _SCALES, _simple)
    return None if number is None else int(number)


def amount(words: str, link: str, sentence: str) -> Value | None:
    plain = simplified(words).replace(" ", "")
    found = _AMOUNT.fullmatch(plain)
    if not found or _NO_AMOUNT.fullmatch(plain):
        return None
    numeral, before, after = found["number"], found["before"], found["unit"]
    unit = _unit(before, after)
    if not unit and (before or after or (len(numeral) == 1 and not numeral.isascii())):
        return None
    number = compound(numeral, _SCALES, _simple)
    if number is None or _O_CLOCK.search(numeral):
        return None
    if _CUT_SHORT.search(numeral) or (may_be_thousands(numeral) and not (unit and unit.name == "%")):
        return UNTYPED
    return quantity(
        -number if found["minus"] else number, _in_context(unit.name, sentence or words) if unit else None
    )


def _simple(text: str) -> Decimal | None:
    """Two characters in a row are a range or a name: 七八, 五一."""
    text = text.removeprefix("零") if text[1:2] not in ("", "点") else text
    if not text.isascii() and len(text.partition("点")[0]) > 1:
        return None
    return digits(text.translate(_TO_DIGITS))


def _unit(before: str | None, after: str) -> Unit | None:
    known = units("zh")
    if not before:
        return known.get(after) or known.get(_CLASSIFIER.sub("", after))
    if before == "百分之":
        return None if after else known["%"]
    sign = known.get(before)
    return sign if sign and sign.measures == "money" and after in ("", "元", "圆") else None


def _in_context(unit: str, sentence: str) -> str:
    """Text in Traditional characters may count in the 元 of Taiwan, Hong Kong or Macau."""
    likeliest = {"元": "CNY", "¥": "CNY", "dollar": "USD"}.get(unit)
    mainland = likeliest and simplified(sentence) == sentence and not _OTHER_MONEY.search(sentence)
    return likeliest if likeliest and mainland else unit
