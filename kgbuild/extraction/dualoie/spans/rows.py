"""Statements as the decoders' steps, and back."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

import numpy as np

from kgbuild.core.statements import Phrase, Piece, Qualifier, Span, Statement
from kgbuild.extraction.dualoie.batching import Integers, pad
from kgbuild.extraction.dualoie.reader import Settings
from kgbuild.extraction.dualoie.spans.steps import NOWHERE, STATUSES, Role, Step, place
from kgbuild.extraction.dualoie.spans.whole_names import names_with_marks, with_whole_names

Rows = dict[tuple[Step, ...], list[Step]]
"""Each prompt, in the order of the sentence, with the steps of its statements."""

NO_PROMPT = (Step(Role.PREDICATE, 0, 0),)


def to_rows(statements: Iterable[Statement], words: Sequence[Span], settings: Settings) -> tuple[Rows, bool]:
    """Also whether the steps could spell every statement: they know only some unstated words."""
    starts, ends = zip(*words, strict=True)

    def steps(role: Role, phrase: Phrase | None) -> list[Step]:
        found: list[Step] = []
        for piece in phrase.pieces if phrase else ():
            if isinstance(piece, str):
                found.append(Step(role, unstated=settings.unstated.index(piece)))
            else:
                found.append(Step(role, bisect_right(ends, piece[0]), bisect_left(starts, piece[1]) - 1))
            role = Role.MORE
        return found

    rows: Rows = {NO_PROMPT: []} if settings.prompt == "none" else {}
    complete = True
    for statement in statements:
        try:
            parts = [step for role, phrase in _parts(statement, settings) for step in steps(role, phrase)]
            key = getattr(statement, settings.prompt, None) or statement.predicate
            prompt = NO_PROMPT if settings.prompt == "none" else tuple(steps(Role.PREDICATE, key))
            if not place(prompt):
                anchor = min(
                    (s for s in parts if s.first != NOWHERE), key=lambda s: s.role != Role.OBJECT
                ).first
                prompt += (Step(Role.ANCHOR, anchor, anchor),)
        except ValueError:
            complete = False
            continue
        rows.setdefault(prompt, []).extend(
            [*parts, Step(STATUSES[statement.negated + 2 * statement.uncertain])]
        )
    return dict(sorted(rows.items(), key=lambda row: place(row[0]) or (0, 0))), complete


def _parts(statement: Statement, settings: Settings) -> list[tuple[Role, Phrase | None]]:
    parts = [(Role.SUBJECT, statement.subject), (Role.OBJECT, statement.object)]
    if settings.prompt != "predicate":
        parts.insert(0, (Role.PREDICATE, statement.predicate))
    for qualifier in statement.qualifiers:
        parts += [(Role.MARKER, qualifier.marker), (Role.VALUE, qualifier.value)]
    return [*parts, (Role.SPEAKER, statement.speaker), (Role.CONDITION, statement.condition)]


def prompt_arrays(prompts: Sequence[tuple[int, Sequence[Step]]]) -> list[Integers]:
    """For each (sentence, prompt): the sentence, the prompt's steps, and its place."""
    return [
        np.array([sentence for sentence, _ in prompts]),
        pad([np.array(prompt) for _, prompt in prompts], NOWHERE),
        np.array([place(prompt) for _, prompt in prompts]),
    ]


def to_statement(
    steps: Sequence[Step], probability: float, text: str, words: Sequence[Span], settings: Settings
) -> Statement:
    """From a prompt's steps and then one statement's. A predicate in the statement replaces the prompt."""
    *filled, status = steps
    phrases: list[tuple[int, list[Piece]]] = []
    for role, first, last, unstated in filled:
        if role != Role.MORE:
            phrases.append((role, []))
        piece = (
            settings.unstated[unstated] if first == NOWHERE else _span(text, words[first][0], words[last][1])
        )
        if piece not in phrases[-1][1]:
            phrases[-1][1].append(piece)
    parts: dict[int, Phrase] = {}
    qualifiers, names = [], names_with_marks(text)
    for role, pieces in phrases:
        parts[role] = Phrase.cut(text, with_whole_names(pieces, names), settings.lang)
        if role == Role.VALUE:
            qualifiers.append(Qualifier(parts.pop(Role.MARKER, None), parts[role]))
    return Statement(
        parts.get(Role.SUBJECT),
        parts[Role.PREDICATE],
        parts.get(Role.OBJECT),
        tuple(dict.fromkeys(qualifiers)),
        negated=status.role in (Role.NEGATED, Role.NEGATED_UNCERTAIN),
        uncertain=status.role in (Role.UNCERTAIN, Role.NEGATED_UNCERTAIN),
        speaker=parts.get(Role.SPEAKER),
        condition=parts.get(Role.CONDITION),
        confidence=probability,
    )


def _span(text: str, start: int, end: int) -> Span:
    """Each symbol is a word to the decoders, but no name ends in the middle of a run of them."""
    while end < len(text) and text[end] == text[end - 1] and text[end] in "+#*":
        end += 1
    return start, end
