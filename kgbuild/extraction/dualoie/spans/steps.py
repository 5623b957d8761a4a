"""What the span decoders write: a sequence of steps, each a role and the words that fill it.

The predicate decoder writes `PREDICATE MORE* ANCHOR?` for each predicate, then `STOP`. The triplet
decoder writes, for one predicate, each statement's parts and its status, then `STOP`.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple


class Role(IntEnum):
    STOP = 0
    BEGIN = 1
    # A status closes a statement.
    ASSERTED = 2
    NEGATED = 3
    UNCERTAIN = 4
    NEGATED_UNCERTAIN = 5
    # The roles from here on are filled by words.
    PREDICATE = 6
    ANCHOR = 7  # where an unstated predicate belongs: its object's first word
    SUBJECT = 8
    OBJECT = 9
    MARKER = 10
    VALUE = 11
    SPEAKER = 12
    CONDITION = 13
    MORE = 14  # a further piece of the phrase before it


STATUSES = (Role.ASSERTED, Role.NEGATED, Role.UNCERTAIN, Role.NEGATED_UNCERTAIN)
HEDGES = (*STATUSES[1:], Role.SPEAKER, Role.CONDITION)
NOWHERE = -1


class Step(NamedTuple):
    role: int
    first: int = NOWHERE
    last: int = NOWHERE
    """`first` and `last` count the sentence's words."""
    unstated: int = NOWHERE
    """Instead of those: an entry in the model's list of unstated words."""


Grammar = dict[Role, tuple[Role, ...]]
"""The roles that may follow each role. `MORE` leaves the choice as it was."""

PREDICATE_GRAMMAR: Grammar = {
    Role.BEGIN: (Role.PREDICATE, Role.STOP),
    Role.PREDICATE: (Role.MORE, Role.ANCHOR, Role.PREDICATE, Role.STOP),
    Role.ANCHOR: (Role.PREDICATE, Role.STOP),
}

_AFTER_OBJECT = (Role.MARKER, Role.VALUE, Role.SPEAKER, Role.CONDITION, *STATUSES)
_OPENING = (Role.SUBJECT, Role.OBJECT, Role.MARKER, Role.VALUE)
TRIPLET_GRAMMAR: Grammar = {
    Role.BEGIN: (*_OPENING, Role.SPEAKER, Role.CONDITION, *STATUSES),
    Role.SUBJECT: (Role.MORE, Role.OBJECT, *_AFTER_OBJECT),
    Role.OBJECT: (Role.MORE, *_AFTER_OBJECT),
    Role.MARKER: (Role.MORE, Role.VALUE),
    Role.VALUE: (Role.MORE, *_AFTER_OBJECT),
    Role.SPEAKER: (Role.MORE, Role.CONDITION, *STATUSES),
    Role.CONDITION: (Role.MORE, Role.UNCERTAIN, Role.NEGATED_UNCERTAIN),
    **dict.fromkeys(STATUSES, (*_OPENING, Role.STOP)),
}


# In the ablations, the prompt does not give the predicate, so each statement opens with its own.
UNPROMPTED_GRAMMAR: Grammar = {
    **TRIPLET_GRAMMAR,
    Role.PREDICATE: (Role.MORE, *TRIPLET_GRAMMAR[Role.BEGIN]),
    **dict.fromkeys((Role.BEGIN, *STATUSES), (Role.PREDICATE, Role.STOP)),
}


class Scored(NamedTuple):
    """Steps with the log of their joint probability."""

    steps: tuple[Step, ...]
    score: float


def split_predicates(written: Iterable[tuple[Step, float]]) -> list[Scored]:
    """Each distinct predicate that has a place in the sentence."""
    found: list[Scored] = []
    for step, score in written:
        if step.role == Role.PREDICATE:
            found.append(Scored((step,), score))
        elif step.role != Role.STOP:
            found[-1] = Scored((*found[-1].steps, step), found[-1].score + score)
    distinct: dict[tuple[Step, ...], Scored] = {}
    for predicate in found:
        if place(predicate.steps):
            distinct.setdefault(predicate.steps, predicate)
    return list(distinct.values())


def split_statements(written: Iterable[tuple[Step, float]]) -> Iterator[Scored]:
    """Each statement that was written to its end."""
    steps, total = [], 0.0
    for step, score in written:
        steps.append(step)
        total += score
        if step.role in STATUSES:
            yield Scored(tuple(steps), total)
            steps, total = [], 0.0


def place(predicate: Sequence[Step]) -> tuple[int, int] | None:
    """The first and last word of the predicate's last stated piece: "sold" in "has bought and sold"."""
    return max(((step.first, step.last) for step in predicate if step.first != NOWHERE), default=None)
