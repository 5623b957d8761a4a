"""Whether a thing is of the kind that a property needs, as far as its name tells."""

import re
from functools import cache, lru_cache

from kgbuild.resolution.alignment.readings import language
from kgbuild.resolution.facts import Scope, Thing
from kgbuild.resolution.languages import rules
from kgbuild.resolution.things.mentions import (
    ANY,
    GROUP,
    OTHER,
    PERSON,
    PLACE,
    Form,
    Mention,
    Reader,
    Setting,
)

# What the name may stand for. Any other kind is told by a word in the name.
NAMED = {
    "name": ANY,
    "person": PERSON,
    "agent": PERSON | GROUP,
    "organisation": GROUP,
    "body": GROUP | PLACE,
    "place": PLACE,
    "site": GROUP | PLACE | OTHER,
    "thing": GROUP | OTHER,
    "work": OTHER,
}
_DESCRIPTION = re.compile(r"^(?:\d|(?:two|three|some|many) |许多|一些|部分)| of |的|의 |(?:\S+ ){3}")
_TITLE_MARKS = list(zip("《〈『「“‘\"'<", "》〉』」”’\"'>", strict=True))


@cache
def _reader(lang: str) -> Reader:
    reader: Reader = rules(lang, "things").Things(())
    return reader


@lru_cache(maxsize=2**14)
def mention(name: str, lang: str) -> Mention:
    """The name as it reads in the middle of a sentence."""
    read, words = _reader(lang).read(name, Setting(f"of {name}", 3, 3 + len(name))), language(lang)
    landmark = read.form in (Form.TERM, Form.NAME) and words.LANDMARK.search(words.plain(name))
    # 王大山 may be a hill or a man.
    return Mention(name, Form.NAME, PLACE | (PERSON if read.kind == PERSON else 0)) if landmark else read


def is_a(thing: Thing, kind: str, lang: str, sentence: str) -> bool:
    """With "?" after the kind, words will do that are not known to be a name, as long as they may be one."""
    words, lenient, kind = language(lang), kind.endswith("?"), kind.rstrip("?")
    name = words.plain(thing.name)
    if ending := words.ENDINGS.get(kind):
        return thing.scope is Scope.GRAPH and bool(ending.search(name))
    if kind == "term":
        return thing.scope is Scope.GRAPH and not _DESCRIPTION.search(name)
    if kind in ("work", "thing", "name") and _is_a_title(thing, sentence):
        return True
    if kind == "work" and name.isascii() and name.isupper():
        return False
    read = mention(thing.name, lang)
    if words.NO_NAME.search(name) or not read.kind & NAMED[kind]:
        return False
    if kind in ("place", "site") and words.NO_PLACE.search(name):
        return False
    if read.form in (Form.NAME, Form.SURNAME):
        return True
    # Words with a known head, such as 小村, are a common noun. In English, NO_NAME has refused the rest too.
    return (
        lenient and read.form is Form.TERM and thing.scope is Scope.GRAPH and not (read.head or read.plural)
    )


def _is_a_title(thing: Thing, sentence: str) -> bool:
    return any(f"{opening}{thing.name}{closing}" in sentence for opening, closing in _TITLE_MARKS)
