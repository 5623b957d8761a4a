"""A predicate with its arguments, as positions among a sentence's words."""

from dataclasses import dataclass
from enum import IntEnum
from typing import final


class Link(IntEnum):
    NONE = 0
    SUBJECT = 1
    OBJECT = 2
    QUALIFIER = 3


@final
@dataclass(slots=True)
class Argument:
    head: int
    """Its last word."""
    start: int


@dataclass(slots=True)
class Frame:
    predicate: int
    subjects: list[Argument]
    objects: list[Argument]
    """Several subjects or objects are a list: each gives a statement."""
    qualifiers: list[Argument]
    probability: float = 1.0
    uncertain: bool = False
    speaker: Argument | None = None
    condition: Argument | None = None

    @property
    def arguments(self) -> list[Argument]:
        return [*self.subjects, *self.objects, *self.qualifiers]

    @property
    def roles(self) -> dict[Link, list[Argument]]:
        return {Link.SUBJECT: self.subjects, Link.OBJECT: self.objects, Link.QUALIFIER: self.qualifiers}

    @property
    def links(self) -> list[tuple[Link, Argument]]:
        return [(link, argument) for link, filled in self.roles.items() for argument in filled]

    def shift(self, by: int) -> None:
        self.predicate += by
        for argument in self.arguments:
            argument.head, argument.start = argument.head + by, argument.start + by
