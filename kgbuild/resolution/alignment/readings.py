"""A fact as a verb or noun with named slots, which is how the alignment table words a relation."""

from collections.abc import Iterator, Mapping
from re import Pattern
from typing import NamedTuple, Protocol

from kgbuild.core.statements import Sentence
from kgbuild.resolution.facts import Fact, Thing, Value
from kgbuild.resolution.languages import rules


class Filler(NamedTuple):
    slot: str
    """ "subject", "object", or a marker; "" for a qualifier without one."""
    words: str
    meaning: Thing | Value | None = None
    """None for words that were cut from a longer phrase, such as France in "France's capital"."""


Reading = tuple[str, list[Filler]]


class Readings(Protocol):
    """What each language's `readings` module provides."""

    WHEN: tuple[str, ...]
    WHERE: tuple[str, ...]
    ENDINGS: Mapping[str, Pattern[str]]
    """What the name of each kind of thing holds, such as "University" for a school."""
    LANDMARK: Pattern[str]
    """The name of a place or structure."""
    NO_NAME: Pattern[str]
    NO_PLACE: Pattern[str]

    def plain(self, name: str) -> str:
        """The name in the script that the patterns use."""

    def readings(self, relation: str, fillers: list[Filler]) -> Iterator[Reading]:
        """Each way to read the fact. The subject is the first filler, and the object, if any, the second."""

    def is_over(self, fact: Fact, sentence: Sentence) -> bool:
        """Whether the text says that it held in the past."""


def language(lang: str) -> Readings:
    module: Readings = rules(lang, "readings")
    return module


def fillers(fact: Fact) -> list[Filler]:
    statement = fact.statement
    found = [Filler("subject", str(statement.subject or ""), fact.subject)]
    if fact.object:
        found.append(Filler("object", str(statement.object), fact.object))
    pairs = zip(fact.qualifiers, statement.qualifiers, strict=True)
    return found + [Filler(marker or "", each.value.text, meaning) for (marker, meaning), each in pairs]


def role(noun: str, owner: str, holder: Filler) -> Reading:
    """ "France's capital is Paris" and "Paris is the capital of France" as one reading."""
    return noun, [Filler("subject", owner), holder._replace(slot="object")]
