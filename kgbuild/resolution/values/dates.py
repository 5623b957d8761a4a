"""Dates in XML Schema's spelling."""

import re
from calendar import monthrange

from kgbuild.resolution.facts import Value

UNTYPED = Value("")
"""For words that name no thing, and no one value either."""

_YEAR_FIRST = re.compile(r"([12]\d{3})([-/.]) ?(\d\d?)\2 ?(\d\d?)\.?", re.ASCII)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2([12]\d{3})", re.ASCII)


def calendar_date(year: int, month: int | None = None, day: int | None = None, bc: bool = False) -> Value:
    if not year or not (month is None or 1 <= month <= 12):
        return UNTYPED
    year = 1 - year if bc else year  # XML Schema 1.1 counts 1 BC as the year 0
    spelled = f"{'-' * (year < 0)}{abs(year):04}"
    if month is None:
        return Value(spelled, "gYear")
    if day is None:
        return Value(f"{spelled}-{month:02}", "gYearMonth")
    return (
        Value(f"{spelled}-{month:02}-{day:02}", "date") if 1 <= day <= monthrange(year, month)[1] else UNTYPED
    )


def numeric_date(words: str) -> Value | None:
    if found := _YEAR_FIRST.fullmatch(words):
        return calendar_date(int(found[1]), int(found[3]), int(found[4]))
    if found := _YEAR_LAST.fullmatch(words):
        month, day = sorted((int(found[1]), int(found[3])))
        return calendar_date(int(found[4]), month, day) if day > 12 or day == month else UNTYPED
    return None


def is_a_year(number: int, at_a_time: bool, for_a_span: bool) -> bool:
    """Chinese and Korean write the year 300 and three hundred years alike."""
    if for_a_span or not 100 <= number < 2200:
        return False
    return at_a_time or (number > 1000 and number % 100 != 0)
