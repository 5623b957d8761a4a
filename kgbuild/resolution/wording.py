"""What a statement's words stand for, apart from the things that they name."""

from typing import Protocol

from kgbuild.core.statements import Phrase, Sentence, Statement
from kgbuild.resolution.facts import Value
from kgbuild.resolution.languages import rules
from kgbuild.resolution.values import parse_value


class Wording(Protocol):
    """What each language's `wording` module provides."""

    def relation(self, statement: Statement) -> str:
        """The predicate without tense, and without the words that the statement's flags stand for."""

    def marker(self, marker: str) -> str:
        """The one spelling of a qualifier's marker."""

    def is_text(self, phrase: Phrase, link: str, sentence: Sentence) -> bool:
        """Whether an object or qualifier is a clause, time or amount. `link` is its relation or marker."""


def wording(lang: str) -> Wording:
    module: Wording = rules(lang, "wording")
    return module


def literal(phrase: Phrase, link: str, sentence: Sentence) -> Value | None:
    """The value of an object or qualifier, or None if it names a thing."""
    if value := parse_value(phrase.text, link):
        return value
    return Value(phrase.text) if wording(sentence.lang).is_text(phrase, link, sentence) else None
