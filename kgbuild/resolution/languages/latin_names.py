"""Names in Latin letters within Chinese or Korean text."""

import re
from dataclasses import replace

from kgbuild.resolution.languages.en.names import read_name
from kgbuild.resolution.things.mentions import NO_PERSON, PERSON, Form, Mention

_NAME = re.compile(r"[A-ZÀ-Þ][ -~À-ž]*")


def latin_name(words: str) -> Mention | None:
    if not _NAME.fullmatch(words):
        return None
    if words.isupper():
        return Mention(words, Form.NAME, NO_PERSON)
    # English has the lists of given names, and its rules know a surname.
    return replace(read_name(words), name=words, written="")


def is_gloss(thing: Mention, alias: Mention) -> bool:
    """Whether brackets give the name in its own script. "王敏 (BBC)" gives an employer."""
    employer = alias.name.isupper() and thing.kind == PERSON
    return bool(_NAME.fullmatch(alias.name)) and not employer and not re.search("[A-Za-z]", thing.name)
