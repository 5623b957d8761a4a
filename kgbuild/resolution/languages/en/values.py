"""English dates and amounts."""

import re
from decimal import Decimal

from kgbuild.resolution.facts import Value
from kgbuild.resolution.values.dates import UNTYPED, calendar_date
from kgbuild.resolution.values.numerals import compound, digits, may_be_thousands
from kgbuild.resolution.values.units import Unit, quantity, units

_MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MONTHS = {name[:size]: number for number, name in enumerate(_MONTH_NAMES, 1) for size in (3, 4, 9)}
_MONTH, _DAY = rf"(?P<month>{'|'.join(_MONTHS)})\.?", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_ERA = r"(?P<bc>b\.?c\.?(?:e\.?)?)|a\.?d\.?|c\.?e\.?"
_YEAR = rf"(?P<year>[12]\d{{3}}|[1-9]\d\d|\d{{1,4}}(?= ?[abc]))(?: ?(?:{_ERA}))?"
_WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?"
_DATES = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        rf"{_WEEKDAY}{_MONTH} (?:the )?{_DAY}(?: ?, ?| ){_YEAR}",
        rf"{_WEEKDAY}(?:the )?{_DAY}[ -](?:of )?{_MONTH},?[ -]{_YEAR}",
        rf"{_MONTH}(?:,| of)? {_YEAR}",
        rf"the year {_YEAR}",
        rf"(?P<year>\d{{1,4}}) ?(?:{_ERA})",
        r"a\.?d\.? (?P<year>\d{1,4})",
    )
]
_EARLY_YEAR = re.compile(r"[1-9]\d{0,2}", re.ASCII)
_LATE_YEAR = re.compile(r"[2-9]\d{3}", re.ASCII)
_IN_A_YEAR = re.compile(r"(?:^| )(?:(?<!result )in|since|until|till|during|circa)$")
_AT_A_YEAR = re.compile(
    r"(?:^| )(?:before|after|as of|prior to|as (?:early|late) as|"
    r"be dated|date from|date (?:back )?to|be born|die)$"
)
_YEAR_OR_LEVEL = re.compile(r"from|to|by|through|around|")
_CHANGE = re.compile(
    r"\b(?:r[io]se|f[ae]ll|gr[eo]w|increas|decreas|drop|climb|declin|reduc|rais|jump|rang|cut|doubl|number)"
)
_NUMBER_FOLLOWS = re.compile(
    r"(?:population|total|capacity|staff|enrol?lment|attendance) of$|^(?:number|total|employ|seat|cost)$"
)

_SMALL = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: number for number, word in enumerate(_SMALL.split())} | {
    f"{tens} {ones}".removesuffix(" zero"): 10 * ten + one
    for ten, tens in enumerate(_TENS.split(), 2)
    for one, ones in enumerate(_SMALL.split()[:10])
}
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_SHORT_SCALES = {"k": 1000, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}
_SCALE, _WORD = "|".join(_SCALES), "|".join(f"{_SMALL} {_TENS}".split())
_AMOUNT = re.compile(
    r"(?:(?P<minus>-)|\+)?(?P<currency>[A-Z.]{0,4}[$£€¥₩₹₽]|[A-Z]{3})? ?"
    rf"(?P<number>\d[\d,.]*(?i: ?(?:{_SCALE}))*|"
    rf"(?:{_WORD}|a(?= (?:{_SCALE})))\b(?:[ -](?:and )?(?:{_WORD}|{_SCALE})\b)*)"
    r"(?P<short>(?: ?(?:bn|mn|tn)|(?(currency)[kKmMbB]|(?!)))\b)? ?"
    r"(?P<unit>.*?)\.?(?P<extent> long| tall| high| wide| deep)?",
    re.ASCII,
)
_OTHER_DOLLARS = re.compile(
    "Canad|Australia|Zealand|Singapore|Hong Kong|Taiwan|Mexic|Jamaica|Fiji|Zimbabwe|Namibia|Argentin|Chile|"
    "Colombia|peso|Toronto|Ontario|Ottawa|Vancouver|Sydney|Melbourne|Queensland|Auckland"
)
_WEIGHS = re.compile(r"weigh|\blift")
# Letters that follow digits in names and codes: 5m people, 3L, 2in1.
_NEEDS_A_SPACE = ("m", "t", "L", "in")


def expects_year(link: str, sentence: str) -> bool:
    if _YEAR_OR_LEVEL.fullmatch(link):
        return not _CHANGE.search(sentence)
    return bool(_IN_A_YEAR.search(link) or _AT_A_YEAR.search(link))


def expects_number(link: str) -> bool:
    return bool(_NUMBER_FOLLOWS.search(link))


def date(words: str, link: str, sentence: str) -> Value | None:
    if _EARLY_YEAR.fullmatch(words) and _IN_A_YEAR.search(link):
        return calendar_date(int(words)) if len(words) == 3 else UNTYPED
    if _LATE_YEAR.fullmatch(words) and expects_year(link, sentence):
        return calendar_date(int(words)) if int(words) <= 2500 and link else UNTYPED
    if not any(map(str.isdecimal, words)):
        return None
    lower = words.lower()
    found = next(filter(None, (pattern.fullmatch(lower) for pattern in _DATES)), None)
    if not found:
        return None
    parts = found.groupdict()
    month, day = _MONTHS.get(parts.get("month", "")), parts.get("day")
    return calendar_date(int(parts["year"]), month, int(day) if day else None, bool(parts.get("bc")))


def amount(words: str, link: str, sentence: str) -> Value | None:
    found = _AMOUNT.fullmatch(words)
    if not found:
        return None
    unit = _unit(found["currency"], found["unit"])
    if not unit and (found["currency"] or found["unit"] or found["extent"]):
        return None
    numeral = found["number"].lower().replace("-", " ").replace(" and ", " ")
    number = compound(numeral, _SCALES, _simple)
    if number is None or (numeral == "one" and (not unit or unit.measures in ("count", "time"))):
        return None
    if found["short"]:
        number *= _SHORT_SCALES[found["short"].strip().lower()]
    elif may_be_thousands(numeral) and not (unit and unit.name == "%"):
        return UNTYPED
    if found["unit"] in _NEEDS_A_SPACE and " " not in words:
        return None
    return quantity(-number if found["minus"] else number, _in_context(unit.name, sentence) if unit else None)


def _simple(text: str) -> Decimal | None:
    number = 1 if text == "a" else _WORDS.get(text)
    return digits(text) if number is None else Decimal(number)


def _unit(before: str | None, after: str) -> Unit | None:
    known = units("en")
    # A capital marks a name, as in 50 Cent or 60 Minutes.
    unit = known.get(after) or (known.get(after[:-1]) if after.endswith("s") and len(after) > 3 else None)
    unit = unit or (known["%"] if after.lower() == "percent" else None)
    if not before:
        return unit
    sign = known.get(before)
    if not sign or sign.measures != "money" or (after and not (unit and unit.measures == "money")):
        return None
    return unit if unit and sign.name in ("dollar", "¥") else sign


def _in_context(unit: str, sentence: str) -> str:
    if unit == "dollar" and not _OTHER_DOLLARS.search(sentence):
        return "USD"
    return "lb" if unit == "pound" and _WEIGHS.search(sentence) else unit
