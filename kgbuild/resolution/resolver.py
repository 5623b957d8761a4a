"""Resolve a document's statements, with the help of each language's wording rules."""

import re
from collections.abc import Iterable

from kgbuild.core.statements import Phrase, Sentence, Statement
from kgbuild.documents.document import Document
from kgbuild.resolution.aliases import NO_ALIASES, Aliases
from kgbuild.resolution.facts import Fact, ResolvedDocument, Scope, Thing, Value
from kgbuild.resolution.languages import rules
from kgbuild.resolution.wording import literal, wording

_OPENING = re.compile(r"^\W*$|[\"“‘:.!?]\s*$")
_QUOTED = re.compile(r"""["“‘'「『《〈]([^"“”「」『』《》〈〉]+)["”’'」』》〉]""")


def resolve(
    document: Document, sentences: Iterable[Sentence], aliases: Aliases = NO_ALIASES
) -> ResolvedDocument:
    facts = [
        (s, [_fact(statement, s, document, aliases) for statement in s.statements])
        for s in sentences
        if s.statements
    ]
    return ResolvedDocument(document, facts)


def _fact(statement: Statement, sentence: Sentence, document: Document, aliases: Aliases) -> Fact:
    def thing(phrase: Phrase) -> Thing:
        if quoted := _QUOTED.fullmatch(phrase.text):
            return Thing(quoted[1].strip() or phrase.text, Scope.GRAPH)
        before = sentence.text[: phrase.spans[0][0]] if phrase.spans else ""
        named: Thing = rules(sentence.lang, "things").thing(phrase.text, bool(_OPENING.search(before)))
        node = aliases.node(named.name, document.name)
        return Thing(node, Scope.GRAPH, (named.name,)) if node and node != named.name else named

    def argument(phrase: Phrase, link: str) -> Thing | Value:
        return literal(phrase, link, sentence) or thing(phrase)

    relation = wording(sentence.lang).relation(statement)
    markers = [q.marker and wording(sentence.lang).marker(q.marker.text) for q in statement.qualifiers]
    return Fact(
        statement,
        statement.subject and thing(statement.subject),
        relation,
        statement.object and argument(statement.object, relation),
        tuple((m, argument(q.value, m or "")) for m, q in zip(markers, statement.qualifiers, strict=True)),
        statement.speaker and thing(statement.speaker),
    )
