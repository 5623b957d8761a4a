"""Resolve a document's statements, with the help of each language's wording rules."""

import re
from collections.abc import Iterable
from importlib import import_module
from typing import Protocol, cast

from kgbuild.core.statements import Phrase, Sentence, Statement
from kgbuild.resolution.facts import Fact, ResolvedDocument, Scope, Thing, Value
from kgbuild.resolution.values import parse_value

_OPENING = re.compile(r"^\W*$|[\"“‘:.!?]\s*$")
_QUOTED = re.compile(r"""["“‘'「『《〈]([^"“”「」『』《》〈〉]+)["”’'」』》〉]""")


class Wording(Protocol):
    """What a module in `languages/` provides."""

    def relation(self, statement: Statement) -> str:
        """The predicate without tense, and without the words that the statement's flags stand for."""

    def marker(self, marker: str) -> str:
        """The one spelling of a qualifier's marker."""

    def thing(self, words: str, opens_sentence: bool) -> Thing: ...

    def is_text(self, phrase: Phrase, link: str, sentence: Sentence) -> bool:
        """Whether an object or qualifier is a clause, time or amount. `link` is its relation or marker."""


def resolve(name: str, text: str, sentences: Iterable[Sentence]) -> ResolvedDocument:
    facts = [(s, [_fact(statement, s) for statement in s.statements]) for s in sentences if s.statements]
    return ResolvedDocument(name, text, facts)


def _fact(statement: Statement, sentence: Sentence) -> Fact:
    wording = cast(Wording, import_module(f"kgbuild.resolution.languages.{sentence.lang}"))

    def thing(phrase: Phrase) -> Thing:
        if quoted := _QUOTED.fullmatch(phrase.text):
            return Thing(quoted[1].strip() or phrase.text, Scope.GRAPH)
        before = sentence.text[: phrase.spans[0][0]] if phrase.spans else ""
        return wording.thing(phrase.text, bool(_OPENING.search(before)))

    def argument(phrase: Phrase, link: str) -> Thing | Value:
        if value := parse_value(phrase.text, link):
            return value
        return Value(phrase.text) if wording.is_text(phrase, link, sentence) else thing(phrase)

    relation = wording.relation(statement)
    markers = [q.marker and wording.marker(q.marker.text) for q in statement.qualifiers]
    return Fact(
        statement,
        statement.subject and thing(statement.subject),
        relation,
        statement.object and argument(statement.object, relation),
        tuple((m, argument(q.value, m or "")) for m, q in zip(markers, statement.qualifiers, strict=True)),
        statement.speaker and thing(statement.speaker),
    )
