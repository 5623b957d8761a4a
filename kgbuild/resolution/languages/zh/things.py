"""Which thing a phrase names in Chinese."""

import re

from kgbuild.resolution.facts import Scope, Thing

STRAY_SPACE = re.compile(r"(?<=[一-鿿]) | (?=[一-鿿])")
_PRONOUN = re.compile(
    r"[我你您他她它牠咱][们們]?|[这這那](?:些|个|個|里|裡|儿|兒)?|其|此|其中|自己|大家|有人|双方|雙方|对方|對方"
)
_POINTER = re.compile(
    r"(?:[该該这這那此]|其(?![他它])|[我你他她它][们們]?的|[我本][国國校市省公]).+"
    r"|公司|政府|学校|學校|警方|当局|當局|记者|記者|作者|球队|球隊|集团|集團|父亲|父親|母亲|母親|妻子|丈夫"
)


def thing(words: str, opens_sentence: bool) -> Thing:
    words = STRAY_SPACE.sub("", words)
    if _PRONOUN.fullmatch(words):
        return Thing(words, Scope.SENTENCE)
    return Thing(words, Scope.DOCUMENT if _POINTER.fullmatch(words) else Scope.GRAPH)
