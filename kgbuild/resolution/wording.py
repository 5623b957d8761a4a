"""What a statement's words stand for, apart from the things that they name."""

from typing import Protocol

from kgbuild.core.statements import Phrase, Sentence, Statement
from kgbuild.resolution.facts import Value
from kgbuild.resolution.languages import rules
from kgbuild.resolution.values import parse_value

_LONGEST_HEDGED = 100
_TITLE_MARKS, _TITLE_ENDS = tuple("《〈"), tuple("》〉")


class Wording(Protocol):
    """What each language's `wording` module provides."""

    def relation(self, statement: Statement) -> str:
        """The predicate without tense, and without the words that the statement's flags stand for."""

    def marker(self, marker: str) -> str:
        """The one spelling of a qualifier's marker."""

    def without_hedges(self, words: str) -> str:
        """The exact amount inside an estimate, a bound or a range: "500 km" of "about 400-500 km"."""

    def is_text(self, phrase: Phrase, link: str, sentence: Sentence) -> bool:
        """Whether an object or qualifier is a clause, time or amount. `link` is its relation or marker."""


def wording(lang: str) -> Wording:
    module: Wording = rules(lang, "wording")
    return module


def literal(phrase: Phrase, link: str, sentence: Sentence) -> Value | None:
    """The value of an object or qualifier, or None if it names a thing."""
    if phrase.spans and sentence.text.endswith(_TITLE_MARKS, 0, phrase.spans[0][0]):
        end = phrase.spans[-1][1]
        if sentence.text.startswith(_TITLE_ENDS, end):
            return None
    if value := parse_value(phrase.text, link, sentence.lang, sentence.text):
        return value
    language = wording(sentence.lang)
    exact = language.without_hedges(phrase.text[:_LONGEST_HEDGED])
    hedged = exact != phrase.text and parse_value(exact, link, sentence.lang, sentence.text)
    return Value(phrase.text) if hedged or language.is_text(phrase, link, sentence) else None
