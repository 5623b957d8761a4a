"""Dates, numbers and amounts that parse without a guess."""

import re
import unicodedata
from decimal import Context, localcontext
from typing import Protocol

from kgbuild.resolution.facts import Value
from kgbuild.resolution.languages import rules
from kgbuild.resolution.values.dates import calendar_date, numeric_date

_LONGEST_VALUE = 64
_EXACT = Context(prec=2 * _LONGEST_VALUE)
# Full-width forms and signs such as ㎞ are read as plain ones. Superscripts are not: 10² is not 102.
_COMPATIBLE = re.compile("[℃℉\u3380-\u33df\uff01-\uffe6]")
_BARE_YEAR = re.compile(r"1\d{3}|20\d\d", re.ASCII)


class Values(Protocol):
    """What each language's `values` module provides. `link` is the relation or marker before the words."""

    def date(self, words: str, link: str, sentence: str) -> Value | None:
        """Untyped if the words look like a date and are none, or may be none."""

    def amount(self, words: str, link: str, sentence: str) -> Value | None:
        """A number, with its unit if it has one."""

    def expects_year(self, link: str, sentence: str) -> bool: ...

    def expects_number(self, link: str) -> bool: ...


def parse_value(words: str, link: str, lang: str, sentence: str = "") -> Value | None:
    """Only `link`, the relation or marker before the words, can tell the year 1990 from the number."""
    if len(words) > _LONGEST_VALUE:
        return None
    language: Values = rules(lang, "values")
    plain = _COMPATIBLE.sub(lambda sign: unicodedata.normalize("NFKC", sign[0]), words).replace("−", "-")
    if _BARE_YEAR.fullmatch(plain) and not language.expects_number(link):
        return calendar_date(int(plain)) if language.expects_year(link, sentence) else None
    with localcontext(_EXACT):
        value = (
            numeric_date(plain)
            or language.date(plain, link, sentence)
            or language.amount(plain, link, sentence)
        )
    return value and (value if value.datatype else Value(words))
