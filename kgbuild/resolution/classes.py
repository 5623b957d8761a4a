"""The classes that an "is a" statement puts its subject in."""

from typing import Protocol

from kgbuild.core.statements import Sentence
from kgbuild.resolution.facts import Fact, Thing
from kgbuild.resolution.languages import rules

_LONGEST_PHRASE = 200


class Classes(Protocol):
    """What each language's `classes` module provides."""

    def class_names(self, subject: str, fact: Fact) -> tuple[str, ...]:
        """Most specific first, for an asserted statement whose object is a thing."""


def classes(fact: Fact, sentence: Sentence) -> tuple[str, ...]:
    """Most specific first, such as ("Polish physicist", "physicist")."""
    statement = fact.statement
    if not (fact.subject and statement.object and isinstance(fact.object, Thing)):
        return ()
    if statement.flags or len(statement.object.text) > _LONGEST_PHRASE:
        return ()
    language: Classes = rules(sentence.lang, "classes")
    names = language.class_names(fact.subject.name, fact)
    return tuple(name for name in dict.fromkeys(names) if name != fact.subject.name)
