"""Which thing a phrase names in Korean."""

import re

from kgbuild.resolution.facts import Scope, Thing

_PRONOUN = re.compile(
    r"(?:나|내|저|제|너|우리|저희|당신|그|그녀|이|[이그저]것|[이그저]곳|여기|거기|자신|누군가|모두)들?"
)
_POINTER = re.compile(
    r"(?:이|그|저|해당|이번|이런|그런|이러한|그러한|이들|내|우리|(?:그|그녀|그들|자신|나|우리)의) .+"
    r"|회사|정부|경찰|검찰|당국|학교|관계자|대변인|아버지|어머니|아내|남편|[가-힣A-Z] ?모? ?[씨군양]"
)


def thing(words: str, opens_sentence: bool) -> Thing:
    if _PRONOUN.fullmatch(words):
        return Thing(words, Scope.SENTENCE)
    return Thing(words, Scope.DOCUMENT if _POINTER.fullmatch(words) else Scope.GRAPH)
