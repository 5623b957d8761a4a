"""Dates and numbers that parse without a guess."""

import re
import unicodedata
from datetime import date

from kgbuild.resolution.facts import Value

_MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MONTHS = {name[:size]: number for number, name in enumerate(_MONTH_NAMES, 1) for size in (3, 9)} | {
    "sept": 9
}
_YEAR, _MONTH = r"(?P<year>[12]\d{3})", rf"(?P<month>{'|'.join(_MONTHS)})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?"
_DATES = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        rf"{_WEEKDAY}{_MONTH} {_DAY} ?,? {_YEAR}",
        rf"{_WEEKDAY}(?:the )?{_DAY} (?:of )?{_MONTH},? {_YEAR}",
        rf"{_MONTH}(?:,| of)? {_YEAR}",
        rf"the year {_YEAR}",
        rf"{_YEAR}([-/.]) ?(?P<month>\d\d?)\2 ?(?P<day>\d\d?)\.?",
        rf"(?:지난 |오는 |公元)?{_YEAR} ?[年년]"
        r"(?: ?(?P<month>\d\d?) ?[月월](?: ?(?P<day>\d\d?) ?[日号號일])?)?",
    )
]
_BARE_YEAR = re.compile(r"1\d{3}|20\d\d", re.ASCII)
_BEFORE_YEAR = re.compile(r"(?:^| )(?:in|since|until|till|during|before|after|as of|circa)$|[于於]$")
# A leading zero marks a code, and "1.234" is a thousand in much of the world.
_NUMBER = re.compile(
    r"-?(?![1-9]\d{0,2}\.\d{3}$)(?:0|[1-9]\d{0,2}(?:,\d{3}){1,5}|[1-9]\d{0,17})(\.\d{1,12})?", re.ASCII
)


def parse_value(words: str, link: str) -> Value | None:
    """`link` is the relation or marker before the words: only it can tell the year 1990 from the number."""
    if not any(map(str.isdecimal, words)):
        return None
    # Full-width digits are digits; superscripts are not.
    plain = "".join(unicodedata.normalize("NFKC", c) if c > "\uff00" else c for c in words).lower()
    if _BARE_YEAR.fullmatch(plain):
        return Value(plain, "gYear") if _BEFORE_YEAR.search(link) else Value(words)
    if number := _NUMBER.fullmatch(plain):
        return Value(plain.replace(",", ""), "decimal" if number[1] else "integer")
    for pattern in _DATES:
        if found := pattern.fullmatch(plain):
            return _date(**found.groupdict()) or Value(words)
    return None


def _date(year: str, month: str | None = None, day: str | None = None) -> Value | None:
    if month is None:
        return Value(year, "gYear")
    try:
        spelled = date(int(year), _MONTHS.get(month) or int(month), int(day or 1)).isoformat()
    except ValueError:
        return None
    return Value(spelled, "date") if day else Value(spelled[:7], "gYearMonth")
