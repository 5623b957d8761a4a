"""Resolve a document's statements: first its names, then the user's corrections, then what points back."""

from collections.abc import Iterable
from itertools import islice

from kgbuild.core.statements import Sentence
from kgbuild.documents.document import Document
from kgbuild.resolution.facts import Fact, ResolvedDocument, Scope, Thing, Value
from kgbuild.resolution.things.aliases import NO_ALIASES, Aliases
from kgbuild.resolution.things.corrections import correct
from kgbuild.resolution.things.mentions import Form
from kgbuild.resolution.things.names import join_names
from kgbuild.resolution.things.passages import NAMES, Draft, Occurrence, Passage, read_passages
from kgbuild.resolution.things.references import settle_references
from kgbuild.resolution.things.speakers import settle_speakers

PART_SENTENCES = 25_000
"""A document longer than a long book is resolved a part at a time, which bounds the memory that it takes."""


def resolve(
    document: Document, sentences: Iterable[Sentence], aliases: Aliases = NO_ALIASES
) -> ResolvedDocument:
    facts, rest = [], iter(sentences)
    for number, part in enumerate(iter(lambda: list(islice(rest, PART_SENTENCES)), []), 1):
        passages = settled_passages(document, part, aliases)
        if number > 1:
            _keep_apart(passages, number)
        facts += [(each.sentence, list(map(_fact, each.drafts))) for each in passages if each.drafts]
    return ResolvedDocument(document, facts)


def settled_passages(document: Document, sentences: Iterable[Sentence], aliases: Aliases) -> list[Passage]:
    passages = read_passages(list(sentences))
    join_names(passages)
    if aliases.rules:
        correct(passages, aliases, document.name)
    settle_references(passages)
    settle_speakers(passages, document.text)
    return passages


def _keep_apart(passages: list[Passage], part: int) -> None:
    """One part's "the plant" is not another's."""
    for entity in {each.entity for passage in passages for each in passage.occurrences}:
        if entity.scope is Scope.DOCUMENT:
            entity.name += f" (part {part})"


def _fact(draft: Draft) -> Fact:
    statement, dropped = draft.statement, draft.dropped_subject
    subject = (
        _thing(draft.subject) if draft.subject else Thing(dropped.name, dropped.scope) if dropped else None
    )
    target = _argument(draft.object) if draft.object else None
    if draft.equates and statement.object and target == subject:
        # "X is also known as Y" is about the words of Y.
        target = Value(statement.object.text)
    qualifiers = tuple((marker, _argument(value)) for marker, value in draft.qualifiers)
    return Fact(
        statement,
        subject,
        draft.relation,
        target,
        qualifiers,
        _thing(draft.speaker) if draft.speaker else None,
    )


def _argument(argument: Occurrence | Value) -> Thing | Value:
    return _thing(argument) if isinstance(argument, Occurrence) else argument


def _thing(occurrence: Occurrence) -> Thing:
    mention, entity = occurrence.mention, occurrence.entity
    is_name = mention.form in NAMES or (mention.form is Form.TERM and not mention.bare)
    own = (mention.name, mention.written) if is_name else ()
    names = dict.fromkeys(name for name in (*own, *occurrence.other_names) if name and name != entity.name)
    return Thing(entity.name, entity.scope, tuple(names))
