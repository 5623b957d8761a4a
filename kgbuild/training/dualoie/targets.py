"""A labelled sentence as the steps that the decoders should write."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from kgbuild.core.statements import Phrase, Sentence, Statement
from kgbuild.extraction.dualoie.network import Settings
from kgbuild.extraction.dualoie.steps import STATUSES, Role, Step, place
from kgbuild.extraction.dualoie.tokens import Integers, Tokens, tokenize

_MOST_UNSTATED = 200


@dataclass(frozen=True, slots=True)
class Target:
    tokens: Tokens
    predicate_steps: Integers
    rows: list[tuple[tuple[Step, ...], Integers]]
    """Each predicate, with the steps of its statements."""


def unstated_words(sentences: Iterable[Sentence]) -> list[str]:
    counts = Counter(
        piece
        for sentence in sentences
        for statement in sentence.statements
        for phrase in statement.phrases
        for piece in phrase.pieces
        if isinstance(piece, str)
    )
    return [word for word, _ in counts.most_common(_MOST_UNSTATED)]


def make_target(sentence: Sentence, tokenizer: Tokenizer, settings: Settings) -> Target | None:
    """None if the model cannot write these labels: the sentence is too long, or a word is unknown."""
    tokens = tokenize(tokenizer, sentence.text, settings.lang)
    if len(tokens.ids) - 2 > settings.window:
        return None
    starts, ends = zip(*tokens.words, strict=True)

    def steps(role: Role, phrase: Phrase) -> Iterator[Step]:
        for piece in phrase.pieces:
            if isinstance(piece, str):
                yield Step(role, unstated=settings.unstated.index(piece))
            else:
                yield Step(role, bisect_right(ends, piece[0]), bisect_left(starts, piece[1]) - 1)
            role = Role.MORE

    rows: dict[tuple[Step, ...], list[Step]] = {}
    for statement in sentence.statements:
        try:
            predicate = tuple(steps(Role.PREDICATE, statement.predicate))
            parts = [step for role, phrase in _arguments(statement) for step in steps(role, phrase)]
        except ValueError:
            return None
        if not place(predicate):
            stated = [step for step in parts if step.first >= 0]
            if not stated:
                return None
            anchor = next((step for step in stated if step.role == Role.OBJECT), stated[0]).first
            predicate += (Step(Role.ANCHOR, anchor, anchor),)
        status = STATUSES[statement.negated + 2 * statement.uncertain]
        rows.setdefault(predicate, []).extend([*parts, Step(status)])
    order = sorted(rows, key=lambda predicate: place(predicate) or (0, 0))
    stop = Step(Role.STOP)
    listed = np.array([*(step for predicate in order for step in predicate), stop])
    return Target(tokens, listed, [(predicate, np.array([*rows[predicate], stop])) for predicate in order])


def _arguments(statement: Statement) -> list[tuple[Role, Phrase]]:
    parts = [(Role.SUBJECT, statement.subject), (Role.OBJECT, statement.object)]
    for qualifier in statement.qualifiers:
        parts += [(Role.MARKER, qualifier.marker), (Role.VALUE, qualifier.value)]
    parts += [(Role.SPEAKER, statement.speaker), (Role.CONDITION, statement.condition)]
    return [(role, phrase) for role, phrase in parts if phrase]
