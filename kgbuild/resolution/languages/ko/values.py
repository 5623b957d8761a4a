"""Korean dates and amounts."""

import re
from decimal import Decimal

from kgbuild.resolution.facts import Value
from kgbuild.resolution.values.dates import UNTYPED, calendar_date, is_a_year
from kgbuild.resolution.values.numerals import compound, digits, may_be_thousands
from kgbuild.resolution.values.units import Unit, quantity, units

_DATE = re.compile(
    r"(?:지난 ?|오는 ?)?(?P<era>기원[전후]|서기|BC|AD)? ?(?P<year>[0-9]{1,4}) ?[년年]"
    r"(?:도| ?(?P<month>[0-9]{1,2}) ?[월月](?: ?(?P<day>[0-9]{1,2}) ?[일日](?: ?\(.\)| .요일)?)?)?"
)
_AT_A_TIME = re.compile("에|부터|까지|이후|이전|이래|당시|기준(?:으로)?")
_SPAN_LINK = re.compile("동안|간|만에|에 걸쳐|넘|지속되|걸리|지나|선고하|선고받|구형하")
_SPAN_FOLLOWS = re.compile(" ?(?:동안|간|만에|넘|이 넘|이상|의 역사|역사|을 이어|째)")

_ONES = "일이삼사오육칠팔구"
_TO_DIGITS = str.maketrans(_ONES, "123456789")
_SCALES = {"조": 10**12, "억": 10**8, "만": 10**4, "천": 1000, "백": 100, "십": 10}
_NATIVE_ONES = ("", "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉")
_NATIVE_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
_NATIVE = {
    tens + ones: 10 * ten + one
    for ten, tens in enumerate(_NATIVE_TENS)
    for one, ones in enumerate(_NATIVE_ONES)
    if ten or one > 1
} | {"스무": 20}
_NATIVE_AMOUNT = re.compile(r"(?P<number>[가-힣]+) (?P<unit>명|살|시간|달|골|표)")
_AMOUNT = re.compile(
    r"(?P<minus>-)?(?P<before>[A-Z]{0,3}[$£€¥₩]|[A-Z]{3} ?)?"
    r"(?P<number>[0-9](?:[0-9,.]| ?[십백천만억조]| (?=[0-9]))*|"
    rf"(?![억조])(?:[{_ONES}]?[십백천만억조] ?)+[{_ONES}]?)(?P<unit>.*)"
)
_COUNTED = re.compile(r"(?P<noun>[가-힣]+) (?P<amount>.+명)|(?P<first>.+명)의 (?P<last>[가-힣]+)")
# 1억 2천 leaves its 만 out, and 3조 is also an article of a law.
_CUT_SHORT = re.compile(r"[억조][^만억]*[천백]$")
_OTHER_DOLLARS = re.compile("캐나다|호주|뉴질랜드|싱가포르|홍콩|대만")


def expects_year(link: str, sentence: str) -> bool:
    return False


def expects_number(link: str) -> bool:
    return False


def date(words: str, link: str, sentence: str) -> Value | None:
    found = _DATE.fullmatch(words)
    if not found:
        return None
    year = int(found["year"])
    month, day = (int(part) if part else None for part in found.group("month", "day"))
    if found["era"] or (month is not None and 100 <= year < 3000):
        return calendar_date(year, month, day, bc=found["era"] in ("기원전", "BC"))
    span = bool(_SPAN_LINK.fullmatch(link))
    at_a_time = bool(_AT_A_TIME.fullmatch(link)) or (not link and (year > 1000 or sentence.startswith(words)))
    lasts = span or bool(_SPAN_FOLLOWS.match(sentence.partition(words)[2]))
    if month is None and is_a_year(year, at_a_time, lasts):
        return calendar_date(year)
    return quantity(Decimal(year), "year") if span and year < 1000 and words == f"{year}년" else UNTYPED


def amount(words: str, link: str, sentence: str) -> Value | None:
    if (value := _amount(words, sentence)) or not (counted := _COUNTED.fullmatch(words)):
        return value
    noun = units("ko").get((counted["noun"] or counted["last"]).removesuffix("들"))
    value = _amount(counted["amount"] or counted["first"], sentence)
    if noun and noun.measures == "count" and value and value.unit == "person":
        return Value(value.text, value.datatype, noun.name)
    return None


def _amount(words: str, sentence: str) -> Value | None:
    if (native := _NATIVE_AMOUNT.fullmatch(words)) and native["number"] in _NATIVE:
        return quantity(Decimal(_NATIVE[native["number"]]), units("ko")[native["unit"]].name)
    found = _AMOUNT.fullmatch(re.sub("^만 (?=[0-9]+[세살]$)", "", words))
    if not found:
        return None
    numeral, before, after = found["number"].strip(), found["before"], found["unit"].replace(" ", "")
    unit = _unit(before, after)
    if not unit and (before or after):
        return None
    # 이천 is a city, 오만 a country and 만세 a cheer.
    if not numeral[0].isascii() and len(numeral) < 3 and not (unit and (" " in words or len(numeral) > 1)):
        return None
    number = compound(numeral, _SCALES, lambda text: digits(text.translate(_TO_DIGITS)))
    if number is None:
        return None
    unsure = may_be_thousands(numeral) and not (unit and unit.name == "%")
    if unsure or _CUT_SHORT.search(numeral) or (not unit and numeral.endswith("조")):
        return UNTYPED
    name = unit.name if unit else None
    name = "USD" if name == "dollar" and not _OTHER_DOLLARS.search(sentence) else name
    return quantity(-number if found["minus"] else number, name)


def _unit(before: str | None, after: str) -> Unit | None:
    if not before:
        return units("ko").get(after)
    sign = units("ko").get(before.strip())
    return sign if sign and sign.measures == "money" and not after else None
